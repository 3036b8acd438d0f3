//! Reads a map from the Tiled editor.

mod affine;
mod data;
mod json;
mod layers;
mod node;
mod objects;
mod parse;
mod pictures;
mod properties;
mod strip;
mod style;
mod tilesets;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use affine::AffineMap;
pub use layers::MapLayers;
use objects::Object;
use pictures::Source;
use style::Style;
use tilesets::{Cell, Tile, Tileset};

use crate::module::{Asset, Declare};
use crate::{Module, Result};

/// An orthogonal Tiled map, in XML or JSON, with square cells of 8, 16 or 32 px.
///
/// In a [`Module`] it becomes a `rasterline::art::Level`: its blocking cells, their classes and its
/// objects. Its pictures come from [`layers`](Self::layers), [`affine`](Self::affine) or
/// [`image`](Self::image).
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
    width: usize,
    height: usize,
    cell_size: usize,
    tilesets: Vec<Tileset>,
    /// Tile and image layers from the bottom up, with groups flattened.
    grids: Vec<Grid>,
    objects: Vec<Object>,
}

/// A tile layer or an image layer.
#[derive(Clone, Debug)]
struct Grid {
    name: String,
    style: Style,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    /// Row by row.
    Cells(Vec<Option<Cell>>),
    Picture(Backdrop),
}

/// An image layer.
#[derive(Clone, Debug)]
struct Backdrop {
    source: Source,
    /// In pixels from the map's top left corner.
    corner: [i64; 2],
    /// Across, and down.
    repeats: [bool; 2],
}

impl TiledMap {
    /// Reads a map in any layer format, with its tilesets and templates.
    ///
    /// An infinite map is cropped to its tiles and pictures, and its cells and objects are counted
    /// from the top left of those. Whatever is not read, and might matter to the game, gives a
    /// warning. What would change the picture, such as a layer's opacity, is refused when the layers
    /// are converted. Cargo runs the build script again when any of the files changes.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        parse::map(path.as_ref())
    }

    /// The width in cells.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in cells.
    pub fn height(&self) -> usize {
        self.height
    }

    /// A cell's side in pixels.
    pub fn cell_size(&self) -> usize {
        self.cell_size
    }

    /// Whether the cell has, on any layer, a tile whose `blocks` property is true or a number other
    /// than 0, whatever the property's type.
    pub fn blocks(&self, x: usize, y: usize) -> bool {
        self.terrain(x, y).1
    }

    /// The class of the cell's topmost tile that has one, or else `""`.
    pub fn class(&self, x: usize, y: usize) -> String {
        self.terrain(x, y).0.to_owned()
    }

    /// The cell's class and whether it blocks, hidden layers included.
    fn terrain(&self, x: usize, y: usize) -> (&str, bool) {
        let mut terrain = ("", false);
        for grid in &self.grids {
            if let (Content::Cells(cells), true) =
                (&grid.content, x < self.width && y < self.height)
                && let Some(tile) = cells[y * self.width + x].and_then(|cell| self.tile(cell))
            {
                let class = if tile.class.is_empty() { terrain.0 } else { &tile.class };
                terrain = (class, terrain.1 || tile.blocks);
            }
        }
        terrain
    }

    /// What its tileset says of a cell's tile, if anything.
    fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tilesets[cell.tileset].tiles.get(&cell.id)
    }
}

impl Asset for TiledMap {}

impl Declare for TiledMap {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let (mut terrains, mut numbers) = (Vec::new(), BTreeMap::new());
        let cells: Vec<u16> = (0..self.width * self.height)
            .map(|n| {
                let terrain = self.terrain(n % self.width, n / self.width);
                *numbers.entry(terrain).or_insert_with(|| {
                    terrains.push(terrain);
                    (terrains.len() - 1) as u16
                })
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
