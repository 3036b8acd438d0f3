//! A lake in place of the dunes, tinted by a fade.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use rasterline::{
    Blend, Fade, Layers,
    agb::Raster,
    effects::{FadeBand, Reflection},
};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let mut lake = Reflection::new(110, 5);
    let depth = FadeBand::new(Blend::darken(Layers::ALL), Fade::new(2), Fade::new(7)).on(110..160);
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        lake.show(&mut frame, &[layer]);
        depth.show(&mut frame);
        frame.commit().expect("the effects fit");
        lake.advance(raster.elapsed());
    }
}
