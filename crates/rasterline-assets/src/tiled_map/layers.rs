//! Turns a map's visible tile layers into pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::tilesets::Tilesets;
use super::{Grid, TiledMap};
use crate::image::MAX_SIDE;
use crate::module::{Asset, Declare, array};
use crate::tiles::{Kind, TILE};
use crate::{Error, Image, Module, Result, Tiles};

/// A map's visible tile layers in 16 colours, bottom first. They share tiles and a palette.
///
/// In a [`Module`] it becomes an array of `rasterline::art::Layer`.
#[derive(Clone, Debug)]
pub struct Layers {
    tiles: Tiles,
    cell_size: usize,
    width: usize,
    /// The map entries of each distinct cell, row by row.
    blocks: Vec<u16>,
    layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
struct Layer {
    name: String,
    /// Each cell's number among the distinct ones.
    cells: Vec<u16>,
}

impl TiledMap {
    /// Converts the visible tile layers, for streaming. Their colours go in the palette's `banks`.
    pub fn layers(&self, banks: Range<usize>) -> Result<Layers> {
        let (strip, layers) = self.distinct_cells()?;
        let (tiles, blocks) = Tiles::cut(&strip, Kind::Plain16, banks)?;
        Ok(Layers { tiles, cell_size: self.cell_size(), width: self.width(), blocks, layers })
    }

    /// Paints the visible tile layers over each other, as one image for [`Picture`](crate::Picture).
    pub fn image(&self) -> Result<Image> {
        let side = self.cell_size();
        let (width, height) = (self.width() * side, self.height() * side);
        if width.max(height) > MAX_SIDE {
            let cause =
                format!("is {width}x{height} px; one image's limit is {MAX_SIDE} px a side");
            return Err(Error::new(&self.path, cause));
        }
        let (strip, layers) = self.distinct_cells()?;
        Ok(strip.redraw(width, height, |x, y| {
            let cell = y / side * self.width() + x / side;
            let ink = |layer: &Layer| {
                strip.ink(x % side, usize::from(layer.cells[cell]) * side + y % side)
            };
            layers.iter().rev().find_map(ink)
        }))
    }

    /// Every cell in use, one below the other after an empty one, and the layers that number them.
    fn distinct_cells(&self) -> Result<(Image, Vec<Layer>)> {
        let visible: Vec<&Grid> = self.grids.iter().filter(|grid| grid.visible).collect();
        if visible.is_empty() {
            return Err(Error::new(&self.path, "has no visible tile layer"));
        }
        let used: BTreeSet<_> =
            visible.iter().flat_map(|grid| grid.cells.iter().flatten()).collect();
        if used.len() > u16::MAX.into() {
            let cause = format!("has {} distinct cells; the limit is {}", used.len(), u16::MAX);
            return Err(Error::new(&self.path, cause));
        }
        let mut strip = Image::blank(&self.path, self.cell_size(), self.cell_size());
        let mut tilesets = Tilesets::new(&self.map);
        for &&cell in &used {
            strip.append(&tilesets.image(cell)?);
        }
        let numbers: BTreeMap<_, u16> = used.into_iter().zip(1..=u16::MAX).collect();
        let layers = visible.iter().map(|grid| Layer {
            name: grid.name.clone(),
            cells: grid.cells.iter().map(|cell| cell.map_or(0, |cell| numbers[&cell])).collect(),
        });
        Ok((strip, layers.collect()))
    }
}

impl Layers {
    /// The distinct tiles and their palette.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// The layers' names, bottom first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().map(|layer| layer.name.as_str())
    }

    /// A layer's map entry at (`x`, `y`) in 8 px tiles, in the form of [`Picture::map`]; `None`
    /// outside.
    ///
    /// [`Picture::map`]: crate::Picture::map
    pub fn entry(&self, layer: usize, x: usize, y: usize) -> Option<u16> {
        let side = self.cell_size / TILE;
        let row = self.layers.get(layer)?.cells.chunks(self.width).nth(y / side)?;
        Some(self.blocks[(usize::from(*row.get(x / side)?) * side + y % side) * side + x % side])
    }
}

impl Asset for Layers {}

impl Declare for Layers {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let kind = "::rasterline::art::Layer";
        let tiles = self.tiles.arguments(module);
        let blocks = module.entries(&self.blocks);
        let blocks = module.shared("&[::rasterline::art::Entry]", blocks);
        let Self { cell_size, width, .. } = self;
        let layers = self.layers.iter().map(|Layer { name, cells }| {
            let cells = module.halfwords(cells);
            format!("{kind}::new({name:?}, {tiles}, {cell_size}, {blocks}, {width}, &{cells})")
        });
        array(kind, layers)
    }
}
