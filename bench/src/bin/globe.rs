//! A globe of 128 lines, which turns.
#![no_std]
#![no_main]

use agb::display::{Priority, tiled::AffineBackgroundWrapBehaviour};
use rasterline::prelude::*;

include!(concat!(env!("OUT_DIR"), "/globe.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    PLANET.palette().load(&mut gfx);
    let planet = PLANET.affine_background(Priority::P1, AffineBackgroundWrapBehaviour::NoWrap);
    let mut raster = Raster::new();
    let mut globe = core::hint::black_box(RowMap::globe(0..128, vec2(120, 80), 64));
    // The picture is 256 px wide, and all of it goes into the circle.
    (globe.column, globe.width) = (num!(128), num!(0.5));
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&planet);
        globe.show(&mut frame, layer);
        frame.commit().expect("a globe fits");
        globe.advance(raster.elapsed());
    }
}
