//! The fighting game's floor on 64 lines, by interrupt, under a camera that never rests.
#![no_std]
#![no_main]

use agb::display::Priority;
use rasterline::{Backend, agb::Raster, effects::Floor};

include!(concat!(env!("OUT_DIR"), "/floor.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    STAGE.palette().load(&mut gfx);
    let mut background = STAGE.background(Priority::P0);
    let mut raster = Raster::new();
    raster.set_backend(Backend::Interrupt);
    let mut floor = Floor::from_rates(128, &RATES);
    let mut direction = 1;

    loop {
        floor.camera += direction;
        if floor.camera.abs() == 64.into() {
            direction = -direction;
        }
        background.set_scroll_pos((136 + floor.camera.floor(), 32));

        let mut frame = raster.frame(&mut gfx);
        let stage = frame.background(&background);
        floor.show(&mut frame, stage);
        frame.commit().expect("the floor fits");
    }
}
