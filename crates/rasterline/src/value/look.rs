//! A sprite's attributes, without its position.

use core::ops::Range;

use agb_fixnum::Vector2D;

/// What an entry of OAM shows: its tiles, palette, size, priority, flips and mode.
///
/// On agb, `Look::from(&object)` takes them from an `Object`. Keep that object: it holds the tiles
/// and the palette in video memory. On the `gba` crate, `Look::from` takes an `ObjAttr`.
///
/// ```
/// use rasterline::Look;
///
/// let look = Look::from_attributes([0x4000, 0x8000, 0x3010]);
/// assert_eq!((look.size(), look.tile(), look.palette()), ((32, 16), 16, 3));
/// assert_eq!(look.colours(), 304..320);
/// assert_eq!(look.affine(31, true).size(), (64, 32));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Look([u16; 3]);

impl Look {
    // Masks of the first attribute.
    pub(crate) const Y: u16 = 0x00FF;
    const AFFINE: u16 = 0x0100;
    const DOUBLE: u16 = 0x0200;
    const MOSAIC: u16 = 0x1000;
    const FULL_COLOUR: u16 = 0x2000;
    // Masks of the second. A sprite that is not affine keeps its flips in the matrix's bits.
    pub(crate) const X: u16 = 0x01FF;
    const MATRIX: u16 = 0x3E00;
    // Masks of the third.
    pub(crate) const TILE: u16 = 0x03FF;
    pub(crate) const PALETTE: u16 = 0xF000;

    /// The first attribute of an entry that shows nothing.
    pub(crate) const HIDDEN: u16 = Self::DOUBLE;

    /// From an entry's three attributes. Their position is ignored.
    #[inline]
    pub const fn from_attributes([first, second, third]: [u16; 3]) -> Self {
        Self([first & !Self::Y, second & !Self::X, third])
    }

    /// The three attributes that show it with its top left corner at `position`. The hardware's
    /// positions wrap, at 512 across and 256 down.
    #[inline]
    pub fn attributes(self, position: impl Into<Vector2D<i32>>) -> [u16; 3] {
        let (Self([first, second, third]), Vector2D { x, y }) = (self, position.into());
        [first | y as u16 & Self::Y, second | x as u16 & Self::X, third]
    }

    /// The same, drawn through one of OAM's 32 matrices, in a box of twice its size if `double`.
    ///
    /// # Panics
    /// Unless `matrix` is below 32.
    #[must_use]
    #[track_caller]
    pub const fn affine(self, matrix: u8, double: bool) -> Self {
        assert!(matrix < 32, "the sprites' matrices are numbered 0 to 31");
        let Self([first, second, third]) = self;
        let mode = if double { Self::AFFINE | Self::DOUBLE } else { Self::AFFINE };
        Self([first & !Self::DOUBLE | mode, second & !Self::MATRIX | (matrix as u16) << 9, third])
    }

    /// The same, drawn in the sprites' [`Mosaic`](crate::Mosaic) blocks.
    #[must_use]
    pub const fn mosaic(self) -> Self {
        Self([self.0[0] | Self::MOSAIC, self.0[1], self.0[2]])
    }

    /// The width and height of the box in which it is drawn.
    pub const fn size(self) -> (i32, i32) {
        const SIDES: [[u8; 4]; 4] = [[8, 16, 32, 64], [16, 32, 32, 64], [8, 8, 16, 32], [0; 4]];
        let Self([first, second, _]) = self;
        let (shape, size) = ((first >> 14) as usize, (second >> 14) as usize);
        // A wide sprite's height is a tall one's width.
        let (width, height) = (SIDES[shape][size], SIDES[[0, 2, 1, 3][shape]][size]);
        let doubled = (self.is_affine() && first & Self::DOUBLE != 0) as i32;
        ((width as i32) << doubled, (height as i32) << doubled)
    }

    /// Its first tile, in sprite memory's units of 32 bytes.
    #[inline]
    pub const fn tile(self) -> i32 {
        (self.0[2] & Self::TILE) as i32
    }

    /// Which of the 16 sprite palettes it has, if it is in 16 colours.
    #[inline]
    pub const fn palette(self) -> i32 {
        (self.0[2] >> 12) as i32
    }

    /// Its colours' places among the 512 palette entries: 16, or all of the sprites' 256.
    #[inline]
    pub const fn colours(self) -> Range<usize> {
        let first = 256 + 16 * self.palette() as usize;
        if self.0[0] & Self::FULL_COLOUR == 0 { first..first + 16 } else { 256..512 }
    }

    /// The matrix through which it is drawn, if it is affine.
    #[cfg(feature = "agb")]
    pub(crate) fn matrix(self) -> Option<u8> {
        self.is_affine().then_some(((self.0[1] & Self::MATRIX) >> 9) as u8)
    }

    /// The cycles of sprite time that the hardware spends on it, on each of its lines.
    pub(crate) const fn cycles(self) -> i32 {
        let (width, _) = self.size();
        if self.is_affine() { 10 + 2 * width } else { width }
    }

    const fn is_affine(self) -> bool {
        self.0[0] & Self::AFFINE != 0
    }
}
