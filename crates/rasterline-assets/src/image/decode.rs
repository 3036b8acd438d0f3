//! Reads a picture file of any format, keeping an indexed one's indices.

mod aseprite;
mod banks;
mod bmp;
mod png;

use std::path::Path;

use super::{BANK, FileTag, Image, Ink, Key, LaterFrame, MAX_PIXELS};
use crate::{Error, Result, file};

/// The lowest alpha that counts as opaque.
const OPAQUE: u8 = 128;

/// A decoder's result, or what is wrong with the file.
type Decoding<T> = std::result::Result<T, String>;

/// A pixel as its file has it.
#[derive(Clone, Copy, Default)]
struct Pixel {
    rgba: [u8; 4],
    index: Option<u8>,
}

/// One frame of a file.
struct Still {
    /// Row by row.
    pixels: Vec<Pixel>,
    /// Empty unless the file is indexed. It has the same length in every frame.
    palette: Vec<[u8; 4]>,
    milliseconds: Option<u16>,
}

/// What a file holds.
#[derive(Default)]
struct Decoded {
    width: usize,
    height: usize,
    /// Never empty.
    frames: Vec<Still>,
    tags: Vec<FileTag>,
    /// What is transparent by the custom of the file's format, if it has one.
    custom: Option<Key>,
}

/// Reads a file with this key, or else its format's. Also gives the key that it seems to lack.
///
/// A picture of a Tiled map has its layer's `tiled_tint`, and is never taken to be laid out in
/// banks, because Tiled shows every entry.
pub(super) fn open(
    path: &Path,
    key: Option<Key>,
    tiled_tint: Option<[u8; 3]>,
) -> Result<(Image, Option<Key>)> {
    let decoded = read(path)?;
    let is_unkeyed = key.or(decoded.custom).is_none_or(|key| key == Key::None);
    let may_have_banks = tiled_tint.is_none() && key != Some(Key::None);
    let key = key.or(decoded.custom).unwrap_or(Key::None);
    if matches!(key, Key::Index(_) | Key::Banks) && decoded.frames[0].palette.is_empty() {
        let cause = "is not indexed, so it has no index to key; use `Key::Colour`";
        return Err(Error::new(path, cause));
    }
    let in_banks = may_have_banks && decoded.is_in_banks(key);
    let lacking = (is_unkeyed && !in_banks).then(|| decoded.likely_key()).flatten();
    Ok((decoded.image(path, key, in_banks, tiled_tint), lacking))
}

fn read(path: &Path) -> Result<Decoded> {
    let bytes = file::read(path)?;
    let decoded = match bytes[..] {
        [0x89, b'P', b'N', b'G', ..] => png::decode(&bytes),
        [_, _, _, _, 0xe0, 0xa5, ..] => aseprite::decode(&bytes),
        [b'B', b'M', ..] => bmp::decode(&bytes),
        _ => Err("is no readable PNG, BMP or Aseprite file; save it as one of those".to_owned()),
    };
    decoded.map_err(|cause| Error::new(path, cause))
}

/// A file's first frame at 8 bits a channel. Only its alpha makes a pixel transparent.
pub(crate) struct TrueColour {
    /// Row by row.
    pub pixels: Vec<Option<[u8; 3]>>,
    /// The same picture in the console's colours.
    pub image: Image,
}

impl TrueColour {
    pub fn open(path: &Path) -> Result<Self> {
        let decoded = read(path)?;
        let colour = |&pixel: &Pixel| {
            let [red, green, blue, _] = pixel.rgba;
            (!pixel.is_clear(Key::None)).then_some([red, green, blue])
        };
        let pixels = decoded.frames[0].pixels.iter().map(colour).collect();
        Ok(Self { pixels, image: decoded.image(path, Key::None, false, None) })
    }
}

impl Decoded {
    /// One picture.
    fn still(width: usize, palette: Vec<[u8; 4]>, pixels: Vec<Pixel>) -> Self {
        let height = pixels.len() / width.max(1);
        let frames = vec![Still { pixels, palette, milliseconds: None }];
        Self { width, height, frames, ..Self::default() }
    }

    fn image(self, path: &Path, key: Key, in_banks: bool, tint: Option<[u8; 3]>) -> Image {
        let mut image = Image::blank(path, self.width, self.height);
        let colour = |mut rgba: [u8; 4]| {
            if let Some(tint) = tint {
                [rgba[0], rgba[1], rgba[2]] = multiply([rgba[0], rgba[1], rgba[2]], tint);
            }
            rgb15(rgba)
        };
        let mut used = [false; 256];
        let mut ink = |pixel: Pixel| {
            if pixel.is_clear(key) {
                return None;
            }
            if let Some(index) = pixel.index {
                used[usize::from(index)] = true;
            }
            let starts_bank = in_banks && pixel.starts_bank();
            Some(Ink { colour: colour(pixel.rgba), index: pixel.index, starts_bank })
        };
        image.film.milliseconds = self.frames.iter().flat_map(|frame| frame.milliseconds).collect();
        let mut frames = self.frames.into_iter().map(|Still { pixels, palette, .. }| LaterFrame {
            pixels: pixels.into_iter().map(&mut ink).collect(),
            palette: (0..=u8::MAX).zip(palette.into_iter().map(colour)).collect(),
        });
        let first = frames.next().expect("a file has a frame");
        (image.pixels, image.palette) = (first.pixels, first.palette);
        image.film.later = frames.collect();
        image.film.tags = self.tags;
        image.used = (0..=u8::MAX).filter(|&index| used[usize::from(index)]).collect();
        image
    }

    /// The key that a picture with no transparency was probably drawn for.
    fn likely_key(&self) -> Option<Key> {
        let (width, height, pixels) = (self.width, self.height, &self.frames[0].pixels);
        let first = pixels.first()?;
        if pixels.iter().any(|pixel| pixel.rgba[3] < OPAQUE)
            || pixels.iter().all(|pixel| pixel.rgba == first.rgba)
        {
            return None;
        }
        let is_zero = |pixel: &&Pixel| pixel.index == Some(0);
        let at = |(x, y): (usize, usize)| &pixels[y * width + x];
        let (right, bottom) = (width - 1, height - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(at);
        let border = ((0..width).flat_map(|x| [(x, 0), (x, bottom)]))
            .chain((0..height).flat_map(|y| [(0, y), (right, y)]));
        // A picture under 8 px wide or high is a table of colours, whose border says nothing.
        let surrounds = width.min(height) >= 8
            && (corners.into_iter().filter(is_zero).count() >= 3
                || border.map(at).filter(is_zero).count() > width + height);
        let garish = |pixel: &Pixel| [MAGENTA, GREEN, CYAN].contains(&rgb15(pixel.rgba));
        if self.is_in_banks(Key::Index(0)) {
            return Some(Key::Banks);
        } else if surrounds || pixels.iter().find(is_zero).is_some_and(garish) {
            return Some(Key::Index(0));
        }
        let [red, green, blue, _] = corners.iter().find(|p| rgb15(p.rgba) == MAGENTA)?.rgba;
        Some(Key::Colour([red, green, blue]))
    }
}

/// The colours that are painted where nothing should show.
pub(super) const MAGENTA: u16 = 0x7c1f;
const GREEN: u16 = 0x03e0;
const CYAN: u16 = 0x7fe0;

impl Pixel {
    fn is_clear(self, key: Key) -> bool {
        self.rgba[3] < OPAQUE
            || match key {
                Key::None => false,
                Key::Index(key) => self.index == Some(key),
                Key::Colour(key) => self.rgba[..3] == key,
                Key::Banks => self.starts_bank(),
            }
    }

    /// Whether its index is entry 0 of a bank.
    fn starts_bank(self) -> bool {
        self.index.is_some_and(|index| usize::from(index).is_multiple_of(BANK))
    }

    /// From 8-bit samples of grey or RGB, with or without alpha.
    fn direct(samples: &[u8]) -> Self {
        let rgba = match *samples {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [samples[0], samples[0], samples[0], u8::MAX],
        };
        Self { rgba, index: None }
    }

    /// The pixel at (`x`, `y`), from its index.
    fn indexed(index: u8, palette: &[[u8; 4]], x: usize, y: usize) -> Decoding<Self> {
        let count = palette.len();
        let rgba = *palette.get(usize::from(index)).ok_or_else(|| {
            format!("at ({x}, {y}): index {index} lies beyond the palette's {count} colours")
        })?;
        Ok(Self { rgba, index: Some(index) })
    }
}

fn check_size(width: usize, height: usize) -> Decoding<()> {
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(format!(
            "is {width}x{height} px, which is {} px; the limit is {MAX_PIXELS} px in all: split it \
             into several files, or build a large level as a Tiled map",
            width as u128 * height as u128
        ));
    }
    Ok(())
}

/// The product of two colours, where 255 stands for 1.
pub(crate) fn multiply(a: [u8; 3], b: [u8; 3]) -> [u8; 3] {
    std::array::from_fn(|i| ((u16::from(a[i]) * u16::from(b[i]) + 127) / 255) as u8)
}

/// The console's form of a colour: five bits a channel, red lowest.
fn rgb15([red, green, blue, _]: [u8; 4]) -> u16 {
    u16::from(red >> 3) | u16::from(green >> 3) << 5 | u16::from(blue >> 3) << 10
}
