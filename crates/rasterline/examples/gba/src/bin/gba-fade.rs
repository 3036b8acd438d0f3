//! The game's own closures on the `gba` crate, with the interrupt back end.
#![no_std]
#![no_main]

use gba::prelude::*;
use rasterline::{ALL_LINES, Alpha, Backend, Target, gba::Raster};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    rasterline_gba_examples::load_bars();
    BACKDROP_COLOR.write(Color::from_rgb(4, 8, 20));
    let glass = BlendControl::new().with_mode(ColorEffectMode::AlphaBlend);
    BLDCNT.write(glass.with_target1_bg0(true).with_target2_backdrop(true));
    BLDALPHA.write(u8x2::from([16, 0]));

    let mut raster = Raster::new();
    raster.set_backend(Backend::Interrupt);
    let mut lean = 0;
    loop {
        lean = (lean + 1) % 128;
        let mut frame = raster.frame();
        let layer = frame.background(0, (0, 0));
        layer.scroll_x().drive(&mut frame, ALL_LINES, |line| (line * (lean - 64)) >> 6);
        Target::alpha().drive(&mut frame, 96..160, |line| {
            let depth = (line - 96) / 4;
            Alpha::new(16 - depth, depth)
        });
        frame.commit().expect("the effects fit");
        DISPCNT.write(DisplayControl::new().with_show_bg0(true));
    }
}
