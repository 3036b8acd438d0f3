//! The work of the mode 7 benchmarks: a plane on all 160 lines, under a camera that moves and turns.

use agb::fixnum::{Num, num};
use rasterline::{
    Backend,
    agb::Raster,
    effects::{Camera, Plane},
};

use crate::baseline;

/// Runs the flight on Rasterline.
pub fn run(mut gba: agb::Gba, backend: Backend) -> ! {
    let mut gfx = gba.graphics.get();
    let background = baseline::plane(&mut gfx);
    let mut raster = Raster::new();
    raster.set_backend(backend);
    // As in the baseline, the horizon is just off the top. That is the dearest place for it.
    let mut camera = Camera::new();
    camera.set_pitch(Num::from_raw(4760));
    assert_eq!(camera.horizon(), -1);
    let mut camera = core::hint::black_box(camera);
    loop {
        camera.turn(num!(0.002)).travel(num!(1));
        let mut frame = raster.frame(&mut gfx);
        let map = frame.affine_background(&background);
        Plane::new(&camera).show(&mut frame, map);
        frame.commit().expect("a plane fits");
    }
}
