//! Checks that what is shown together fits video memory and the palette.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::palette::BANK;
use crate::tiles::{Kind, MAX_AFFINE_TILES, MAX_TILES};
use crate::{AffineMap, Error, MapLayers, Picture, Result, Tiles};

/// The room for all maps. agb sets 16 KiB aside, but its allocator never hands out the last block.
const MAX_MAP_BYTES: usize = 16 * 1024 - SCREENBLOCK;
/// Maps are allotted in blocks of this size: one plain map of 32x32 tiles.
const SCREENBLOCK: usize = 2 * 1024;

/// The backgrounds that a game has loaded at one time, to be checked against agb's limits.
///
/// Without this check, too many tiles or maps are a panic on the console.
///
/// ```
/// use rasterline_assets::{Image, Picture, Screen};
///
/// let wall = Picture::plain16(&Image::open("gfx/wall.png")?, 0..1)?;
/// Screen::new("hall").picture(&wall).reserve_tiles(128).check()?;
///
/// let error = Screen::new("hall").picture(&wall).reserve_map_bytes(16384).check().unwrap_err();
/// assert!(error.to_string().starts_with("hall: needs 18432 bytes of maps; the limit is 14336"));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "call `check`"]
pub struct Screen<'a> {
    name: String,
    /// Each background's tiles, and the bytes of its maps.
    backgrounds: Vec<(&'a Tiles, usize)>,
    reserved_tiles: usize,
    reserved_map_bytes: usize,
    reserved_banks: Vec<usize>,
}

impl<'a> Screen<'a> {
    /// An empty screen. Errors start with its name.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            backgrounds: Vec::new(),
            reserved_tiles: 0,
            reserved_map_bytes: 0,
            reserved_banks: Vec::new(),
        }
    }

    /// Adds a picture, on the smallest hardware map that holds it (the largest, if none does). A
    /// plain one that is [streamed](Picture::streamed) takes a map of 32x32 tiles.
    pub fn picture(mut self, picture: &'a Picture) -> Self {
        let (width, height) = (picture.width(), picture.height());
        let map_bytes = if picture.tiles().kind == Kind::Affine {
            width.max(height).next_power_of_two().pow(2).max(SCREENBLOCK)
        } else if picture.streamed {
            SCREENBLOCK
        } else {
            SCREENBLOCK << (u8::from(width > 32) + u8::from(height > 32))
        };
        self.backgrounds.push((picture.tiles(), map_bytes));
        self
    }

    /// Adds a Tiled map's layers, each streamed through a map of 32x32 tiles.
    pub fn layers(mut self, layers: &'a MapLayers) -> Self {
        self.backgrounds.push((layers.tiles(), layers.names().count() * SCREENBLOCK));
        self
    }

    /// Adds a streamed affine map. Of agb's room for maps it takes one block.
    pub fn affine_map(mut self, map: &'a AffineMap) -> Self {
        self.backgrounds.push((map.tiles(), SCREENBLOCK));
        self
    }

    /// Sets aside 16-colour tiles for something else, such as text.
    pub fn reserve_tiles(mut self, count: usize) -> Self {
        self.reserved_tiles += count;
        self
    }

    /// Sets aside room for other maps. A plain one of 32x32 tiles takes 2048 bytes.
    pub fn reserve_map_bytes(mut self, bytes: usize) -> Self {
        self.reserved_map_bytes += bytes;
        self
    }

    /// Sets aside palette banks.
    pub fn reserve_banks(mut self, banks: Range<usize>) -> Self {
        self.reserved_banks.extend(banks);
        self
    }

    /// Fails if tiles or maps overflow, or if two backgrounds disagree over a palette entry.
    pub fn check(&self) -> Result {
        // A picture that is shown twice has its tiles loaded once.
        let first_use = |n: usize, tiles: &Tiles| {
            usize::from(!self.backgrounds[..n].iter().any(|other| std::ptr::eq(other.0, tiles)))
        };
        self.check_total("affine tiles", MAX_AFFINE_TILES, 0, |n, tiles, _| {
            first_use(n, tiles) * if tiles.kind == Kind::Affine { tiles.count() } else { 0 }
        })?;
        let what = "tiles (one in 256 colours counts twice)";
        self.check_total(what, MAX_TILES, self.reserved_tiles, |n, tiles, _| {
            first_use(n, tiles) * tiles.count() * if tiles.kind == Kind::Plain16 { 1 } else { 2 }
        })?;
        self.check_total("bytes of maps", MAX_MAP_BYTES, self.reserved_map_bytes, |_, _, map| map)?;
        self.check_palette()
    }

    fn check_total(
        &self,
        what: &str,
        limit: usize,
        reserved: usize,
        cost: impl Fn(usize, &Tiles, usize) -> usize,
    ) -> Result {
        let shares: Vec<(String, usize)> = (self.backgrounds.iter().enumerate())
            .map(|(n, &(tiles, map))| (tiles.path.display().to_string(), cost(n, tiles, map)))
            .chain([("reserved".to_owned(), reserved)])
            .filter(|&(_, count)| count > 0)
            .collect();
        let total: usize = shares.iter().map(|(_, count)| count).sum();
        if total <= limit {
            return Ok(());
        }
        let shares: Vec<_> =
            shares.iter().map(|(name, count)| format!("{name}: {count}")).collect();
        let cause = format!(
            "needs {total} {what}; the limit is {limit} ({}); save {} by shrinking these, or by \
             loading fewer at one time",
            shares.join(", "),
            total - limit
        );
        Err(Error::new(&self.name, cause))
    }

    fn check_palette(&self) -> Result {
        let mut owners = BTreeMap::new();
        for &(tiles, _) in &self.backgrounds {
            for (index, colour) in tiles.palette() {
                let (path, bank) = (tiles.path.display(), usize::from(index) / BANK);
                let entry = || format!("palette entry {index} (bank {bank})");
                let (owner, owned) = *owners.entry(index).or_insert((&tiles.path, colour));
                let cause = if self.reserved_banks.contains(&bank) {
                    format!("{path} uses {}, which is reserved", entry())
                } else if owned != colour {
                    format!("{} and {path} give {} different colours", owner.display(), entry())
                } else {
                    continue;
                };
                return Err(Error::new(&self.name, cause));
            }
        }
        Ok(())
    }
}
