//! Finds the pixels of a map's cells and image layers.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
use std::path::PathBuf;

use super::node::Node;
use super::properties;
use super::tilesets::{Cell, Tileset};
use crate::{Image, Key, Result};

/// A picture's file, and the colour that Tiled is told is transparent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Source {
    path: PathBuf,
    key: Key,
}

/// The pictures that have been read, each once for each tint.
#[derive(Default)]
pub(super) struct Pictures {
    images: BTreeMap<(Source, [u8; 3]), Image>,
    /// The names of the tilesets that have been compared with their sheets.
    compared: BTreeSet<String>,
}

impl Source {
    /// The picture of a tileset, a tile or an image layer, if it has one.
    pub fn of(owner: &Node) -> Result<Option<Self>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        if image.child("data").is_some() {
            return Err(owner.error("its picture is embedded; save that as a PNG, and choose it"));
        }
        let key = image.get("trans").and_then(properties::colour);
        let key = key.map_or(Key::None, |[_, colour @ ..]| Key::Colour(colour));
        Ok(image.file("source").map(|path| Self { path, key }))
    }
}

impl Pictures {
    pub fn open(&mut self, source: &Source, tint: [u8; 3]) -> Result<&Image> {
        Ok(match self.images.entry((source.clone(), tint)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Image::open_in_tiled(&source.path, source.key, tint)?),
        })
    }

    /// The cell as it is shown, with its flips and its layer's tint.
    pub fn cell(
        &mut self,
        tileset: &Tileset,
        cell: Cell,
        side: usize,
        tint: [u8; 3],
    ) -> Result<Image> {
        let (picture, [x, y, width, height]) = self.locate(tileset, cell.id, tint)?;
        if tileset.offset != (0, 0) {
            return Err(tileset.error(format!(
                "it has a drawing offset of {:?} px, and a background's tiles lie on its grid; set \
                 the offset to 0 in Tileset Properties, and scroll the layer in the game",
                tileset.offset
            )));
        }
        if (width, height) != (side, side) {
            return Err(tileset.error(format!(
                "tile {} is {width}x{height} px; cells are {side}x{side}: make the tileset again \
                 with tiles of that size, or place this one as an object",
                cell.id
            )));
        }
        let mut image = picture.crop(x, y, side, side)?;
        image.repaint(|tile, x, y| {
            // Tiled swaps the axes first and mirrors afterwards; this undoes them in turn.
            let x = if cell.horizontal { side - 1 - x } else { x };
            let y = if cell.vertical { side - 1 - y } else { y };
            if cell.diagonal { tile.ink(y, x) } else { tile.ink(x, y) }
        });
        Ok(image)
    }

    /// The picture that holds a tile, and the tile's x, y, width and height there.
    pub fn locate(
        &mut self,
        tileset: &Tileset,
        id: u32,
        tint: [u8; 3],
    ) -> Result<(&Image, [usize; 4])> {
        let Some(sheet) = &tileset.sheet else {
            let own = tileset.tiles.get(&id).and_then(|tile| tile.picture.as_ref());
            let (source, part) =
                own.ok_or_else(|| tileset.error(format!("tile {id} has no picture")))?;
            let picture = self.open(source, tint)?;
            let whole = [0, 0, picture.width(), picture.height()];
            return Ok((picture, if part[2..].contains(&0) { whole } else { *part }));
        };
        // Tiled numbers the tiles by the sheet as it is now, whatever the tileset says.
        let is_new = self.compared.insert(tileset.name.clone());
        let sheet = self.open(sheet, tint)?;
        let (columns, rows) = tileset.grid(sheet.width(), sheet.height());
        let name = sheet.path.display();
        if id as usize >= columns * rows {
            let cause = format!("has no tile {id}; {name} holds {}", columns * rows);
            return Err(tileset.error(cause + ": erase it from the map, or restore the picture"));
        }
        if let Some(saved) =
            tileset.columns.filter(|&saved| is_new && saved != columns && saved != 0)
        {
            let cause = format!(
                "{name} has {columns} columns, and had {saved} when the tileset was saved, so its \
                 tiles have moved; open the map in Tiled, let it adjust them, and save"
            );
            tileset.error(cause).warn();
        }
        let (width, height) = tileset.tile_size;
        let place = |count: usize, size: usize| tileset.margin + count * (size + tileset.spacing);
        let (x, y) = (place(id as usize % columns, width), place(id as usize / columns, height));
        Ok((sheet, [x, y, width, height]))
    }
}
