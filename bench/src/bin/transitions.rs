//! Each transition in turn covers one background, in 32 frames.
#![no_std]
#![no_main]

use core::hint::black_box;

use rasterline::{agb::Raster, effects::Transition, fixnum::num};

include!(concat!(env!("OUT_DIR"), "/mask.rs"));

static KINDS: [Transition; 15] = [
    Transition::IRIS,
    Transition::DIAMOND,
    Transition::BOX,
    Transition::mask(&MASK),
    Transition::CLOCK,
    Transition::WIPE,
    Transition::WAVY_WIPE,
    Transition::TOOTHED_WIPE,
    Transition::BLINDS,
    Transition::FALLING_BLINDS,
    Transition::SLICES,
    Transition::FADE,
    Transition::RIPPLE,
    Transition::PIXELATE,
    Transition::SWITCH_OFF,
];

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = rasterline_bench::wave::bars(&mut gfx);
    let mut raster = Raster::new();
    loop {
        for kind in &KINDS {
            let mut transition = *black_box(kind);
            transition.angle = num!(0.0625);
            transition.cover();
            while !transition.is_done() {
                transition.advance(1);
                let mut frame = raster.frame(&mut gfx);
                let layer = frame.background(&background);
                transition.show(&mut frame, &[layer]);
                frame.commit().expect("a transition fits");
            }
        }
    }
}
