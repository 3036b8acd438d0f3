//! The animations that an Aseprite file names.

use std::ops::Range;

use super::{SPRITE, SpriteFrame, Sprites};
use crate::image::FileTag;
use crate::module::{Asset, Declare};
use crate::{Error, Module, Result};

/// A named run of [`Sprites`] from an Aseprite file, which loops for ever.
///
/// In a [`Module`] it becomes agb's `Tag`, which plays in the direction that the file gives.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    tag: &'a FileTag,
    frames: &'a [SpriteFrame],
}

/// A named run of [`Sprites`] from an Aseprite file, which may come to an end.
///
/// In a [`Module`] it becomes a `rasterline::art::Clip<Sprite>`, which has the tag's direction, its
/// repeat count and the length of each frame.
#[derive(Clone, Copy, Debug)]
pub struct TagClip<'a>(Tag<'a>);

impl Sprites {
    /// The first tag of that name in an Aseprite file, as agb's `Tag`.
    ///
    /// # Errors
    /// If there is none, or it has a repeat count. agb's `Tag` never stops, so such a tag needs
    /// [`clip`](Self::clip).
    pub fn tag(&self, name: &str) -> Result<Tag<'_>> {
        let TagClip(found) = self.clip(name)?;
        if found.tag.passes > 0 {
            let cause = format!(
                "tag {name:?} has the repeat count {}, and agb's `Tag` never stops; use \
                 `Sprites::clip` in place of `tag`, or untick Repeat in Tag Properties",
                found.tag.passes
            );
            return Err(Error::new(&self.path, cause));
        }
        Ok(found)
    }

    /// The first tag of that name in an Aseprite file, with or without a repeat count.
    pub fn clip(&self, name: &str) -> Result<TagClip<'_>> {
        let tag = self.tags.iter().find(|tag| tag.name == name).ok_or_else(|| {
            let names: Vec<_> = self.tags.iter().map(|tag| &tag.name).collect();
            Error::new(&self.path, format!("has no tag {name:?}; its tags are {names:?}"))
        })?;
        Ok(TagClip(Tag { tag, frames: &self.frames[tag.frames.clone()] }))
    }
}

impl Tag<'_> {
    /// Its frames' numbers among [`Sprites::frames`].
    pub fn frames(&self) -> Range<usize> {
        self.tag.frames.clone()
    }
}

impl Asset for Tag<'_> {}

impl Declare for Tag<'_> {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let mut frames: Vec<_> = self.frames.iter().map(|frame| frame.expression(module)).collect();
        // agb's directions are 0 for forward, 1 for backward and 2 for ping-pong. Its ping-pong
        // always starts forward, and divides by zero if there is only one frame.
        let direction = match *self.tag {
            FileTag { bounces: true, backward, .. } if frames.len() > 1 => {
                if backward {
                    frames.reverse();
                }
                2
            }
            FileTag { backward, .. } => u8::from(backward),
        };
        let (kind, frames) = ("::agb::display::object::Tag", frames.join(",\n"));
        (kind.into(), format!("{kind}::new(&const {{ [{frames}] }}, {direction})"))
    }
}

impl TagClip<'_> {
    /// The frames in the order in which they play until that order repeats, as their numbers among
    /// [`Sprites::frames`].
    pub fn cycle(&self) -> Vec<usize> {
        let FileTag { ref frames, backward, bounces, .. } = *self.0.tag;
        let mut cycle = Vec::from_iter(frames.clone());
        if backward {
            cycle.reverse();
        }
        if bounces && frames.len() > 2 {
            // The frame at each end is shown once, not once for each direction.
            cycle.extend_from_within(1..frames.len() - 1);
            cycle[frames.len()..].reverse();
        }
        cycle
    }

    /// How many frames it shows before it stops; `None` if it has no repeat count.
    pub fn steps(&self) -> Option<usize> {
        let FileTag { ref frames, bounces, passes, .. } = *self.0.tag;
        let (count, passes) = (frames.len(), usize::from(passes));
        (passes > 0)
            .then(|| if bounces && count > 1 { 1 + passes * (count - 1) } else { passes * count })
    }
}

impl Asset for TagClip<'_> {}

impl Declare for TagClip<'_> {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let Self(Tag { tag, frames }) = self;
        let step = |number: usize| {
            let frame = &frames[number - tag.frames.start];
            format!("({}, {})", frame.expression(module), frame.milliseconds().unwrap_or(0))
        };
        let cycle = self.cycle().into_iter().map(step).collect::<Vec<_>>().join(",\n");
        let (kind, steps) = ("::rasterline::art::Clip", self.steps());
        (format!("{kind}<{SPRITE}>"), format!("{kind}::new(&const {{ [{cycle}] }}, {steps:?})"))
    }
}
