//! Reads a map from the Tiled editor.

mod layers;
mod objects;
mod parse;
mod tilesets;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use tiled::{LayerType, PropertyValue, TileLayer};

pub use layers::Layers;
use objects::Object;
use tilesets::Cell;

use crate::module::{Asset, Declare};
use crate::{Error, Module, Result};

/// The tile property that makes a cell block.
const BLOCKS: &str = "blocks";

/// An orthogonal Tiled map (TMX) with square cells of 8, 16 or 32 px.
///
/// In a [`Module`] it becomes a `rasterline::art::Level`: its blocking cells, their classes and its
/// objects. Its pictures come from [`layers`](Self::layers) or [`image`](Self::image).
///
/// ```
/// let map = rasterline_assets::TiledMap::open("gfx/garden.tmx")?;
/// assert!(map.blocks(0, 0));
/// assert_eq!(map.class(1, 1), "grass");
/// assert!(map.layers(0..1)?.names().eq(["ground", "walls"]));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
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
        let map = parse::map(path)?;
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

impl Asset for TiledMap {}

impl Declare for TiledMap {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let mut terrains = Vec::new();
        let cells: Vec<u16> = (0..self.width() * self.height())
            .map(|n| (n % self.width(), n / self.width()))
            .map(|(x, y)| {
                let terrain = (self.class(x, y), self.blocks(x, y));
                terrains.iter().position(|known| *known == terrain).unwrap_or_else(|| {
                    terrains.push(terrain);
                    terrains.len() - 1
                }) as u16
            })
            .collect();
        let objects: Vec<_> = self.objects.iter().map(Object::expression).collect();
        let kind = "::rasterline::art::Level";
        let value = format!(
            "{kind}::new({}, {}, &{}, &{terrains:?}, &[{}])",
            self.cell_size(),
            self.width(),
            module.halfwords(&cells),
            objects.join(",\n")
        );
        (kind.into(), value)
    }
}
