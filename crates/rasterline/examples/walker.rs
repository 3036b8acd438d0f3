//! A hero walks cell by cell round a world that wraps, on agb's own backgrounds.
#![no_std]
#![no_main]

use agb::display::Priority;
use agb::display::tiled::{RegularBackground, RegularBackgroundSize, TileFormat, TileSetting};
use agb::fixnum::{Vector2D, vec2};
use agb::input::{Button, ButtonController};
use rasterline::agb::Raster;
use rasterline::effects::Wave;
use rasterline::map::{CellSize, Direction, Grid, Streamer, Walker};

agb::include_background_gfx!(mod art, CELLS => deduplicate "examples/common/isles.png");

/// The cells of the picture, from the top.
const SEA: usize = 0;
const GRASS: usize = 1;
const TREE: usize = 2;
const HERO: usize = 3;

const WORLD: [&[u8; 20]; 9] = [
    b"..TT..~~~~...T....T.",
    b".TT....~~....TT.....",
    b"....................",
    b"~~..T...~~~~....~~~~",
    b"~~~.TT..~~~~~..~~~~~",
    b"~~...T...~~~...~~~~~",
    b"~.......T......T.~~~",
    b"...~~..TTT.~~.......",
    b"..~~~...T.~~~~....T.",
];

const PAD: [(Button, Direction); 4] = [
    (Button::Up, Direction::Up),
    (Button::Down, Direction::Down),
    (Button::Left, Direction::Left),
    (Button::Right, Direction::Right),
];

/// What covers the sea at a cell.
fn land_at(cell: Vector2D<i32>) -> Option<usize> {
    match WORLD[cell.y as usize][cell.x as usize] {
        b'.' => Some(GRASS),
        b'T' => Some(TREE),
        _ => None,
    }
}

fn set_cell(background: &mut RegularBackground, place: Vector2D<i32>, cell: Option<usize>) {
    for quarter in 0..4 {
        let tile = cell.map(|cell| art::CELLS.tile_settings[4 * cell + quarter]);
        let position = place * 2 + vec2(quarter as i32 % 2, quarter as i32 / 2);
        background.set_tile(position, &art::CELLS.tiles, tile.unwrap_or(TileSetting::BLANK));
    }
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    gfx.set_background_palettes(art::PALETTES);
    let size = RegularBackgroundSize::Background32x32;
    let [mut figure, mut land, mut sea] = [Priority::P0, Priority::P1, Priority::P2]
        .map(|priority| RegularBackground::new(priority, size, TileFormat::FourBpp));
    set_cell(&mut figure, vec2(0, 0), Some(HERO));
    figure.set_scroll_pos((-112, -72));
    (0..256).for_each(|n| set_cell(&mut sea, vec2(n % 16, n / 16), Some(SEA)));

    let grid = Grid::new(CellSize::Px16, 20, 9);
    let mut hero = Walker::new(grid, vec2(6, 2));
    let mut view = Streamer::new(grid, hero.camera());
    let mut swell = Wave::new(2, 24);
    let mut input = ButtonController::new();
    let mut raster = Raster::new();
    loop {
        input.update();
        let wanted = PAD.iter().find(|way| input.is_pressed(way.0)).map(|way| way.1);
        hero.update(wanted, |cell| land_at(cell) != Some(GRASS));
        view.scroll_to(hero.camera(), |cell, place| set_cell(&mut land, place, land_at(cell)));

        let mut frame = raster.frame(&mut gfx);
        frame.background(&figure);
        frame.background(land.set_scroll_pos(view.scroll()));
        let water = frame.background(sea.set_scroll_pos(view.scroll()));
        swell.show(&mut frame, water.scroll_x());
        frame.commit().expect("the effects fit");
        swell.advance(raster.elapsed());
    }
}
