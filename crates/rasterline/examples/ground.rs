//! A chequered ground with no affine layer. The pad slides it and moves the horizon.
//!
//! It draws its own stripes. A game would take the picture and its periods from
//! `rasterline_assets::Floor`.
#![no_std]
#![no_main]

use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat,
};
use agb::display::{Priority, Rgb15};
use agb::{fixnum::num, input::ButtonController};
use rasterline::fixnum::Num;
use rasterline::{Colour, agb::Raster, effects::Ground};

const GRASS: [Colour; 2] = [Colour::rgb(20, 28, 10), Colour::rgb(4, 17, 11)];
const ROWS: usize = 80;

/// Stripes in colours 1 and 2 that fan out from the middle of the top edge.
fn stripes(periods: &[u16; ROWS]) -> RegularBackground {
    let size = RegularBackgroundSize::Background64x32;
    let mut background = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    for (row, periods) in (0..).zip(periods.chunks(8)) {
        for column in 0..24 {
            let mut tile = DynamicTile16::new();
            for (pixels, &period) in tile.data_mut().iter_mut().zip(periods) {
                // In quarters of a pixel, from the edge of the middle stripe.
                let (mut along, period) = (
                    (32 * column + 2 + i32::from(period)) % (4 * i32::from(period)),
                    i32::from(period),
                );
                *pixels = (0..8).fold(0, |pixels, x| {
                    let colour = if along < 2 * period { 1 } else { 2 };
                    along += if along + 4 < 4 * period { 4 } else { 4 - 4 * period };
                    pixels | colour << (4 * x)
                });
            }
            background.set_tile_dynamic16((32 + column, row), &tile, TileEffect::default());
            background.set_tile_dynamic16(
                (31 - column, row),
                &tile,
                TileEffect::new(true, false, 0),
            );
        }
    }
    background
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    gfx.set_background_palette_colour_256(0, Rgb15(0x7F34));
    let periods = core::array::from_fn(|row| 16 + row as u16);
    let mut background = stripes(&periods);
    let mut ground = Ground::new(&periods, [1, 2], &[GRASS]);
    let (mut raster, mut input) = (Raster::new(), ButtonController::new());
    loop {
        input.update();
        ground.horizon = (ground.horizon + input.y_tri() as i32).clamp(40, 130);
        ground.slide(Num::from_raw(2000 * input.x_tri() as i32));
        ground.travel(num!(0.04));

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(background.set_scroll_pos((136, -ground.horizon)));
        ground.show(&mut frame, layer);
        frame.commit().expect("the effects fit");
    }
}
