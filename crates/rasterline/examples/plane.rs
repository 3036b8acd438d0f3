//! Mode 7: a camera flies over a chequered plane, into fog. Left and Right turn it.
#![no_std]
#![no_main]

#[path = "common/chequers.rs"]
mod chequers;

use agb::{display::Rgb15, fixnum::num, input::ButtonController};
use rasterline::effects::{Camera, Fog, Plane};
use rasterline::{Angle, agb::Raster};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    gfx.set_background_palette_colour_256(0, Rgb15(0x7F34));
    let ground = chequers::load(&mut gfx);
    let (mut raster, mut input) = (Raster::new(), ButtonController::new());
    let (mut camera, fog) = (Camera::new(), Fog::new(80, 900));
    camera.set_pitch(num!(0.03));
    loop {
        input.update();
        camera.turn(Angle::from_raw(200 * input.x_tri() as i32)).travel(num!(1));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&ground);
        Plane::new(&camera).show(&mut frame, layer);
        fog.show(&mut frame, layer, &camera);
        frame.commit().expect("the effects fit");
    }
}
