//! The further frames of an animated file.

use super::{Image, Ink};
use crate::Result;
use crate::sprites::Span;

/// What an Aseprite file has beside its first frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Film {
    /// The pixels of each frame after the first.
    pub(super) later: Vec<Vec<Option<Ink>>>,
    /// How long each frame lasts, the first too.
    pub milliseconds: Vec<u16>,
    pub tags: Vec<Span>,
}

impl Image {
    /// How many frames it has: 1, unless it is from an animated Aseprite file.
    pub(crate) fn frame_count(&self) -> usize {
        self.film.later.len() + 1
    }

    /// One frame by itself, counted from 0.
    pub fn frame(&self, number: usize) -> Result<Self> {
        let count = self.frame_count();
        let pixels = (self.frames().nth(number))
            .ok_or_else(|| self.error(format!("has no frame {number}; they are 0..{count}")))?;
        Ok(self.resize(self.width, self.height, |x, y| pixels[y * self.width + x]))
    }

    /// Every frame, each below the one before.
    pub(crate) fn filmstrip(&self) -> Self {
        let pixels = self.frames().flatten().copied().collect();
        let height = self.height * self.frame_count();
        Self { pixels, height, film: Film::default(), ..self.clone() }
    }

    /// For whatever has no use for more than one frame.
    pub(crate) fn warn_of_later_frames(&self) {
        let count = self.frame_count();
        if count > 1 {
            let cause = format!("has {count} frames, and only the first is used here");
            self.error(cause + "; choose one with `Image::frame`").warn();
        }
    }

    fn frames(&self) -> impl Iterator<Item = &Vec<Option<Ink>>> {
        [&self.pixels].into_iter().chain(&self.film.later)
    }
}
