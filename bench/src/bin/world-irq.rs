//! Mode 7 with a sky, fog and 24 objects in view, by interrupt. The camera circles the objects and
//! nods as it goes, so the horizon moves on most frames.
#![no_std]
#![no_main]

use agb::display::{Priority, Rgb15, tiled::AffineBackgroundWrapBehaviour};
use agb::fixnum::{Num, Vector2D, num, vec2};
use rasterline::agb::{LoadedSprite, Raster};
use rasterline::effects::{Billboard, Camera, Fog, Plane, Scenery, Sky};
use rasterline::{Backend, maths::sin};

include!(concat!(env!("OUT_DIR"), "/world.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    GROUND.palette().load(&mut gfx);
    SKY.palette().load(&mut gfx);
    gfx.set_background_palette_colour_256(0, Rgb15(0x56FF));
    let ground = GROUND.affine_background(Priority::P3, AffineBackgroundWrapBehaviour::Wrap);
    let mut sky = SKY.background(Priority::P2);
    let pillar = LoadedSprite::steps(&PILLAR, Priority::P1);
    let places: [Vector2D<i32>; 24] = core::array::from_fn(|index| {
        vec2(index as i32 % 6 * 50 - 125, index as i32 / 6 * 70 - 105)
    });

    let mut raster = Raster::new();
    raster.set_backend(Backend::Interrupt);
    let (mut camera, fog) = (Camera::new(), Fog::new(140, 1200));
    camera.set_height(num!(48));
    loop {
        let nod = sin(camera.yaw() * 6).to_raw() >> 4;
        camera.turn(num!(0.002)).set_pitch(Num::from_raw(1800 + nod));
        camera.set_position(vec2(num!(0), num!(0))).travel(num!(-165)).travel(num!(-165));

        let mut frame = raster.frame(&mut gfx);
        frame.background(sky.set_scroll_pos(Sky::new(512, 95).scroll(&camera)));
        let layer = frame.affine_background(&ground);
        Plane::new(&camera).show(&mut frame, layer);
        fog.show(&mut frame, layer, &camera);
        let mut scenery = Scenery::new(&camera, 1000);
        scenery.stand(Billboard::new(&pillar, num!(1)), &places);
        scenery.show(&mut frame);
        frame.commit().expect("the world fits");
    }
}
