//! The `water` benchmark with eight channels at 32,768 Hz. The game waits for each of the 228 lines
//! in turn, and asks for mixing there. The wait is busy, so this shows timing and not cost.
#![no_std]
#![no_main]

use agb::fixnum::num;
use agb::sound::mixer::{Frequency, SoundChannel};
use rasterline::agb::Mixer;
use voladdress::{Safe, VolAddress};

// SAFETY: it is the documented address of the line that is being drawn.
const VCOUNT: VolAddress<u16, Safe, ()> = unsafe { VolAddress::new(0x0400_0006) };

/// The lines since VBlank began.
fn beam() -> u16 {
    (VCOUNT.read() + 68) % 228
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut mixer = Mixer::new(gba.mixer.mixer(Frequency::Hz32768));
    for _ in 0..8 {
        let mut channel = SoundChannel::new(agb::include_wav!("../sfx/warp.wav"));
        channel.should_loop().volume(num!(0.125));
        mixer.play_sound(channel).expect("a channel is free");
    }
    let mut lines = (0..228).cycle();
    rasterline_bench::water::run(gba.graphics.get(), || {
        // If the engine has the CPU on that line, the game asks as soon as it runs again.
        let line = lines.next().unwrap_or(0);
        while beam() > line {}
        while beam() < line {}
        mixer.frame();
    })
}
