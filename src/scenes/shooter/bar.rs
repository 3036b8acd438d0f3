//! The status bar. It has no layer of its own: a split lends it the scenery's upper one.

use agb::display::Priority;
use agb::fixnum::vec2;
use rasterline::agb::{LoadedTiles, TileMap};
use rasterline::{HEIGHT, Layer};

use super::{TOP_SPEED, art::BAR};
use crate::scene::Frame;

/// The bar's first line. At the bottom, its readings are set well before the beam comes to them.
pub const TOP: i32 = HEIGHT - 16;

/// Rows of tiles in the picture: the one with the readings, and the one under the bar that has the
/// ten digits and then the gauge with none, one and both of its lamps lit.
const READINGS: i32 = 1;
const GLYPHS: usize = 3;
const GAUGE_GLYPH: u32 = 10;

/// The columns of each reading.
const SCORE: core::ops::Range<i32> = 4..9;
const GAUGE: i32 = 14;
const ROWS: core::ops::Range<i32> = 26..29;

/// Pixels in a row of scenery.
const ROW_HEIGHT: u32 = 32;

pub struct StatusBar {
    map: TileMap,
    flown: u32,
    /// The score, speed and rows on show.
    shown: [u32; 3],
}

impl StatusBar {
    pub fn new() -> Self {
        // In front of the sprites, which pass beneath it.
        let mut map = TileMap::new(Priority::P0, &LoadedTiles::new(BAR.tiles()));
        map.draw(&BAR);
        // Half a tile down, to centre the readings.
        map.set_scroll_pos(vec2(0, 4));
        Self { map, flown: 0, shown: [u32::MAX; 3] }
    }

    pub fn update(&mut self, score: u32, speed: i32) {
        self.flown = self.flown.wrapping_add(speed as u32);
        let rows = self.flown / ROW_HEIGHT;
        let shown = core::mem::replace(&mut self.shown, [score, speed as u32, rows]);
        if score != shown[0] {
            self.print(SCORE, score);
        }
        if speed as u32 != shown[1] {
            for pair in 0..TOP_SPEED / 2 {
                self.put(GAUGE + pair, GAUGE_GLYPH + (speed - 2 * pair).clamp(0, 2) as u32);
            }
        }
        if rows != shown[2] {
            self.print(ROWS, rows);
        }
    }

    pub fn show(&self, frame: &mut Frame, layer: Layer) {
        self.map.show_split(frame, layer, TOP..HEIGHT);
    }

    fn print(&mut self, columns: core::ops::Range<i32>, mut number: u32) {
        for column in columns.rev() {
            self.put(column, number % 10);
            number /= 10;
        }
    }

    fn put(&mut self, column: i32, glyph: u32) {
        self.map.set_tile((column, READINGS), BAR.entry(glyph as usize, GLYPHS));
    }
}
