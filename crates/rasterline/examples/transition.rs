//! An iris closes on a swaying picture, and a clock opens it again.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use rasterline::prelude::*;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let mut wave = Wave::new(2, 24).on(120..160);
    let mut transition = Transition::IRIS;
    loop {
        if transition.is_covered() {
            // This is where a game changes its screen.
            transition = Transition::CLOCK;
            transition.progress = num!(1);
        } else if transition.is_done() {
            transition = Transition::IRIS;
            transition.cover();
        }
        transition.advance(raster.elapsed());
        wave.advance(raster.elapsed());

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        wave.show(&mut frame, layer.scroll_x());
        transition.show(&mut frame, &[layer]);
        frame.commit().expect("the effects fit");
    }
}
