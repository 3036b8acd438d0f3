//! A wall of glowing diamonds that heaves in bands.
#![no_std]
#![no_main]

use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat,
};
use agb::display::{Priority, Rgb15};
use rasterline::{agb::Raster, effects::Wobble};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    for heat in 0..16u16 {
        let colour = (heat * 3).min(31) | (heat.saturating_sub(5) * 3) << 5 | 4 << 10;
        gfx.set_background_palette_colour_256(heat.into(), Rgb15(colour));
    }
    let background = diamonds();
    let mut raster = Raster::new();
    let mut wobble = Wobble::RIPPLE;

    loop {
        wobble.advance(raster.elapsed());
        let mut frame = raster.frame(&mut gfx);
        let wall = frame.background(&background);
        wobble.show(&mut frame, wall);
        frame.commit().expect("the wobble fits");
    }
}

/// One tile, a quarter of a diamond, flipped four ways.
fn diamonds() -> RegularBackground {
    let mut tile = DynamicTile16::new();
    for pixel in 0..64 {
        tile.set_pixel(pixel % 8, pixel / 8, (1 + pixel % 8 + pixel / 8) as u8);
    }
    let size = RegularBackgroundSize::Background32x32;
    let mut background = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    for (x, y) in (0..32).flat_map(|x| (0..20).map(move |y| (x, y))) {
        background.set_tile_dynamic16((x, y), &tile, TileEffect::new(x % 2 == 1, y % 2 == 1, 0));
    }
    background
}
