//! Tilesets, and the cells that name their tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::PathBuf;

use super::node::Node;
use super::pictures::{Pictures, Source};
use super::properties::{self, Properties};
use super::style::WHITE;
use crate::{Error, Result};

/// The tile property that makes a cell block.
const BLOCKS: &str = "blocks";
/// The bits of a tile's number that are not flips. The last of those is for hexagonal maps.
const GID: u32 = u32::MAX >> 4;

/// A tile of a tileset, as a layer or an object places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub tileset: usize,
    pub id: u32,
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Tileset {
    path: PathBuf,
    pub name: String,
    first_gid: u32,
    pub tile_size: (usize, usize),
    pub margin: usize,
    pub spacing: usize,
    /// `None` in a collection, whose tiles each have a picture.
    pub sheet: Option<Source>,
    /// How many columns and tiles the sheet had when the tileset was saved, if it says.
    pub columns: Option<usize>,
    count: Option<u32>,
    /// Which point of a tile object its position is.
    pub alignment: String,
    /// How far its tiles are drawn from their places, in pixels.
    pub offset: (i32, i32),
    /// The tiles that the file says anything about.
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tile {
    pub class: String,
    pub properties: Properties,
    pub blocks: bool,
    /// In a collection: its picture, and its x, y, width and height there, where 0 is the whole.
    pub picture: Option<(Source, [usize; 4])>,
    /// Each frame's tile and milliseconds. A frame of 0 ms lasts for ever.
    pub animation: Vec<(u32, u32)>,
    has_shapes: bool,
}

impl Cell {
    /// The cell that a tile's number and flips name; `None` if it is empty.
    pub fn new(bits: u32, tilesets: &[Tileset], owner: &Node) -> Option<Self> {
        let gid = Some(bits & GID).filter(|&gid| gid != 0)?;
        let before = tilesets.iter().enumerate().filter(|(_, set)| set.first_gid <= gid);
        let Some((tileset, set)) = before.max_by_key(|(_, set)| set.first_gid) else {
            owner.warn("it has a tile that is in no tileset, which is left out");
            return None;
        };
        let [horizontal, vertical, diagonal] = [31, 30, 29].map(|bit| bits >> bit & 1 == 1);
        Some(Self { tileset, id: gid - set.first_gid, horizontal, vertical, diagonal })
    }
}

impl Tileset {
    /// The tilesets that a map or a template holds or names.
    pub fn all(owner: &Node) -> Result<Vec<Self>> {
        let read = |node: &Node| {
            let file = node.follow("source", "tileset")?;
            Self::new(file.as_ref().unwrap_or(node), node.required("firstgid")?)
        };
        owner.all("tileset").map(read).collect()
    }

    fn new(node: &Node, first_gid: u32) -> Result<Self> {
        let (margin, spacing): (u16, u16) = node.pair("margin", "spacing")?;
        let size: [u16; 2] = [node.required("tilewidth")?, node.required("tileheight")?];
        let offset = node.child("tileoffset").map(|offset| offset.pair("x", "y")).transpose()?;
        let mut set = Self {
            path: node.path().to_owned(),
            name: node.name().to_owned(),
            first_gid,
            tile_size: (size[0].into(), size[1].into()),
            margin: margin.into(),
            spacing: spacing.into(),
            sheet: Source::of(node)?,
            columns: node.number("columns")?,
            count: node.number("tilecount")?,
            alignment: node.get("objectalignment").unwrap_or_default().to_owned(),
            offset: offset.unwrap_or_default(),
            tiles: BTreeMap::new(),
        };
        if let (None, Some(image)) = (set.columns, node.child("image")) {
            set.columns = image.number::<u16>("width")?.map(|width| set.grid(width.into(), 0).0);
        }
        for tile in node.all("tile") {
            set.tiles.entry(tile.required("id")?).or_default().add(tile)?;
        }
        Ok(set)
    }

    /// The columns and rows of tiles on a sheet of this size.
    pub fn grid(&self, width: usize, height: usize) -> (usize, usize) {
        let count = |length: usize, tile: usize| {
            (length + self.spacing).saturating_sub(self.margin) / (tile + self.spacing).max(1)
        };
        (count(width, self.tile_size.0), count(height, self.tile_size.1))
    }

    /// Checks that there is such a tile. The sheet is read only if the file does not vouch for it.
    pub fn check(&self, id: u32, pictures: &mut Pictures) -> Result<Option<String>> {
        let listed = self.sheet.is_some() && self.count.is_some_and(|count| id < count);
        if listed || self.tiles.contains_key(&id) {
            return Ok(None);
        }
        let mut count = self.tiles.len();
        if let Some(sheet) = &self.sheet {
            let sheet = pictures.open(sheet, WHITE)?;
            let (columns, rows) = self.grid(sheet.width(), sheet.height());
            count = columns * rows;
        }
        let missing = self.sheet.is_none() || id as usize >= count;
        Ok(missing.then(|| format!("tileset {:?} has no tile {id}; it has {count}", self.name)))
    }

    /// Warns of any properties and collision shapes of these placed tiles that are not read.
    pub fn warn_of_unread(&self, ids: impl Iterator<Item = u32>) {
        let (mut names, mut shaped) = (BTreeSet::new(), None);
        for id in ids {
            let Some(tile) = self.tiles.get(&id) else { continue };
            names.extend(tile.properties.keys().filter(|name| !name.eq_ignore_ascii_case(BLOCKS)));
            shaped = shaped.or(Some(id).filter(|_| tile.has_shapes && !tile.blocks));
        }
        if !names.is_empty() {
            let advice = "a cell keeps only its tile's class and `blocks`";
            self.error(format!("the tile properties {names:?} are not read; {advice}")).warn();
        }
        if let Some(id) = shaped {
            let advice = "give it the property `blocks`";
            self.error(format!("tile {id}: collision shapes are not read; {advice}")).warn();
        }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(&self.path, format!("tileset {:?}: {cause}", self.name))
    }
}

impl Tile {
    /// Takes in what an element says of it.
    fn add(&mut self, node: &Node) -> Result {
        self.class.extend(node.class());
        self.properties.extend(properties::of(node));
        for (_, value) in self.properties.iter().filter(|p| p.0.eq_ignore_ascii_case(BLOCKS)) {
            match properties::truth(value) {
                Some(blocks) => self.blocks |= blocks,
                None => {
                    node.warn(&format!("`blocks` is {value:?}, so it does not; make it a bool"))
                }
            }
        }
        if let Some(source) = Source::of(node)? {
            let ((x, y), (width, height)) = (node.pair("x", "y")?, node.pair("width", "height")?);
            self.picture = Some((source, [x, y, width, height]));
        }
        for frame in node.all("animation").flat_map(|animation| animation.all("frame")) {
            if self.animation.last().is_none_or(|&(_, milliseconds)| milliseconds > 0) {
                self.animation.push((frame.required("tileid")?, frame.required("duration")?));
            }
        }
        self.has_shapes |= node.all("objectgroup").any(|group| group.child("object").is_some());
        Ok(())
    }
}
