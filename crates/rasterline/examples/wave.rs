//! A sine wave sways the whole picture.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use rasterline::{agb::Raster, effects::Wave};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let mut wave = Wave::new(6, 48);
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        wave.show(&mut frame, layer.scroll_x());
        frame.commit().expect("the effects fit");
        wave.advance(raster.elapsed());
    }
}
