//! A road that winds over hills. Left and Right move across it.
#![no_std]
#![no_main]

use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat,
};
use agb::display::{Priority, Rgb15};
use agb::fixnum::{Num, num};
use agb::input::ButtonController;
use rasterline::art::{RoadCourse, RoadStep};
use rasterline::{agb::Raster, effects::Road, maths::sin};

/// Grass, kerb and tarmac, in each stripe.
const COLOURS: [[u16; 3]; 2] = [[0x1EA8, 0x7BDE, 0x39AD], [0x1A66, 0x10DB, 0x358C]];

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    gfx.set_background_palette_colour_256(0, Rgb15(0x7EAD));
    for (bank, colours) in COLOURS.into_iter().enumerate() {
        for (entry, colour) in (1..).zip(colours) {
            gfx.set_background_palette_colour_256(16 * bank + entry, Rgb15(colour));
        }
    }
    let background = picture();
    let (mut raster, mut input) = (Raster::new(), ButtonController::new());
    // A game would read its course from a text file, with `rasterline-assets`.
    let steps: [RoadStep; 256] = core::array::from_fn(|step| {
        let wave = |period: i32| sin(Num::new(step as i32) / period).change_base::<i32, 8>();
        RoadStep::new(wave(256) * 2, wave(64) * 8)
    });
    let mut road = Road::new(RoadCourse::new(&steps, &[]));

    loop {
        input.update();
        road.x = (road.x + 3 * input.x_tri() as i32).clamp(num!(-200), num!(200));
        road.travel(num!(0.25));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        road.show(&mut frame, layer);
        frame.commit().expect("the road fits");
    }
}

/// A straight road, once in each stripe's palette bank. A game would draw it at build time too.
fn picture() -> RegularBackground {
    let size = RegularBackgroundSize::Background64x64;
    let mut background = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    let grass = DynamicTile16::new().fill_with(1);
    for (column, row) in (0..32).flat_map(|column| (0..16).map(move |row| (column, row))) {
        let edge = (column <= row).then(|| road_tile(column, row));
        for (stripe, mirrored) in [(0, false), (0, true), (1, false), (1, true)] {
            // The middle of the screen is 15 tiles from the left.
            let place = (if mirrored { 14 - column } else { 15 + column } & 63, 16 * stripe + row);
            let effect = TileEffect::new(mirrored, false, stripe as u8);
            background.set_tile_dynamic16(place, edge.as_ref().unwrap_or(&grass), effect);
        }
    }
    background
}

/// A tile of the right half, where the road reaches a pixel further on each row.
fn road_tile(column: i32, row: i32) -> DynamicTile16 {
    let mut tile = DynamicTile16::new();
    for y in 0..8 {
        let edge = row * 8 + y + 1;
        for x in 0..8 {
            let across = column * 8 + x;
            let colour = 1 + u8::from(across < edge) + u8::from(across < edge * 7 / 8);
            tile.set_pixel(x as usize, y as usize, colour);
        }
    }
    tile
}
