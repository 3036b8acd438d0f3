//! Turns a map's visible layers into pictures.

use std::ops::Range;

use super::TiledMap;
use super::strip::{NumberedLayer, Strip};
use crate::image::MAX_PIXELS;
use crate::module::{Asset, Declare, array};
use crate::tiles::{Kind, TILE};
use crate::{Error, Image, Module, Result, Tiles};

/// A map's visible tile layers and image layers, bottom first. They share tiles and a palette.
///
/// In a [`Module`] it becomes an array of `rasterline::art::MapLayer`.
#[derive(Clone, Debug)]
pub struct MapLayers {
    tiles: Tiles,
    cell_size: usize,
    width: usize,
    /// The map entries of each distinct cell, row by row.
    blocks: Vec<u16>,
    layers: Vec<NumberedLayer>,
}

impl TiledMap {
    /// Converts the visible layers in 16 colours, for streaming. Their colours go in the palette's
    /// `banks`.
    ///
    /// Animated tiles keep their frames, for `rasterline::agb::LoadedTiles::animate`. All the
    /// frames of an 8x8 px tile share one bank.
    pub fn layers(&self, banks: Range<usize>) -> Result<MapLayers> {
        self.convert(Kind::Plain16, banks)
    }

    /// As [`layers`](Self::layers), in 256 colours taken from the palette's `entries`.
    pub fn layers256(&self, entries: Range<usize>) -> Result<MapLayers> {
        self.convert(Kind::Plain256, entries)
    }

    /// Paints the visible layers over each other, as one image for [`Picture`](crate::Picture).
    pub fn image(&self) -> Result<Image> {
        let side = self.cell_size();
        let (width, height) = (self.width() * side, self.height() * side);
        if width * height > MAX_PIXELS {
            let cause = format!(
                "is {width}x{height} px, which is {} px; one image's limit is {MAX_PIXELS} px in all",
                width * height
            );
            return Err(Error::new(&self.path, cause + ": stream it with `layers` or `affine`"));
        }
        let Strip { image: strip, layers, animated, .. } = Strip::new(self)?;
        if !animated.is_empty() {
            let cause = "one image shows only the first frame of its animated tiles";
            Error::new(&self.path, format!("{cause}; `layers` keeps them all")).warn();
        }
        Ok(strip.redraw(width, height, |x, y| {
            let cell = y / side * self.width() + x / side;
            let top = |layer: &NumberedLayer| usize::from(layer.cells[cell]) * side;
            layers.iter().rev().find_map(|layer| strip.ink(x % side, top(layer) + y % side))
        }))
    }

    fn convert(&self, kind: Kind, colours: Range<usize>) -> Result<MapLayers> {
        let mut strip = Strip::new(self)?;
        let (image, reels) = strip.with_frames()?;
        let (tiles, blocks) = match Tiles::cut_animated(&image, kind, colours.clone(), &reels) {
            Ok(cut) => cut,
            Err(cause) if reels.is_empty() => return Err(cause),
            Err(cause) => {
                // Blame the animations only if the map fits without them.
                Tiles::cut(&strip.image, kind, colours)?;
                let cause = format!(
                    "it fits only without its animated tiles, whose frames each count, and in 16 \
                     colours share one bank: {cause}"
                );
                return Err(Error::new(&self.path, cause));
            }
        };
        let (cell_size, width, layers) = (self.cell_size, self.width, strip.layers);
        Ok(MapLayers { tiles, cell_size, width, blocks, layers })
    }
}

impl MapLayers {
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

impl Asset for MapLayers {}

impl Declare for MapLayers {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let kind = "::rasterline::art::MapLayer";
        let tiles = self.tiles.arguments(module);
        let blocks = module.entries(&self.blocks);
        let blocks = module.shared("&[::rasterline::art::Entry]", blocks);
        let Self { cell_size, width, .. } = self;
        let layers = self.layers.iter().map(|NumberedLayer { name, cells }| {
            let cells = module.halfwords(cells);
            format!("{kind}::new({name:?}, {tiles}, {cell_size}, {blocks}, {width}, &{cells})")
        });
        array(kind, layers)
    }
}
