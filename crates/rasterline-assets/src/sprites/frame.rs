//! One hardware sprite, and the palette of a picture that needs only one.

use std::collections::BTreeMap;

use crate::image::Ink;
use crate::palette::{self, BANK};
use crate::tiles::{self, TILE};
use crate::{Image, Module, Result};

/// The hardware's sprite sizes, smallest first. Of two with the same area the narrower comes first,
/// because the hardware can draw only so many pixels of sprites on a line.
#[rustfmt::skip]
pub(super) const SIZES: [(usize, usize); 12] = [
    (8, 8), (8, 16), (16, 8), (8, 32), (16, 16), (32, 8),
    (16, 32), (32, 16), (32, 32), (32, 64), (64, 32), (64, 64),
];
pub(super) const SPRITE: &str = "::agb::display::object::Sprite";

/// One hardware sprite, in 16 or in 256 colours.
#[derive(Clone, Debug)]
pub struct SpriteFrame {
    size: (usize, usize),
    bits_per_pixel: usize,
    bytes: Vec<u8>,
    palette: Vec<u16>,
    pub(super) milliseconds: Option<u16>,
}

impl SpriteFrame {
    /// The width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// 4 in 16 colours, 8 in 256.
    pub fn bits_per_pixel(&self) -> usize {
        self.bits_per_pixel
    }

    /// The tiles row by row, as video memory holds them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its colours. In 16 colours these are one bank, whose entry 0 is transparent. In 256 they are
    /// the last entries of the sprites' palette, as [`SpritePalette`](crate::SpritePalette) has them.
    pub fn palette(&self) -> &[u16] {
        &self.palette
    }

    /// How long it lasts, if it is from an Aseprite file.
    pub fn milliseconds(&self) -> Option<u16> {
        self.milliseconds
    }

    /// A sprite whose pixel at (x, y) has the palette entry that `entry` gives.
    pub(super) fn new(
        size: (usize, usize),
        bits_per_pixel: usize,
        palette: &[u16],
        entry: impl Fn(usize, usize) -> u8,
    ) -> Self {
        let mut bytes = Vec::new();
        for (x, y) in tiles::corners(0..size.0, 0..size.1) {
            bytes.extend((0..TILE * TILE).map(|i| entry(x + i % TILE, y + i / TILE)));
        }
        if bits_per_pixel == 4 {
            bytes = tiles::nibbles(&bytes);
        }
        Self { size, bits_per_pixel, bytes, palette: palette.to_vec(), milliseconds: None }
    }

    /// An expression for agb's `Sprite`.
    pub(super) fn expression(&self, module: &mut Module) -> String {
        let art = "::rasterline::agb::art";
        let banks =
            self.palette.chunks(BANK).map(|bank| format!("{art}::sprite_palette({bank:?})"));
        let banks = banks.collect::<Vec<_>>().join(", ");
        let (function, palette) = if self.bits_per_pixel == 4 {
            ("sprite", module.shared("::agb::display::Palette16", banks))
        } else {
            let kind = "::agb::display::object::PaletteMulti";
            ("sprite256", module.shared(kind, format!("{kind}::new(&[{banks}])")))
        };
        let (tiles, (width, height)) = (module.shared_bytes(&self.bytes), self.size);
        format!("{art}::{function}(&{palette}, &{tiles}, {width}, {height})")
    }
}

/// The one bank that holds all of a picture's colours.
pub(super) struct OnePalette {
    pub colours: [u16; BANK],
    pub entries: BTreeMap<Ink, u8>,
}

impl OnePalette {
    /// An indexed file keeps its order, if that fits.
    pub fn of(image: &Image) -> Result<Self> {
        let count = palette::colours(&image.distinct_inks()).len();
        if count >= BANK {
            return Err(image.error(too_many_colours(image, count)));
        }
        let indexed = palette::in_banks(image, 0..1, (image.width(), image.height()), &[])?;
        let entries = (indexed.pixels.iter().enumerate())
            .filter_map(|(i, &entry)| {
                Some((image.ink(i % indexed.width, i / indexed.width)?, entry))
            })
            .collect();
        // Unused entries get the file's colours too. Sheets that were saved with one palette then
        // have equal ones, and share a bank in the console.
        let colour = |entry: usize| {
            let saved = image.palette.get(&(entry as u8)).filter(|_| entry > 0);
            indexed.palette.get(&(entry as u8)).or(saved).copied().unwrap_or(0)
        };
        Ok(Self { colours: std::array::from_fn(colour), entries })
    }
}

/// The cause of an error about a picture, or a frame of it, that has `count` colours.
pub(super) fn too_many_colours(image: &Image, count: usize) -> String {
    let advice = if count == BANK { image.key_advice() } else { String::new() };
    format!("has {count} colours; a 16-colour sprite's limit is 15 beside transparency{advice}")
}
