//! Two viewports of 80 lines, each with fog and a camera that moves and turns.
#![no_std]
#![no_main]

use agb::fixnum::num;
use rasterline::agb::Raster;
use rasterline::effects::{Camera, Fog, Plane};
use rasterline_bench::baseline;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let ground = baseline::plane(&mut gfx);
    let (mut raster, fog) = (Raster::new(), Fog::new(80, 900));
    let mut cameras = [0..80, 80..160].map(|lines| Camera::new().on(lines));
    for camera in &mut cameras {
        camera.set_height(num!(16)).set_pitch(num!(0.02));
    }
    loop {
        cameras[0].turn(num!(0.002)).travel(num!(1));
        cameras[1].turn(num!(-0.003)).travel(num!(2));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&ground);
        for camera in &cameras {
            Plane::new(camera).show(&mut frame, layer);
            fog.show(&mut frame, layer, camera);
        }
        frame.commit().expect("two viewports fit");
    }
}
