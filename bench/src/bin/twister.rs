//! A twister of 160 lines, which turns, and winds and unwinds.
#![no_std]
#![no_main]

use agb::display::Priority;
use rasterline::prelude::*;

include!(concat!(env!("OUT_DIR"), "/twister.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    STRIP.palette().load(&mut gfx);
    let mut strip = STRIP.background(Priority::P0);
    strip.set_scroll_pos((-88, 0));
    let mut raster = Raster::new();
    let mut twister = RowMap::twister(0..256, num!(0));
    core::hint::black_box(&mut twister);
    loop {
        twister.advance(raster.elapsed());
        twister.twist = Angle::from_raw(sin(twister.phase).to_raw() >> 6);

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&strip);
        twister.show(&mut frame, layer);
        frame.commit().expect("a twister fits");
    }
}
