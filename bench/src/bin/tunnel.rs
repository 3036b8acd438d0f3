//! A floor and a ceiling, both with fog, under a camera that moves and turns.
#![no_std]
#![no_main]

use agb::display::{Priority, tiled::AffineBackgroundWrapBehaviour};
use rasterline::prelude::*;

include!(concat!(env!("OUT_DIR"), "/tunnel.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    ROCK.palette().load(&mut gfx);
    let rock = ROCK.affine_background(Priority::P0, AffineBackgroundWrapBehaviour::Wrap);
    let mut raster = Raster::new();
    let (mut camera, fog, roof) =
        core::hint::black_box((Camera::new(), Fog::new(80, 900), num!(64)));
    loop {
        camera.turn(num!(0.002)).travel(num!(1));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&rock);
        Plane::new(&camera).tunnel(roof).show(&mut frame, layer);
        fog.tunnel(roof).show(&mut frame, layer, &camera);
        frame.commit().expect("a tunnel fits");
    }
}
