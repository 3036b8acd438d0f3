//! A fighting game's floor, under a camera that sweeps from side to side.
#![no_std]
#![no_main]

use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat,
};
use agb::display::{Priority, Rgb15};
use agb::fixnum::{Num, num};
use rasterline::{agb::Raster, effects::Floor, maths::sin};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    for (index, colour) in [0x3466, 0x1D96, 0x263B].into_iter().enumerate() {
        gfx.set_background_palette_colour_256(index, Rgb15(colour));
    }
    let mut background = boards();
    let mut raster = Raster::new();
    let mut floor = Floor::new(96..160, num!(1), Num::new(127) / 64);
    let mut time: Num<i32, 16> = num!(0);

    loop {
        time = Num::from_raw((time + num!(0.004)).frac());
        floor.camera = (sin(time) * 64).change_base();
        background.set_scroll_pos((136 + floor.camera.floor(), 0));

        let mut frame = raster.frame(&mut gfx);
        let stage = frame.background(&background);
        floor.show(&mut frame, stage);
        frame.commit().expect("the floor fits");
    }
}

/// Boards that are 16 px wide on row 96 and widen by a 64th on each row below. A game would draw
/// them at build time, with `rasterline-assets`.
fn boards() -> RegularBackground {
    let size = RegularBackgroundSize::Background64x32;
    let mut background = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    for (column, row) in (0..32).flat_map(|column| (0..8).map(move |row| (column, row))) {
        let mut tile = DynamicTile16::new();
        for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
            let board = ((column * 8 + x) * 64 / (64 + row * 8 + y) + 8) / 16;
            tile.set_pixel(x, y, 1 + board as u8 % 2);
        }
        for (column, mirrored) in [(32 + column, false), (31 - column, true)] {
            let place = (column as i32, 12 + row as i32);
            background.set_tile_dynamic16(place, &tile, TileEffect::new(mirrored, false, 0));
        }
    }
    background
}
