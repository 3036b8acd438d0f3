//! A picture's pixels, before they are cut into tiles.

mod decode;
mod film;
mod filter;
mod nearest;
mod open;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

pub(crate) use decode::{TrueColour, multiply};
pub(crate) use film::FileTag;
use film::{Film, LaterFrame};
pub(crate) use filter::Filter;
pub use open::Key;

use crate::{Error, Result};

/// The most pixels in a picture, in all its frames together.
pub(crate) const MAX_PIXELS: usize = 4096 * 4096;
/// Entries in a palette bank. The first is transparent.
pub(crate) const BANK: usize = 16;

/// The colour of an opaque pixel, and where its file keeps that colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ink {
    pub colour: u16,
    /// Its place in an indexed file's palette.
    pub index: Option<u8>,
    /// Whether it is entry 0 of a bank, in a file that is laid out in banks. Such a pixel is
    /// transparent in 16 colours, and opaque in 256.
    pub starts_bank: bool,
}

/// Where a run of rows came from, so that an error can point into the right file.
#[derive(Clone, Debug)]
struct Origin {
    first_row: usize,
    path: PathBuf,
    corner: (usize, usize),
}

/// Pixels in the console's 15-bit colour, with the palette order of an indexed file.
///
/// ```
/// let wall = rasterline_assets::Image::open("gfx/wall.png")?;
/// assert_eq!((wall.width(), wall.height()), (256, 96));
/// assert_eq!(wall.crop(8, 16, 32, 32)?.index(0, 0), wall.index(8, 16));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Image {
    pub(crate) path: PathBuf,
    width: usize,
    height: usize,
    pixels: Vec<Option<Ink>>,
    /// The whole palette of an indexed file.
    pub(crate) palette: BTreeMap<u8, u16>,
    /// The indices that the file's opaque pixels use.
    pub(crate) used: BTreeSet<u8>,
    /// The indices to load whether used or not.
    pub(crate) kept: BTreeSet<u8>,
    origins: Vec<Origin>,
    pub(crate) film: Film,
    /// If it is a road in perspective: how far the viewer may go from the road's middle, in pixels.
    pub(crate) road_max_x: Option<u16>,
}

impl Image {
    /// Puts images of one width below each other, the first on top.
    ///
    /// Where two indexed files give one index different colours, the upper one keeps it.
    pub fn stack(images: &[&Image]) -> Result<Self> {
        let names: Vec<_> = images.iter().map(|image| image.path.to_string_lossy()).collect();
        let width = images.first().map_or(0, |image| image.width);
        let mut stack = Self::blank(names.join(" + ").as_ref(), width, 0);
        for image in images {
            if image.width != width {
                let cause = format!("is {} px wide, but {} is {width}", image.width, names[0]);
                return Err(image.error(cause));
            }
            image.warn_of_later_frames();
            stack.append(image);
        }
        Ok(stack)
    }

    /// The part whose top left corner is at (`x`, `y`), in every frame.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Result<Self> {
        if x.saturating_add(width) > self.width || y.saturating_add(height) > self.height {
            return Err(self.error(format!(
                "is {}x{} px, which does not hold {width}x{height} px at ({x}, {y})",
                self.width, self.height
            )));
        }
        let mut part = self.redraw(width, height, |dx, dy| self.ink(x + dx, y + dy));
        part.origins = (self.origins.iter())
            .map(|Origin { first_row, path, corner }| Origin {
                first_row: first_row.saturating_sub(y),
                path: path.clone(),
                corner: (corner.0 + x, corner.1 + y.saturating_sub(*first_row)),
            })
            .collect();
        let cut = |frame: &LaterFrame| {
            let rows = frame.pixels.chunks(self.width).skip(y).take(height);
            let pixels = rows.flat_map(|row| &row[x..x + width]).copied().collect();
            LaterFrame { pixels, palette: frame.palette.clone() }
        };
        part.film = Film {
            later: self.film.later.iter().map(cut).collect(),
            milliseconds: self.film.milliseconds.clone(),
            tags: self.film.tags.clone(),
        };
        Ok(part)
    }

    /// Keeps these entries of an indexed file's palette even if no pixel uses them.
    ///
    /// Otherwise only the entries in use are loaded, so that pictures can share the palette.
    /// Entry 0 is the backdrop.
    #[must_use]
    pub fn keep_entries(mut self, entries: Range<usize>) -> Self {
        self.kept.extend(self.palette.keys().filter(|&&index| entries.contains(&index.into())));
        self
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// A pixel's colour, five bits a channel with red lowest; `None` if transparent or outside.
    pub fn colour(&self, x: usize, y: usize) -> Option<u16> {
        self.ink(x, y).map(|ink| ink.colour)
    }

    /// An opaque pixel's palette index, if the file is indexed.
    pub fn index(&self, x: usize, y: usize) -> Option<u8> {
        self.ink(x, y)?.index
    }

    pub(crate) fn blank(path: &Path, width: usize, height: usize) -> Self {
        Self {
            path: path.to_owned(),
            width,
            height,
            pixels: vec![None; width * height],
            palette: BTreeMap::new(),
            used: BTreeSet::new(),
            kept: BTreeSet::new(),
            origins: vec![Origin { first_row: 0, path: path.to_owned(), corner: (0, 0) }],
            film: Film::default(),
            road_max_x: None,
        }
    }

    /// Another picture with this one's name and palette.
    pub(crate) fn redraw(
        &self,
        width: usize,
        height: usize,
        mut ink: impl FnMut(usize, usize) -> Option<Ink>,
    ) -> Self {
        Self {
            pixels: (0..width * height).map(|i| ink(i % width, i / width)).collect(),
            width,
            height,
            palette: self.palette.clone(),
            used: self.used.clone(),
            kept: self.kept.clone(),
            road_max_x: self.road_max_x,
            ..Self::blank(&self.path, 0, 0)
        }
    }

    /// As [`redraw`](Self::redraw), but errors go on naming positions in this picture's files.
    pub(crate) fn resize(
        &self,
        width: usize,
        height: usize,
        ink: impl FnMut(usize, usize) -> Option<Ink>,
    ) -> Self {
        Self { origins: self.origins.clone(), ..self.redraw(width, height, ink) }
    }

    /// Replaces every pixel. `ink` is given the picture as it was.
    pub(crate) fn repaint(&mut self, ink: impl Fn(&Self, usize, usize) -> Option<Ink>) {
        self.pixels = self.redraw(self.width, self.height, |x, y| ink(self, x, y)).pixels;
    }

    /// Adds an image of the same width at the bottom.
    pub(crate) fn append(&mut self, below: &Image) {
        for (&index, &colour) in &below.palette {
            if !self.used.contains(&index) && !self.kept.contains(&index) {
                self.palette.insert(index, colour);
                self.used.extend(below.used.get(&index));
                self.kept.extend(below.kept.get(&index));
            }
        }
        self.pixels.extend(below.pixels.iter().map(|pixel| {
            pixel.map(|ink| Ink {
                index: ink.index.filter(|index| self.palette[index] == ink.colour),
                ..ink
            })
        }));
        self.road_max_x = self.road_max_x.or(below.road_max_x);
        self.origins.extend(
            (below.origins.iter().cloned())
                .map(|origin| Origin { first_row: origin.first_row + self.height, ..origin }),
        );
        self.height += below.height;
    }

    pub(crate) fn ink(&self, x: usize, y: usize) -> Option<Ink> {
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { None }
    }

    pub(crate) fn inks(&self) -> impl Iterator<Item = Ink> {
        self.pixels.iter().flatten().copied()
    }

    /// The picture as 16-colour tiles show it: if its file is laid out in banks, entry 0 of each
    /// bank is transparent.
    pub(crate) fn in_16_colours(&self) -> Cow<'_, Self> {
        if !self.frames().flatten().flatten().any(|ink| ink.starts_bank) {
            return Cow::Borrowed(self);
        }
        let mut image = self.clone();
        let later = image.film.later.iter_mut().flat_map(|frame| &mut frame.pixels);
        for pixel in image.pixels.iter_mut().chain(later) {
            pixel.take_if(|ink| ink.starts_bank);
        }
        image.used.retain(|&index| !usize::from(index).is_multiple_of(BANK));
        Cow::Owned(image)
    }

    /// Each ink once. It marks them in a table, because a build script is not optimised, and would
    /// take long to sort every pixel.
    pub(crate) fn distinct_inks(&self) -> BTreeSet<Ink> {
        let mut seen = vec![false; 257 << 16];
        let place = |ink: &Ink| {
            let index = ink.index.map_or(256, usize::from);
            index << 16 | usize::from(ink.starts_bank) << 15 | usize::from(ink.colour)
        };
        self.inks().filter(|ink| !std::mem::replace(&mut seen[place(ink)], true)).collect()
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(&self.path, cause)
    }

    /// An error that names the file which the pixel came from, and its place there.
    pub(crate) fn error_at(&self, x: usize, y: usize, cause: impl std::fmt::Display) -> Error {
        let origin = self.origins.iter().rfind(|origin| origin.first_row <= y);
        let Origin { first_row, path, corner } = origin.expect("row 0 has an origin");
        Error::new(path, format!("at ({}, {}): {cause}", corner.0 + x, corner.1 + y - first_row))
    }

    /// Checks that the image is made of whole `width` x `height` parts.
    pub(crate) fn check_grid(&self, width: usize, height: usize, parts: &str) -> Result {
        let whole = self.width.is_multiple_of(width) && self.height.is_multiple_of(height);
        if whole && !self.pixels.is_empty() {
            return Ok(());
        }
        Err(self.error(format!(
            "is {}x{} px, which is no multiple of the {width}x{height} px {parts}",
            self.width, self.height
        )))
    }
}
