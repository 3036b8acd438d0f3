//! Endless scenery, made by rule, under a status bar. The pad flies over it at 16 px a frame.
#![no_std]
#![no_main]

use agb::display::Priority;
use agb::fixnum::{Vector2D, vec2};
use agb::input::ButtonController;
use rasterline::agb::{LoadedTiles, Raster, TileMap};
use rasterline::art::{Aligned, Entry, Palette, Tiles};
use rasterline::map::{CellSize, Grid, Streamer};

/// A game's art would come from `rasterline-assets`. This has a blank tile, a plate, a pipe and a
/// band, at two pixels to a byte.
static TILES: Aligned<[u8; 128]> = Aligned({
    let mut bytes = [0; 128];
    let mut i = 0;
    while i < 32 {
        let (x, y) = (i % 4, i / 4);
        bytes[32 + i] = if y == 7 { 0x11 } else { [0x23, 0x22, 0x22, 0x12][x] };
        bytes[64 + i] = [0x41, 0x56, 0x45, 0x14][x];
        bytes[96 + i] = 0x11 * [1, 8, 7, 7, 7, 7, 4, 1][y];
        i += 1;
    }
    bytes
});

static PALETTE: Palette = Palette::new(&[
    (1, 0x2084),
    (2, 0x45aa),
    (3, 0x5e4f),
    (4, 0x2943),
    (5, 0x3eeb),
    (6, 0x5396),
    (7, 0x1a7d),
    (8, 0x3fbf),
]);

const PLATE: Entry = Entry::from_bits(1);
const PIPE: Entry = Entry::from_bits(2);
const BAND: Entry = Entry::from_bits(3);

/// The entries of a cell, row by row.
fn scenery(cell: Vector2D<i32>) -> [Entry; 4] {
    match (cell.x & 7, cell.y & 3) {
        (_, 0) => [BAND, BAND, PLATE, PLATE],
        (0 | 6, _) => [PIPE; 4],
        _ => [PLATE; 4],
    }
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    PALETTE.load(&mut gfx);
    let tiles = LoadedTiles::new(Tiles::in_16_colours(&TILES));
    let mut map = TileMap::new(Priority::P1, &tiles);
    let mut bar = TileMap::new(Priority::P0, &tiles);
    (0..15).for_each(|x| bar.set_cell(vec2(x, 0), &[BAND; 4]));

    let grid = Grid::new(CellSize::Px16, Grid::MAX_CELLS, Grid::MAX_CELLS);
    let mut view = Streamer::new(grid, vec2(0, 0));
    let mut input = ButtonController::new();
    let mut raster = Raster::new();
    loop {
        input.update();
        let pad = input.vector();
        let velocity = if pad == vec2(0, 0) { vec2(0, -2) } else { pad * 16 };
        view.scroll_by(velocity, |cell, place| map.set_cell(place, &scenery(cell)));
        map.set_scroll_pos(view.scroll());

        let mut frame = raster.frame(&mut gfx);
        let layer = map.show(&mut frame);
        bar.show_split(&mut frame, layer, 144..160);
        frame.commit().expect("the effects fit");
    }
}
