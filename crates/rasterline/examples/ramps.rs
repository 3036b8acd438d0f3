//! A band of mosaic sweeps down a picture that fades to black at its foot.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use rasterline::{
    Blend, Fade, Layers,
    agb::Raster,
    effects::{FadeBand, MosaicBand},
};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let dark = FadeBand::new(Blend::darken(Layers::ALL), Fade::NONE, Fade::new(12)).on(112..160);
    let mut top = 0;
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        MosaicBand::new(1, 12).on(top - 48..top).show(&mut frame, layer);
        dark.show(&mut frame);
        frame.commit().expect("the effects fit");
        top = (top + 1) % 208;
    }
}
