//! What the cartridge draws over a scene, all on BG0: the iris, the title card and the panel.
//!
//! Drawing changes a copy in work RAM. [`Overlay::upload`] takes the changes to the screen.

pub mod card;
pub mod iris;
pub mod text;

use alloc::{boxed::Box, vec};
use core::ops::Range;

use agb::display::{Graphics, Palette16, Rgb15};
use rasterline::{Layer, agb::Frame};

use crate::console::{Bg0, MapRow, TILES, Tile};

mod art {
    include!(concat!(env!("OUT_DIR"), "/panel.rs"));
}

/// The screen's size in tiles.
pub const COLUMNS: usize = 30;
pub const ROWS: usize = 20;

pub const PALETTE_BANK: u8 = 15;

/// The entries of `gfx/panel/palette.png` that are drawn with.
#[derive(Clone, Copy)]
pub enum Ink {
    Night = 2,
    Navy,
    Blue,
    Azure,
    Steel,
    Silver,
    White,
    Bronze,
    Gold,
    Cream,
    Green,
    Red,
    Cyan,
    Teal,
}

impl Ink {
    /// A tile's row in this colour.
    pub const fn row(self) -> u32 {
        self as u32 * 0x1111_1111
    }
}

/// A map entry: one of the overlay's tiles, perhaps flipped.
#[derive(Clone, Copy)]
pub struct Cell(u16);

impl Cell {
    pub const fn tile(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn mirrored(self) -> Self {
        Self(self.0 ^ 1 << 10)
    }

    pub const fn upturned(self) -> Self {
        Self(self.0 ^ 1 << 11)
    }
}

pub struct Overlay {
    layer: Bg0,
    /// Added to a [`Cell`], this gives the hardware's map entry.
    entry_base: u16,
    tiles: Box<[Tile]>,
    map: Box<[MapRow]>,
    changed_tiles: Range<usize>,
    changed_rows: Range<usize>,
}

impl Overlay {
    /// An empty overlay. It loads its palette, so the screen must be blank.
    pub fn new(graphics: &Graphics) -> Self {
        graphics.set_background_palette(PALETTE_BANK, &Palette16::new(art::PALETTE.map(Rgb15)));
        let layer = Bg0::new();
        Self {
            entry_base: layer.first_tile() | u16::from(PALETTE_BANK) << 12,
            layer,
            tiles: vec![[0; 8]; TILES].into(),
            map: vec![MapRow([0; 32]); 32].into(),
            changed_tiles: 0..0,
            changed_rows: 0..0,
        }
    }

    /// Copies tiles of `gfx/panel/frame.png` to the start of the overlay's own.
    pub fn load_frame(&mut self, tiles: Range<usize>) {
        let count = tiles.len();
        self.tiles_mut(0..count).copy_from_slice(&art::FRAME.as_chunks().0[tiles]);
    }

    /// Tiles to draw on, which the next upload takes.
    pub fn tiles_mut(&mut self, tiles: Range<usize>) -> &mut [Tile] {
        widen(&mut self.changed_tiles, &tiles);
        &mut self.tiles[tiles]
    }

    /// Lays cells along a row of the map, from `column` on.
    pub fn lay(&mut self, row: usize, column: usize, cells: impl IntoIterator<Item = Cell>) {
        widen(&mut self.changed_rows, &(row..row + 1));
        let base = self.entry_base;
        for (entry, cell) in self.map[row].0[column..].iter_mut().zip(cells) {
            *entry = base + cell.0;
        }
    }

    /// Makes rows of the map transparent.
    pub fn erase(&mut self, rows: Range<usize>) {
        widen(&mut self.changed_rows, &rows);
        self.map[rows].fill(MapRow([0; 32]));
    }

    /// Moves the whole overlay up by `lines`.
    pub fn raise(&mut self, lines: i32) {
        self.layer.background.set_scroll_pos((0, lines));
    }

    /// Shows the overlay. It must be the frame's first background, so that it is BG0.
    pub fn show(&self, frame: &mut Frame) -> Layer {
        frame.background(&self.layer.background)
    }

    /// Copies what has changed to video memory. Call it in VBlank, after a commit.
    pub fn upload(&mut self) {
        let tiles = core::mem::take(&mut self.changed_tiles);
        if !tiles.is_empty() {
            self.layer.write_tiles(tiles.start, &self.tiles[tiles]);
        }
        let rows = core::mem::take(&mut self.changed_rows);
        if !rows.is_empty() {
            self.layer.write_map(rows.start, &self.map[rows]);
        }
    }
}

fn widen(range: &mut Range<usize>, more: &Range<usize>) {
    *range = if range.start == range.end {
        more.clone()
    } else {
        range.start.min(more.start)..range.end.max(more.end)
    };
}
