//! The engine running with no effect.
#![no_std]
#![no_main]

use rasterline::agb::Raster;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let mut raster = Raster::new();
    loop {
        raster.frame(&mut gfx).commit().expect("an empty frame fits");
    }
}
