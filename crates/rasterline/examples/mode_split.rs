//! BG2 is a plain background above the horizon, and a mode 7 plane below it.
#![no_std]
#![no_main]

#[path = "common/chequers.rs"]
mod chequers;
#[path = "common/valley.rs"]
mod valley;

use agb::fixnum::num;
use rasterline::agb::Raster;
use rasterline::effects::{Camera, ModeSplit, Plane};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let sky = valley::load(&mut gfx);
    let ground = chequers::load(&mut gfx);
    let mut raster = Raster::new();
    let mut camera = Camera::new();
    camera.set_height(num!(16)).set_pitch(num!(-0.024));

    // agb uploads a map when it is shown, and keeps its place to itself: show it once, and ask.
    let mut frame = raster.frame(&mut gfx);
    let layer = frame.background(&sky);
    frame.commit().expect("the effects fit");
    let ground_top = camera.horizon() + 6;
    let mut split = ModeSplit::new(raster.control(layer)).on(0..ground_top);

    loop {
        split.scroll.x = (split.scroll.x + 1) % 256;
        camera.turn(num!(0.001)).travel(num!(0.5));
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&ground);
        split.show(&mut frame);
        Plane::new(&camera).on(ground_top..160).show(&mut frame, layer);
        frame.commit().expect("the effects fit");
    }
}
