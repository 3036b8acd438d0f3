//! Saved states.

use rasterline_runner::{Emulator, Keys, Options};

use crate::asm::*;

#[test]
fn a_loaded_state_gives_the_frames_that_followed_it() {
    for asm in [tearing(), key_display()] {
        let mut first = asm.boot(Options::new().writes(true));
        first.hold(Keys::A);
        frames(&mut first, 5);
        let (state, screen) = (first.save_state(), first.screen());
        let go_on = |gba: &mut Emulator| (format!("{:?}", frames(gba, 3)), gba.screen());
        let expected = go_on(&mut first);

        let mut second = Emulator::new(first.rom(), Options::new().writes(true));
        for gba in [&mut first, &mut second] {
            gba.hold(Keys::B);
            frames(gba, 2);
            gba.load_state(&state);
            assert!(gba.screen() == screen && go_on(gba) == expected);
        }
    }
}

#[test]
#[should_panic = "another ROM"]
fn a_state_of_another_rom_is_refused() {
    let state = tearing().boot(Options::new()).save_state();
    key_display().boot(Options::new()).load_state(&state);
}
