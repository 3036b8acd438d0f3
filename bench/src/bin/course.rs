//! The grand tour's course of 4,096 px a side, streamed under a camera that flies at 8 px a frame
//! and turns. Fog ends the view at 440 px.
#![no_std]
#![no_main]

use agb::display::{Priority, Rgb15, tiled::AffineBackgroundWrapBehaviour};
use agb::fixnum::{num, vec2};
use rasterline::agb::{Raster, StreamedMap};
use rasterline::effects::{Camera, Fog, Plane};

include!(concat!(env!("OUT_DIR"), "/course.rs"));

const FAR: i32 = 440;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    COURSE.palette().load(&mut gfx);
    gfx.set_background_palette_colour_256(0, Rgb15(0x4D96));
    let mut ground = StreamedMap::new(&COURSE, Priority::P3, AffineBackgroundWrapBehaviour::Wrap);
    let mut raster = Raster::new();
    let (mut camera, fog) = (Camera::new(), Fog::new(200, FAR));
    camera.set_position(vec2(num!(900), num!(2048))).set_pitch(num!(0.03));
    loop {
        camera.turn(num!(0.002)).travel(num!(8));
        ground.follow(&camera, FAR);

        let mut frame = raster.frame(&mut gfx);
        let layer = ground.show(&mut frame);
        Plane::new(&camera).show(&mut frame, layer);
        fog.show(&mut frame, layer, &camera);
        frame.commit().expect("the course fits");
    }
}
