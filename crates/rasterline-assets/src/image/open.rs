//! The ways to open a picture, which differ in what they take to be transparent.

use std::path::Path;

use super::{BANK, Film, Image, Ink, decode};
use crate::Result;

/// Which pixels are transparent, beside those that the file itself marks. See [`Image::open_keyed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// No others.
    None,
    /// Those with this index in an indexed file's palette.
    Index(u8),
    /// Those of exactly this red, green and blue, at 8 bits a channel.
    Colour([u8; 3]),
    /// Those on entry 0 of any 16-colour bank of an indexed file: the indices 0, 16, 32 and so on.
    Banks,
}

impl Image {
    /// Reads a PNG, BMP or Aseprite file, of at most 16,777,216 px in all its frames.
    ///
    /// Each channel keeps its top five bits. A pixel is transparent when its alpha is below half,
    /// and in an indexed BMP when its index is 0. Any other file that looks as if it needs a
    /// [key](Self::open_keyed) gives a warning.
    ///
    /// If an indexed file is plainly laid out in banks of 16 colours, entry 0 of every bank is
    /// transparent too when it is converted in 16 colours. [`Key::Banks`] says so outright.
    ///
    /// An Aseprite file's visible layers are flattened. [`Sprites`](crate::Sprites) takes all its
    /// frames, and everything else the first.
    ///
    /// Cargo runs the build script again when the file changes.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (image, lacking) = decode::open(path.as_ref(), None, None)?;
        if let Some(key) = lacking {
            let cause = format!(
                "has no transparent pixel, but looks as if it should: open it with \
                 `Image::open_keyed(path, Key::{key:?})`, or with `Key::None` if it is right as it is"
            );
            image.error(cause).warn();
        }
        Ok(image)
    }

    /// Reads a file as [`open`](Self::open) does, with `key` transparent, in place of a BMP's
    /// index 0.
    ///
    /// ```
    /// use rasterline_assets::{Image, Key};
    ///
    /// let index = Image::open("gfx/wall.png")?.index(0, 0).unwrap();
    /// assert_eq!(Image::open_keyed("gfx/wall.png", Key::Index(index))?.colour(0, 0), None);
    /// # Ok::<(), rasterline_assets::Error>(())
    /// ```
    pub fn open_keyed(path: impl AsRef<Path>, key: Key) -> Result<Self> {
        Ok(decode::open(path.as_ref(), Some(key), None)?.0)
    }

    /// Reads a picture as Tiled shows it: the first frame, with no key but the one set there, and
    /// multiplied by its layer's tint.
    pub(crate) fn open_in_tiled(path: &Path, key: Key, tint: [u8; 3]) -> Result<Self> {
        let (image, lacking) = decode::open(path, Some(key), Some(tint))?;
        if lacking.is_some() {
            let cause = "has no transparent pixel, but looks as if it should: in Tiled, set its \
                         Transparent Color (to one that it lacks, if it is right as it is)";
            image.error(cause).warn();
        }
        Ok(Self { film: Film::default(), ..image })
    }

    /// For a conversion in 256 colours, in which the banks' magenta is a colour like the rest.
    pub(crate) fn warn_of_opaque_banks(&self) {
        if self.inks().any(|ink| ink.starts_bank && ink.colour == decode::MAGENTA) {
            let cause = "is laid out in 16-colour banks, whose magenta shows in 256 colours: open it \
                         with `Image::open_keyed(path, Key::Banks)`, or with `Key::None` to keep that";
            self.error(cause).warn();
        }
    }

    /// Advice to end an error about one colour too many: how to make a colour transparent. It is
    /// empty if no key is likely to help.
    pub(crate) fn key_advice(&self) -> String {
        let starts_later_bank =
            |ink: Ink| ink.index.is_some_and(|n| n > 0 && usize::from(n).is_multiple_of(BANK));
        let key = if self.inks().any(starts_later_bank) {
            "Banks"
        } else if self.pixels.contains(&None) {
            return String::new();
        } else if self.palette.is_empty() {
            "Colour([red, green, blue])"
        } else {
            "Index(0)"
        };
        format!(
            "; if one should be clear, open the file with `Image::open_keyed(path, Key::{key})`"
        )
    }
}
