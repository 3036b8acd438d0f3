//! Reads a map from the Tiled editor.

mod layers;
mod objects;
mod tilesets;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use tiled::{LayerType, Orientation, PropertyValue, TileLayer};

pub use layers::Layers;
use objects::Object;
use tilesets::Cell;

use crate::module::{Asset, Declare};
use crate::{Error, Module, Result, file};

/// The longest side of a map, in cells.
const MAX_SIDE: usize = 4096;
/// The tile property that makes a cell block.
const BLOCKS: &str = "blocks";

/// An orthogonal Tiled map (TMX) with square cells of 8, 16 or 32 px.
///
/// In a [`Module`] it becomes a `rasterline::art::Level`: its blocking cells, their classes and its
/// objects. Its pictures come from [`layers`](Self::layers) or [`image`](Self::image).
#[derive(Clone, Debug)]
pub struct TiledMap {
    path: PathBuf,
    map: tiled::Map,
    /// Tile layers from the bottom up, with groups flattened.
    grids: Vec<Grid>,
    objects: Vec<Object>,
}

#[derive(Clone, Debug)]
struct Grid {
    name: String,
    visible: bool,
    cells: Vec<Option<Cell>>,
}

impl TiledMap {
    /// Reads a map, in CSV or base64 (plain, zlib, gzip or zstd), with its tilesets and templates.
    ///
    /// Cargo runs the build script again when any of those files changes.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        // The parser's errors do not say which file it was in.
        let opened = std::cell::RefCell::new(Vec::new());
        let loaded = tiled::Loader::with_reader(|path: &Path| {
            opened.borrow_mut().push(path.display().to_string());
            file::open(path)
        })
        .load_tmx_map(path);
        let map = loaded.map_err(|cause| match &opened.borrow()[..] {
            [_, others @ ..] if !others.is_empty() => {
                Error::new(path, format!("{cause} (here or in {})", others.join(", ")))
            }
            _ => Error::new(path, cause),
        })?;
        check_shape(&map).map_err(|cause| Error::new(path, cause))?;
        let mut read = Self {
            path: path.to_owned(),
            map: map.clone(),
            grids: Vec::new(),
            objects: Vec::new(),
        };
        map.layers().try_for_each(|layer| read.add_layer(layer, true, (0.0, 0.0)))?;
        Ok(read)
    }

    /// The width in cells.
    pub fn width(&self) -> usize {
        self.map.width as usize
    }

    /// The height in cells.
    pub fn height(&self) -> usize {
        self.map.height as usize
    }

    /// A cell's side in pixels.
    pub fn cell_size(&self) -> usize {
        self.map.tile_width as usize
    }

    /// Whether the cell has, on any layer, a tile whose `blocks` property is true.
    pub fn blocks(&self, x: usize, y: usize) -> bool {
        self.tiles_at(x, y).any(|tile| {
            tile.properties.iter().any(|(name, value)| {
                name.eq_ignore_ascii_case(BLOCKS)
                    && match value {
                        PropertyValue::BoolValue(blocks) => *blocks,
                        PropertyValue::IntValue(blocks) => *blocks != 0,
                        PropertyValue::StringValue(blocks) => blocks.eq_ignore_ascii_case("true"),
                        _ => false,
                    }
            })
        })
    }

    /// The class of the cell's topmost tile that has one, or else `""`.
    pub fn class(&self, x: usize, y: usize) -> String {
        let mut classes = self.tiles_at(x, y).map(|tile| tile.user_type.clone());
        classes.find(|class| !class.is_empty()).unwrap_or_default()
    }

    /// The cell's tiles from the top down, hidden layers included.
    fn tiles_at(&self, x: usize, y: usize) -> impl Iterator<Item = tiled::Tile<'_>> {
        (self.grids.iter().rev())
            .filter(move |_| x < self.width() && y < self.height())
            .filter_map(move |grid| grid.cells[y * self.width() + x])
            .filter_map(|cell| self.map.tilesets()[cell.tileset].get_tile(cell.id))
    }

    fn add_layer(&mut self, layer: tiled::Layer, visible: bool, offset: (f32, f32)) -> Result {
        let visible = visible && layer.visible;
        let offset = (offset.0 + layer.offset_x, offset.1 + layer.offset_y);
        match layer.layer_type() {
            LayerType::Tiles(tiles) => {
                let cells = if offset == (0.0, 0.0) {
                    self.cells(&tiles)
                } else {
                    Err(format!("it is offset by {offset:?} px; only (0, 0) can be shown"))
                };
                let name = layer.name.clone();
                let cells = cells
                    .map_err(|why| Error::new(&self.path, format!("layer {name:?}: {why}")))?;
                self.grids.push(Grid { name, visible, cells });
            }
            LayerType::Objects(objects) => {
                self.objects.extend(objects.objects().map(|object| Object::new(&object, offset)));
            }
            LayerType::Group(group) => {
                group.layers().try_for_each(|layer| self.add_layer(layer, visible, offset))?;
            }
            LayerType::Image(_) => {}
        }
        Ok(())
    }

    fn cells(&self, layer: &TileLayer) -> std::result::Result<Vec<Option<Cell>>, String> {
        let (width, height) = (self.width(), self.height());
        // The parser does not count a layer's cells, and panics when asked for a missing one.
        let last = || layer.get_tile(width as i32 - 1, height as i32 - 1).is_some();
        if (layer.width(), layer.height()) != (Some(self.map.width), Some(self.map.height))
            || catch_unwind(AssertUnwindSafe(last)).is_err()
        {
            return Err(format!("it does not have the map's {width}x{height} cells"));
        }
        (0..width * height)
            .map(|n| {
                let (x, y) = (n % width, n / width);
                let cell = layer.get_tile(x as i32, y as i32).map(|tile| Cell::new(&tile));
                cell.transpose().map_err(|cause| format!("at cell ({x}, {y}): {cause}"))
            })
            .collect()
    }
}

fn check_shape(map: &tiled::Map) -> std::result::Result<(), String> {
    let cell = (map.tile_width, map.tile_height);
    let sides = [map.width, map.height];
    Err(if map.orientation != Orientation::Orthogonal {
        format!("is {}; only orthogonal maps can be shown", map.orientation)
    } else if map.infinite() {
        "is infinite; clear that box in Map Properties".to_owned()
    } else if !matches!(cell, (8, 8) | (16, 16) | (32, 32)) {
        format!("has cells of {}x{} px; they must be 8x8, 16x16 or 32x32", cell.0, cell.1)
    } else if sides.iter().any(|&side| !(1..=MAX_SIDE).contains(&(side as usize))) {
        format!("is {}x{} cells; a side must be 1 to {MAX_SIDE}", map.width, map.height)
    } else {
        return Ok(());
    })
}

impl Asset for TiledMap {}

impl Declare for TiledMap {
    fn declare(&self, _: &mut Module) -> (String, String) {
        let mut terrains = Vec::new();
        let cells: Vec<usize> = (0..self.width() * self.height())
            .map(|n| (n % self.width(), n / self.width()))
            .map(|(x, y)| {
                let terrain = (self.class(x, y), self.blocks(x, y));
                terrains.iter().position(|known| *known == terrain).unwrap_or_else(|| {
                    terrains.push(terrain);
                    terrains.len() - 1
                })
            })
            .collect();
        let objects: Vec<_> = self.objects.iter().map(Object::expression).collect();
        let kind = "::rasterline::art::Level";
        let value = format!(
            "{kind}::new({}, {}, &{cells:?}, &{terrains:?}, &[{}])",
            self.cell_size(),
            self.width(),
            objects.join(",\n")
        );
        (kind.into(), value)
    }
}
