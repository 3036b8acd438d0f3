//! A background picture: tiles, map and palette.

use std::ops::Range;

use crate::module::{Asset, Declare};
use crate::palette::Indexed;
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
    road_max_x: Option<u16>,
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
        Ok(Self::of_tiles(image, Tiles::cut(image, kind, colours)?))
    }

    /// In 16 colours, from pixels that have their entries already, each tile's in one bank.
    pub(crate) fn of_banks(image: &Image, indexed: Indexed) -> Result<Self> {
        Ok(Self::of_tiles(image, Tiles::cut_indexed(image, indexed, Kind::Plain16, &[])?))
    }

    fn of_tiles(image: &Image, (tiles, map): (Tiles, Vec<u16>)) -> Self {
        image.warn_of_later_frames();
        let (width, road_max_x) = (image.width() / TILE, image.road_max_x);
        Self { tiles, map, width, streamed: false, road_max_x }
    }

    /// Says that the game streams it, or places its map itself, so that it may be larger than the
    /// 512 px a side that agb shows.
    ///
    /// Without this, a [`Module`] that holds such a picture fails to write.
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
                "agb has no room for an affine map of over 512 px a side; crop it, stream it as a \
                 Tiled map with `TiledMap::affine`, or load it yourself"
            } else {
                "a plain background holds no more than 512 px a side; crop it, or stream it"
            };
            let cause = format!(
                "is {width}x{height} px, and {trouble} and say so with `Picture::streamed`"
            );
            module.refuse(Error::new(&self.tiles.path, cause));
        }
        if let Some(max_x) = self.road_max_x {
            let cause = format!(
                "the road is so wide that it would wrap back into view if the viewer went over \
                 {max_x} px from its middle; add its `RoadCourse` to the same module, which keeps \
                 the viewer within that, or, for a course that the game makes, add the \
                 `RoadPicture` itself and give its value to `RoadCourse::with_max_x`"
            );
            module.limit_roads(max_x, Error::new(&self.tiles.path, cause));
        }
        let kind = "::rasterline::art::Picture";
        let tiles = self.tiles.arguments(module);
        let map = module.entries(&self.map);
        (kind.into(), format!("{kind}::new({tiles}, {}, {map})", self.width))
    }
}
