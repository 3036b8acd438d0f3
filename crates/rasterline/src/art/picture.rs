//! Tiles, map entries and palettes.

use super::Animation;

/// Bytes that start on a word boundary, as copies into video memory need.
#[derive(Debug)]
#[repr(C, align(4))]
pub struct Aligned<Bytes: ?Sized>(pub Bytes);

/// Background tiles as video memory holds them. Tile 0 is blank.
#[derive(Clone, Copy, Debug)]
pub struct Tiles {
    bytes: &'static Aligned<[u8]>,
    bits_per_pixel: u8,
    animations: &'static [Animation],
}

impl Tiles {
    /// Tiles of 32 bytes each.
    pub const fn in_16_colours(bytes: &'static Aligned<[u8]>) -> Self {
        Self::new(bytes, 4, &[])
    }

    /// Tiles of 64 bytes each.
    pub const fn in_256_colours(bytes: &'static Aligned<[u8]>) -> Self {
        Self::new(bytes, 8, &[])
    }

    /// For generated code.
    #[doc(hidden)]
    pub const fn new(
        bytes: &'static Aligned<[u8]>,
        bits_per_pixel: u8,
        animations: &'static [Animation],
    ) -> Self {
        Self { bytes, bits_per_pixel, animations }
    }

    /// The tiles that change with time. [`bytes`](Self::bytes) has their first frames.
    pub const fn animations(&self) -> &'static [Animation] {
        self.animations
    }

    /// The tiles, starting on a word boundary.
    pub const fn bytes(&self) -> &'static [u8] {
        &self.bytes.0
    }

    /// 4 in 16 colours, 8 in 256.
    pub const fn bits_per_pixel(&self) -> usize {
        self.bits_per_pixel as usize
    }

    /// How many tiles there are beside the blank one.
    pub const fn count(&self) -> usize {
        (self.bytes().len() / (8 * self.bits_per_pixel())).saturating_sub(1)
    }
}

/// The background palette entries that a picture needs. It leaves the others to other pictures.
///
/// ```
/// let palette = rasterline::art::Palette::new(&[(17, 0x001f), (18, 0x7fff)]);
/// assert_eq!(palette.colour(17), Some(0x001f));
/// assert_eq!(palette.colour(16), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Palette(&'static [(u8, u16)]);

impl Palette {
    /// A palette of (index, colour) pairs. A colour has five bits a channel, red lowest.
    pub const fn new(entries: &'static [(u8, u16)]) -> Self {
        Self(entries)
    }

    /// The colour at `index`, which is 16 times the bank plus the entry.
    pub const fn colour(&self, index: u8) -> Option<u16> {
        let mut rest = self.0;
        while let [entry, others @ ..] = rest {
            if entry.0 == index {
                return Some(entry.1);
            }
            rest = others;
        }
        None
    }

    /// Each (index, colour).
    pub fn iter(&self) -> impl Iterator<Item = (u8, u16)> + use<> {
        self.0.iter().copied()
    }
}

/// One place on a background's map: a tile, its flips and its palette bank.
///
/// ```
/// let entry = rasterline::art::Entry::from_bits(0x2405);
/// assert_eq!((entry.tile(), entry.hflip(), entry.vflip(), entry.bank()), (5, true, false, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Entry(u16);

impl Entry {
    /// Shows nothing.
    pub const BLANK: Self = Self(0);

    /// An entry in the hardware's form.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// A whole map in the hardware's form.
    pub const fn array<const N: usize>(bits: [u16; N]) -> [Self; N] {
        let mut entries = [Self::BLANK; N];
        let mut i = 0;
        while i < N {
            entries[i] = Self(bits[i]);
            i += 1;
        }
        entries
    }

    /// The hardware's form.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The tile's number among its [`Tiles`].
    pub const fn tile(self) -> u16 {
        self.0 & 0x3ff
    }

    /// Whether the tile is mirrored left to right.
    pub const fn hflip(self) -> bool {
        self.0 & 1 << 10 != 0
    }

    /// Whether the tile is upside down.
    pub const fn vflip(self) -> bool {
        self.0 & 1 << 11 != 0
    }

    /// The palette bank of a 16-colour tile.
    pub const fn bank(self) -> u8 {
        (self.0 >> 12) as u8
    }

    /// Whether every pixel is transparent.
    pub const fn is_blank(self) -> bool {
        self.tile() == 0
    }
}

/// A background picture: tiles, palette and map.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    tiles: Tiles,
    palette: Palette,
    width: usize,
    height: usize,
    map: &'static [Entry],
}

impl Picture {
    /// A picture whose `map` has rows of `width` entries.
    pub const fn new(tiles: Tiles, palette: Palette, width: usize, map: &'static [Entry]) -> Self {
        Self { tiles, palette, width, height: map.len() / width, map }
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
        self.width
    }

    /// The height in tiles.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// The entry at (`x`, `y`) in tiles; blank outside the picture.
    #[inline]
    pub const fn entry(&self, x: usize, y: usize) -> Entry {
        if x < self.width && y < self.height { self.map[y * self.width + x] } else { Entry::BLANK }
    }
}
