//! Finds a cell's pixels in its tileset.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::PathBuf;

use crate::{Error, Image, Result};

/// A tile of a tileset, as a layer places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub tileset: usize,
    pub id: u32,
    horizontal: bool,
    vertical: bool,
    diagonal: bool,
}

impl Cell {
    pub fn new(tile: &tiled::LayerTile) -> std::result::Result<Self, String> {
        if tile.get_tile().is_none() {
            let tiled::Tileset { name, tilecount, .. } = tile.get_tileset();
            return Err(format!("tileset {name:?} has no tile {}; it has {tilecount}", tile.id()));
        }
        Ok(Self {
            tileset: tile.tileset_index(),
            id: tile.id(),
            horizontal: tile.flip_h,
            vertical: tile.flip_v,
            diagonal: tile.flip_d,
        })
    }
}

/// A map's tilesets, each picture read once.
pub(super) struct Tilesets<'a> {
    map: &'a tiled::Map,
    /// By file and transparent colour.
    images: BTreeMap<(PathBuf, Option<[u8; 3]>), Image>,
}

impl<'a> Tilesets<'a> {
    pub fn new(map: &'a tiled::Map) -> Self {
        Self { map, images: BTreeMap::new() }
    }

    /// The cell as it is shown, flips applied.
    pub fn image(&mut self, cell: Cell) -> Result<Image> {
        let tileset = &self.map.tilesets()[cell.tileset];
        let side = self.map.tile_width as usize;
        let refuse = |cause: String| {
            Error::new(&tileset.source, format!("tileset {:?}: {cause}", tileset.name))
        };
        let (source, [x, y, width, height]) = locate(tileset, cell.id)
            .ok_or_else(|| refuse(format!("tile {} has no picture", cell.id)))?;
        if (width, height) != (side, side) {
            let id = cell.id;
            return Err(refuse(format!(
                "tile {id} is {width}x{height} px; cells are {side}x{side}"
            )));
        }
        let key = source.transparent_colour.map(|key| [key.red, key.green, key.blue]);
        let sheet = match self.images.entry((source.source.clone(), key)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Image::open_in_tiled(
                &source.source,
                key.map_or(crate::Key::None, crate::Key::Colour),
            )?),
        };
        let mut image = sheet.crop(x, y, side, side)?;
        image.repaint(|tile, x, y| {
            // Tiled swaps the axes first and mirrors afterwards; this undoes them in turn.
            let x = if cell.horizontal { side - 1 - x } else { x };
            let y = if cell.vertical { side - 1 - y } else { y };
            if cell.diagonal { tile.ink(y, x) } else { tile.ink(x, y) }
        });
        Ok(image)
    }
}

/// The picture that holds a tile, and the tile's x, y, width and height there.
fn locate(tileset: &tiled::Tileset, id: u32) -> Option<(tiled::Image, [usize; 4])> {
    if let Some(sheet) = &tileset.image {
        let [width, height, margin, spacing] =
            [tileset.tile_width, tileset.tile_height, tileset.margin, tileset.spacing]
                .map(|length| length as usize);
        let column = id.checked_rem(tileset.columns)? as usize;
        let row = (id / tileset.columns) as usize;
        let (x, y) = (margin + column * (width + spacing), margin + row * (height + spacing));
        return Some((sheet.clone(), [x, y, width, height]));
    }
    let tile = tileset.get_tile(id)?;
    let image = tile.image.clone()?;
    let whole = [0, 0, image.width, image.height];
    let part = tile.image_rect.as_ref().map_or(whole, |r| [r.x, r.y, r.width, r.height]);
    Some((image, part.map(|length| length as usize)))
}
