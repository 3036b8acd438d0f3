//! Turns a map's visible tile layers into one affine background of any size.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use super::{TiledMap, strip::Strip};
use crate::module::{Asset, Declare};
use crate::tiles::{Kind, TILE};
use crate::{Error, Image, Module, Result, Tiles};

/// The most distinct blocks of 16 px. Each takes four bytes of the console's heap.
const MAX_BLOCKS: usize = 8192;

/// A map's visible tile layers, painted over each other, for streaming through an affine background.
///
/// In a [`Module`] it becomes a `rasterline::art::AffineMap`.
///
/// ```
/// let garden = rasterline_assets::TiledMap::open("gfx/garden.tmx")?.affine(0..128)?;
/// assert!(garden.tile(0, 0).is_some_and(|tile| usize::from(tile) <= garden.tiles().count()));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AffineMap {
    tiles: Tiles,
    /// The four tiles of each distinct block of 16 px, row by row.
    blocks: Vec<[u8; 4]>,
    /// In blocks.
    width: usize,
    cells: Vec<u16>,
}

impl TiledMap {
    /// Converts the visible tile layers for a streamed affine background, in 256 colours taken from
    /// the palette's `entries`.
    ///
    /// Each side must be a multiple of 16 px. The whole map may have 255 distinct tiles, where a
    /// flipped one counts anew, in 8,192 distinct blocks of 16 px.
    pub fn affine(&self, entries: Range<usize>) -> Result<AffineMap> {
        let side = self.cell_size();
        let (width, height) = (self.width() * side, self.height() * side);
        if !(width.is_multiple_of(2 * TILE) && height.is_multiple_of(2 * TILE)) {
            let cause =
                format!("is {width}x{height} px; a streamed map's sides must be multiples of 16");
            return Err(Error::new(&self.path, cause));
        }

        // A pile is the cells that the layers have at one place. Each distinct pile is painted once,
        // into a picture one cell wide that starts with an empty cell.
        let Strip { image: strip, layers, animated, .. } = Strip::new(self)?;
        if !animated.is_empty() {
            let cause = "an affine map shows only the first frame of its animated tiles";
            Error::new(&self.path, cause).warn();
        }
        let pile = |cell: usize| Vec::from_iter(layers.iter().rev().map(|layer| layer.cells[cell]));
        let (piles, pile_of) = number((0..self.width() * self.height()).map(pile));
        let mut painted = Image::blank(&self.path, side, side);
        for pile in &piles {
            // The pile starts as a crop of its top cell, so that an error names that cell's file.
            let row = |cell: &u16| usize::from(*cell) * side;
            let top = pile.iter().find(|&&cell| cell != 0).map_or(0, row);
            let mut image = strip.crop(0, top, side, side)?;
            image.repaint(|_, x, y| pile.iter().find_map(|cell| strip.ink(x, row(cell) + y)));
            painted.append(&image);
        }
        let (tiles, numbers) = Tiles::cut(&painted, Kind::Affine, entries)?;

        let across = side / TILE;
        let tile = |x: usize, y: usize| {
            let pile = 1 + pile_of[y / across * self.width() + x / across];
            numbers[(pile * across + y % across) * across + x % across] as u8
        };
        let (width, height) = (width / (2 * TILE), height / (2 * TILE));
        let block =
            |n: usize| std::array::from_fn(|i| tile(n % width * 2 + i % 2, n / width * 2 + i / 2));
        let (blocks, cells) = number((0..width * height).map(block));
        if blocks.len() > MAX_BLOCKS {
            let count = blocks.len();
            let cause = format!("has {count} distinct blocks of 16 px; the limit is {MAX_BLOCKS}");
            return Err(Error::new(&self.path, cause));
        }
        Ok(AffineMap { tiles, blocks, width, cells: cells.into_iter().map(|n| n as u16).collect() })
    }
}

/// The distinct values as they first come, and each value's number among them.
fn number<T: Clone + Eq + Hash>(values: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let (mut distinct, mut known) = (Vec::new(), HashMap::new());
    let number = |value: T| {
        *known.entry(value).or_insert_with_key(|value| {
            distinct.push(value.clone());
            distinct.len() - 1
        })
    };
    let numbers = values.map(number).collect();
    (distinct, numbers)
}

impl AffineMap {
    /// The distinct tiles and their palette.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// The number of the tile at (`x`, `y`) in 8 px tiles; `None` outside.
    pub fn tile(&self, x: usize, y: usize) -> Option<u8> {
        let block = *self.cells.chunks(self.width).nth(y / 2)?.get(x / 2)?;
        Some(self.blocks[usize::from(block)][y % 2 * 2 + x % 2])
    }
}

impl Asset for AffineMap {}

impl Declare for AffineMap {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let kind = "::rasterline::art::AffineMap";
        let tiles = self.tiles.arguments(module);
        let (blocks, cells) =
            (module.data(self.blocks.as_flattened()), module.halfwords(&self.cells));
        let value =
            format!("{kind}::new({tiles}, {blocks}.as_chunks().0, {}, &{cells})", self.width);
        (kind.into(), value)
    }
}
