//! A painting with 30 new colours on each of 160 lines, which scrolls sideways.
#![no_std]
#![no_main]

use agb::display::{Priority, Rgb15};
use rasterline::prelude::*;

include!(concat!(env!("OUT_DIR"), "/painting.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    gfx.set_background_palette_colour_256(0, Rgb15(0x7690));
    let mut lake = LAKE.picture().background(Priority::P0);
    let mut raster = Raster::new();
    loop {
        lake.set_scroll_pos(lake.scroll_pos() + vec2(1, 0));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&lake);
        LAKE.show(&mut frame, layer);
        frame.commit().expect("a painting fits");
    }
}
