//! A background picture: tiles, map and palette.

use std::ops::Range;

use crate::module::{Asset, Declare};
use crate::tiles::{Kind, TILE};
use crate::{Error, Image, Module, Result, Tiles};

/// The side of the largest affine map, in pixels.
const MAX_AFFINE_SIDE: usize = 1024;
/// The side of the largest plain map, and of the largest affine one that agb has room for, in tiles.
const MAX_SHOWN_TILES: usize = 64;

/// An image as background tiles, a map and a palette, with duplicate tiles merged.
///
/// In a [`Module`] it becomes a `rasterline::art::Picture`.
///
/// Each constructor takes the part of the palette that the picture may use. An indexed file keeps
/// its order: its indices stay if they lie in that part, and otherwise move up by its start.
///
/// ```
/// use rasterline_assets::{Image, Picture};
///
/// let wall = Picture::plain16(&Image::open("gfx/wall.png")?, 2..3)?;
/// assert_eq!((wall.width(), wall.height()), (32, 12));
/// assert!(wall.tiles().count() < 8);
/// assert_eq!(wall.tiles().palette().next().map(|(index, _)| index), Some(33));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    tiles: Tiles,
    map: Vec<u16>,
    width: usize,
    pub(crate) streamed: bool,
}

impl Picture {
    /// For a plain background in 16 colours: each tile takes 15 colours from one of `banks`.
    pub fn plain16(image: &Image, banks: Range<usize>) -> Result<Self> {
        Self::new(image, Kind::Plain16, banks)
    }

    /// For a plain background in 256 colours, taken from the palette's `entries`.
    pub fn plain256(image: &Image, entries: Range<usize>) -> Result<Self> {
        Self::new(image, Kind::Plain256, entries)
    }

    /// For an affine background: 256 colours taken from `entries`, and no flipped tiles.
    ///
    /// The hardware shows up to 1024 px a side, but agb has room for 512. For a larger ground on agb,
    /// see [`TiledMap::affine`](crate::TiledMap::affine).
    pub fn affine(image: &Image, entries: Range<usize>) -> Result<Self> {
        let (width, height) = (image.width(), image.height());
        if width.max(height) > MAX_AFFINE_SIDE {
            return Err(image.error(format!(
                "is {width}x{height} px; an affine map's limit is {MAX_AFFINE_SIDE} px a side"
            )));
        }
        Self::new(image, Kind::Affine, entries)
    }

    fn new(image: &Image, kind: Kind, colours: Range<usize>) -> Result<Self> {
        image.warn_of_later_frames();
        let (tiles, map) = Tiles::cut(image, kind, colours)?;
        Ok(Self { tiles, map, width: image.width() / TILE, streamed: false })
    }

    /// Says that the game streams it, or places its map itself, so that it may be larger than the
    /// 512 px a side that agb shows.
    ///
    /// Without this, adding such a picture to a [`Module`] gives a warning.
    #[must_use]
    pub fn streamed(self) -> Self {
        Self { streamed: true, ..self }
    }

    /// The distinct tiles and their palette.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// The map row by row, in the hardware's form: tile, flips in bits 10 and 11, bank from bit 12.
    pub fn map(&self) -> &[u16] {
        &self.map
    }

    /// The width in tiles.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in tiles.
    pub fn height(&self) -> usize {
        self.map.len() / self.width
    }
}

impl Asset for Picture {}

impl Declare for Picture {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let too_large = self.width.max(self.height()) > MAX_SHOWN_TILES;
        if too_large && !self.streamed {
            let (width, height) = (self.width * TILE, self.height() * TILE);
            let trouble = if self.tiles.kind == Kind::Affine {
                "`affine_background` panics over 512 px a side, as agb has no room for the map; crop \
                 it, use `TiledMap::affine`, or load it yourself"
            } else {
                "`background` shows no more than a plain map's 512 px a side; crop it, or stream it"
            };
            let cause = format!(
                "is {width}x{height} px, and {trouble} and say so with `Picture::streamed`"
            );
            Error::new(&self.tiles.path, cause).warn();
        }
        let kind = "::rasterline::art::Picture";
        let tiles = self.tiles.arguments(module);
        let map = module.entries(&self.map);
        (kind.into(), format!("{kind}::new({tiles}, {}, {map})", self.width))
    }
}
