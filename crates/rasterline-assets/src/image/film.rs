//! The further frames of an animated file.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Image, Ink};
use crate::Result;

/// What an Aseprite file has beside its first frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Film {
    pub(super) later: Vec<LaterFrame>,
    /// How long each frame lasts, the first too.
    pub milliseconds: Vec<u16>,
    pub tags: Vec<FileTag>,
}

/// A frame after the first.
#[derive(Clone, Debug)]
pub(super) struct LaterFrame {
    pub pixels: Vec<Option<Ink>>,
    /// An indexed file may change its palette from frame to frame.
    pub palette: BTreeMap<u8, u16>,
}

/// A named run of frames, as an Aseprite file has it.
#[derive(Clone, Debug)]
pub(crate) struct FileTag {
    pub name: String,
    /// Never empty.
    pub frames: Range<usize>,
    pub backward: bool,
    /// Whether it turns round at each end.
    pub bounces: bool,
    /// How many times it runs from one end to the other, or 0 if it never stops.
    pub passes: u16,
}

impl Image {
    /// How many frames it has: 1, unless it is from an animated Aseprite file.
    pub(crate) fn frame_count(&self) -> usize {
        self.film.later.len() + 1
    }

    /// One frame by itself, counted from 0, with the palette that it has in its file.
    pub fn frame(&self, number: usize) -> Result<Self> {
        let count = self.frame_count();
        let pixels = (self.frames().nth(number))
            .ok_or_else(|| self.error(format!("has no frame {number}; they are 0..{count}")))?;
        let mut frame = self.resize(self.width, self.height, |x, y| pixels[y * self.width + x]);
        if number > 0 {
            frame.palette.clone_from(&self.film.later[number - 1].palette);
        }
        Ok(frame)
    }

    /// Every frame, each below the one before, with the first one's palette.
    pub(crate) fn filmstrip(&self) -> Self {
        let pixels = self.frames().flatten().copied().collect();
        let height = self.height * self.frame_count();
        Self { pixels, height, film: Film::default(), ..self.clone() }
    }

    /// Warns if there are several frames. A conversion that takes only the first calls this.
    pub(crate) fn warn_of_later_frames(&self) {
        let count = self.frame_count();
        if count > 1 {
            let cause = format!("has {count} frames, and only the first is used here");
            self.error(cause + "; choose one with `Image::frame`").warn();
        }
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = &Vec<Option<Ink>>> {
        [&self.pixels].into_iter().chain(self.film.later.iter().map(|frame| &frame.pixels))
    }
}
