//! The streamed backgrounds of `field` and `shooter`, and their cycling colours.

use alloc::vec::Vec;

use agb::display::{Priority, Rgb15};
use agb::fixnum::{Vector2D, vec2};
use rasterline::agb::{LoadedTiles, TileMap};
use rasterline::map::Streamer;
use rasterline::{Layer, art};

use crate::scene::Frame;

/// Gives the row of a map's upper layer that a row of the world shows.
pub type Rule = fn(i32) -> i32;

/// A ground layer and one above it, which scroll together.
pub struct Scenery {
    pub view: Streamer,
    layers: &'static [art::MapLayer; 2],
    maps: [TileMap; 2],
    rule: Rule,
}

impl Scenery {
    pub fn new(layers: &'static [art::MapLayer; 2], view: Streamer, rule: Rule) -> Self {
        let tiles = LoadedTiles::new(layers[0].tiles());
        let maps = [Priority::P3, Priority::P2].map(|priority| TileMap::new(priority, &tiles));
        let mut scenery = Self { view, layers, maps, rule };
        scenery.scroll_by(vec2(0, 0));
        scenery
    }

    /// Moves the view, and writes the cells that come into it.
    pub fn scroll_by(&mut self, pixels: Vector2D<i32>) {
        let ([ground, upper], [ground_map, upper_map]) = (self.layers, &mut self.maps);
        self.view.scroll_by(pixels, |cell, place| {
            let column = cell.x as usize;
            ground_map.set_cell(place, ground.cell(column, cell.y as usize));
            upper_map.set_cell(place, upper.cell(column, (self.rule)(cell.y) as usize));
        });
    }

    /// Shows both layers, and returns them with the ground first.
    pub fn show(&mut self, frame: &mut Frame) -> [Layer; 2] {
        self.maps.each_mut().map(|map| {
            map.set_scroll_pos(self.view.scroll());
            map.show(frame)
        })
    }
}

/// Colours that step through the rows of a table, which animates every tile that has them at once.
pub struct Cycle {
    rows: &'static [&'static [u16]],
    /// Each palette entry that has a colour of the first row, and that colour's column.
    entries: Vec<(u8, usize)>,
    row: usize,
    age: u32,
    /// The row that the palette has.
    shown: usize,
}

impl Cycle {
    pub fn new(palette: art::Palette, rows: &'static [&'static [u16]]) -> Self {
        let column = |colour| rows[0].iter().position(|&first| first == colour);
        let entries = palette.iter().filter_map(|(index, colour)| Some((index, column(colour)?)));
        Self { rows, entries: entries.collect(), row: 0, age: 0, shown: 0 }
    }

    /// Counts this frame, and goes to the next row on every `period`th.
    pub fn update(&mut self, period: u32) {
        self.age += 1;
        if self.age >= period {
            self.age = 0;
            self.row = if self.row + 1 == self.rows.len() { 0 } else { self.row + 1 };
        }
    }

    /// Sets the colours, if they have changed.
    pub fn show(&mut self, frame: &mut Frame) {
        if core::mem::replace(&mut self.shown, self.row) == self.row {
            return;
        }
        for &(index, column) in &self.entries {
            let colour = Rgb15(self.rows[self.row][column]);
            frame.set_background_palette_colour_256(index.into(), colour);
        }
    }
}
