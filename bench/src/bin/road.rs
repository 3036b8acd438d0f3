//! A road of bends and hills on 80 lines or more, with striped grass, kerbs and tarmac, under a
//! viewer who weaves across it.
#![no_std]
#![no_main]

use agb::display::Priority;
use agb::fixnum::num;
use rasterline::{agb::Raster, effects::Road};

include!(concat!(env!("OUT_DIR"), "/road.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    ROAD.palette().load(&mut gfx);
    let background = ROAD.background(Priority::P1);
    let mut raster = Raster::new();
    let mut road = Road::new(COURSE);
    let mut direction = 1;

    loop {
        road.x += direction;
        if road.x.abs() == num!(100) {
            direction = -direction;
        }
        road.travel(num!(0.25));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        let view = road.show(&mut frame, layer);
        assert!(view.top() <= 80, "the benchmark has too few lines");
        frame.commit().expect("the road fits");
    }
}
