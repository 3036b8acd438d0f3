//! The status bar: the bullets on the screen, those left out, and the boss's life.

use core::ops::Range;

use agb::display::Priority;
use rasterline::agb::{LoadedTiles, TileMap};
use rasterline::{HEIGHT, lines::quotient};

use super::art::BAR;
use crate::scene::Frame;

/// The bar's first line. At the bottom, its readings are set well before the beam comes to them.
pub const TOP: i32 = HEIGHT - 12;

/// Rows of tiles in the picture: the one with the readings, and the one below the screen that has
/// the ten digits and then the gauge, from empty to 8 px full.
const READINGS: i32 = 1;
const GLYPHS: usize = 2;
const GAUGE_GLYPH: usize = 10;

/// The columns of each reading.
const BULLETS: Range<i32> = 6..9;
const LEFT_OUT: Range<i32> = 16..19;
const GAUGE: Range<i32> = 23..29;

pub struct StatusBar {
    map: TileMap,
    /// The readings on show.
    shown: (usize, usize, u32),
}

impl StatusBar {
    pub fn new(life: u32) -> Self {
        // In front of the sprites, which pass beneath it.
        let mut map = TileMap::new(Priority::P0, &LoadedTiles::new(BAR.tiles()));
        map.draw(&BAR);
        map.set_scroll_pos((0, 8 * GLYPHS as i32 - HEIGHT));
        let mut bar = Self { map, shown: (usize::MAX, usize::MAX, u32::MAX) };
        bar.update(0, 0, life);
        bar
    }

    /// The gauge has a pixel for each hit of `life`.
    pub fn update(&mut self, bullets: usize, left_out: usize, life: u32) {
        let shown = core::mem::replace(&mut self.shown, (bullets, left_out, life));
        if bullets != shown.0 {
            self.print(BULLETS, bullets);
        }
        if left_out != shown.1 {
            self.print(LEFT_OUT, left_out);
        }
        if life != shown.2 {
            for (column, before) in GAUGE.zip((0..).step_by(8)) {
                self.put(column, GAUGE_GLYPH + life.saturating_sub(before).min(8) as usize);
            }
        }
    }

    pub fn show(&self, frame: &mut Frame) {
        self.map.show(frame);
    }

    fn print(&mut self, columns: Range<i32>, mut number: usize) {
        for column in columns.rev() {
            let tens = quotient(number as i32, 10) as usize;
            self.put(column, number - 10 * tens);
            number = tens;
        }
    }

    fn put(&mut self, column: i32, glyph: usize) {
        self.map.set_tile((column, READINGS), BAR.entry(glyph, GLYPHS));
    }
}
