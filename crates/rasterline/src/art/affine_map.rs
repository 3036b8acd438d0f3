//! An affine background of any size.

use super::{Palette, Tiles};

/// The picture of a map too large for the hardware's, to be streamed through it.
///
/// It is kept as blocks of 16 pixels, each of which names four tiles.
///
/// ```
/// use rasterline::art::{AffineMap, Aligned, Palette, Tiles};
///
/// let tiles = Tiles::in_256_colours(&Aligned([0; 3 * 64]));
/// let map = AffineMap::new(tiles, Palette::new(&[]), &[[0; 4], [1, 2, 2, 1]], 2, &[0, 1]);
/// assert_eq!((map.width(), map.height()), (4, 2));
/// assert_eq!([map.tile(0, 0), map.tile(2, 0), map.tile(2, 1)], [0, 1, 2]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AffineMap {
    tiles: Tiles,
    palette: Palette,
    pub(crate) blocks: &'static [[u8; 4]],
    /// In blocks.
    pub(crate) size: [usize; 2],
    pub(crate) cells: &'static [u16],
}

impl AffineMap {
    /// `blocks` has the tiles of each distinct block, row by row. `cells` numbers those, in rows
    /// of `width`.
    ///
    /// # Panics
    /// Unless the tiles are 255 or fewer beside the blank one, in 256 colours, and `cells` is one
    /// or more whole rows.
    pub const fn new(
        tiles: Tiles,
        palette: Palette,
        blocks: &'static [[u8; 4]],
        width: usize,
        cells: &'static [u16],
    ) -> Self {
        assert!(
            tiles.bits_per_pixel() == 8 && tiles.count() <= 255,
            "an affine map takes up to 255 tiles in 256 colours"
        );
        assert!(!cells.is_empty() && cells.len().is_multiple_of(width), "a map takes whole rows");
        Self { tiles, palette, blocks, size: [width, cells.len() / width], cells }
    }

    /// The distinct tiles.
    pub const fn tiles(&self) -> Tiles {
        self.tiles
    }

    /// The palette entries that the tiles need.
    pub const fn palette(&self) -> Palette {
        self.palette
    }

    /// The width in tiles.
    pub const fn width(&self) -> usize {
        2 * self.size[0]
    }

    /// The height in tiles.
    pub const fn height(&self) -> usize {
        2 * self.size[1]
    }

    /// The number of the tile at (`x`, `y`) in tiles; 0, the blank one, outside the map.
    pub const fn tile(&self, x: usize, y: usize) -> u8 {
        if x >= self.width() || y >= self.height() {
            return 0;
        }
        self.blocks[self.cells[y / 2 * self.size[0] + x / 2] as usize][y % 2 * 2 + x % 2]
    }
}
