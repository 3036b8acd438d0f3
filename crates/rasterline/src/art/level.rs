//! What a Tiled map becomes: layers to draw, and a level to walk in.

use super::{Entry, Palette, Tiles};

/// One tile layer or image layer of a map, in cells of 8, 16 or 32 px. Reading it takes no division.
#[derive(Clone, Copy, Debug)]
pub struct MapLayer {
    name: &'static str,
    tiles: Tiles,
    palette: Palette,
    /// A cell's side is `1 << shift` tiles.
    shift: u32,
    blocks: &'static [Entry],
    width: usize,
    height: usize,
    cells: &'static [u16],
}

impl MapLayer {
    /// For generated code. `blocks` has the entries of each distinct cell, which `cells` numbers.
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        tiles: Tiles,
        palette: Palette,
        cell_size: usize,
        blocks: &'static [Entry],
        width: usize,
        cells: &'static [u16],
    ) -> Self {
        let shift = (cell_size / 8).ilog2();
        Self { name, tiles, palette, shift, blocks, width, height: cells.len() / width, cells }
    }

    /// The name that it has in Tiled.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The tiles, which the map's layers share.
    pub const fn tiles(&self) -> Tiles {
        self.tiles
    }

    /// The palette, which the map's layers share.
    pub const fn palette(&self) -> Palette {
        self.palette
    }

    /// A cell's side in pixels.
    pub const fn cell_size(&self) -> usize {
        8 << self.shift
    }

    /// The width in cells.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The height in cells.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// The entries of the cell at (`x`, `y`), row by row; blank ones outside the map.
    #[inline]
    pub fn cell(&self, x: usize, y: usize) -> &'static [Entry] {
        let count = 1 << (2 * self.shift);
        &self.blocks[self.block(x, y) * count..][..count]
    }

    /// The entry at (`x`, `y`) in 8 px tiles; blank outside the map.
    #[inline]
    pub const fn entry(&self, x: usize, y: usize) -> Entry {
        let (shift, mask) = (self.shift, (1 << self.shift) - 1);
        let row = self.block(x >> shift, y >> shift) << shift | y & mask;
        self.blocks[row << shift | x & mask]
    }

    #[inline]
    const fn block(&self, x: usize, y: usize) -> usize {
        if x < self.width && y < self.height { self.cells[y * self.width + x] as usize } else { 0 }
    }
}

/// A map's rules: which cells block, what class each is, and the objects placed on it.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    cell_size: usize,
    width: usize,
    height: usize,
    cells: &'static [u16],
    terrains: &'static [(&'static str, bool)],
    objects: &'static [MapObject],
}

impl Level {
    /// For generated code. `cells` numbers the `terrains`, each a class and whether it blocks.
    #[doc(hidden)]
    pub const fn new(
        cell_size: usize,
        width: usize,
        cells: &'static [u16],
        terrains: &'static [(&'static str, bool)],
        objects: &'static [MapObject],
    ) -> Self {
        Self { cell_size, width, height: cells.len() / width, cells, terrains, objects }
    }

    /// A cell's side in pixels.
    pub const fn cell_size(&self) -> usize {
        self.cell_size
    }

    /// The width in cells.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The height in cells.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// Whether the cell has a tile whose `blocks` property is true, or lies outside the map.
    pub const fn blocks(&self, x: usize, y: usize) -> bool {
        self.terrain(x, y).1
    }

    /// The class of the cell's topmost tile that has one, or else `""`.
    pub const fn class(&self, x: usize, y: usize) -> &'static str {
        self.terrain(x, y).0
    }

    /// The objects of every object layer, in the file's order.
    pub const fn objects(&self) -> &'static [MapObject] {
        self.objects
    }

    /// The first object of that name.
    pub fn object(&self, name: &str) -> Option<&'static MapObject> {
        self.objects.iter().find(|object| object.name == name)
    }

    const fn terrain(&self, x: usize, y: usize) -> (&'static str, bool) {
        if x >= self.width || y >= self.height {
            return ("", true);
        }
        self.terrains[self.cells[y * self.width + x] as usize]
    }
}

/// Something placed on a map's object layer, such as a start, a gate or a character.
#[derive(Clone, Copy, Debug)]
pub struct MapObject {
    id: u32,
    name: &'static str,
    class: &'static str,
    position: (i32, i32),
    size: (i32, i32),
    points: &'static [(i32, i32)],
    properties: &'static [(&'static str, &'static str)],
    tile: Option<ObjectTile>,
    text: Option<&'static str>,
}

/// The tile that a [`MapObject`] shows in Tiled. It is in no layer: the game shows a sprite for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectTile {
    /// The name of its tileset.
    pub tileset: &'static str,
    /// Its number in that tileset, which is also its frame if the sheet is cut into sprites.
    pub id: u32,
    /// Whether it is mirrored left to right.
    pub hflip: bool,
    /// Whether it is upside down.
    pub vflip: bool,
}

impl MapObject {
    /// For generated code.
    #[doc(hidden)]
    #[expect(clippy::too_many_arguments, reason = "only generated code calls it")]
    pub const fn new(
        id: u32,
        name: &'static str,
        class: &'static str,
        position: (i32, i32),
        size: (i32, i32),
        points: &'static [(i32, i32)],
        properties: &'static [(&'static str, &'static str)],
        tile: Option<ObjectTile>,
        text: Option<&'static str>,
    ) -> Self {
        Self { id, name, class, position, size, points, properties, tile, text }
    }

    /// The number by which another object's property refers to it.
    pub const fn id(&self) -> u32 {
        self.id
    }

    /// Its name, or `""`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its class, or `""`.
    pub const fn class(&self) -> &'static str {
        self.class
    }

    /// Its top left corner, in pixels from the map's.
    pub const fn position(&self) -> (i32, i32) {
        self.position
    }

    /// Its width and height in pixels; zero for a point or a line.
    pub const fn size(&self) -> (i32, i32) {
        self.size
    }

    /// The corners of a polyline or polygon, in pixels from the map's top left corner.
    pub const fn points(&self) -> &'static [(i32, i32)] {
        self.points
    }

    /// The tile of a tile object.
    pub const fn tile(&self) -> Option<ObjectTile> {
        self.tile
    }

    /// The words of a text object.
    pub const fn text(&self) -> Option<&'static str> {
        self.text
    }

    /// A custom property as text, such as `"true"` or `"12"`; `""` if it is unset. The members of a
    /// class have names like `"stats.speed"`, and the items of a list like `"drops.0"`.
    pub fn property(&self, name: &str) -> Option<&'static str> {
        self.properties.iter().find(|property| property.0 == name).map(|property| property.1)
    }
}
