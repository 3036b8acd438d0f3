//! One background in four bands, with a ripple summed over the nearest.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use agb::fixnum::num;
use rasterline::{
    agb::Raster,
    effects::{Band, Parallax, Wave},
};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let mut parallax = Parallax::new([
        Band::new(0..23, num!(1)),
        Band::new(23..40, num!(0.5)),
        Band::new(40..111, num!(0.25)),
        Band::new(111..160, num!(2)),
    ]);
    let mut ripple = Wave::new(1, 10).on(111..160);
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        parallax.show(&mut frame, layer.scroll_x());
        ripple.show(&mut frame, layer.scroll_x().summed());
        frame.commit().expect("the effects fit");
        parallax.position = parallax.position.wrapping_add(1);
        ripple.advance(1);
    }
}
