//! Heat rises from the dunes, and the castle behind them shimmers.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use rasterline::{agb::Raster, effects::Shimmer};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let mut haze = Shimmer::new(2).on(48..124);
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        haze.show(&mut frame, layer.scroll_x());
        haze.show(&mut frame, layer.scroll_y());
        frame.commit().expect("the effects fit");
        haze.advance(raster.elapsed());
    }
}
