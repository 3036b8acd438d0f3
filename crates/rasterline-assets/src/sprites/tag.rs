//! The animations that an Aseprite file names.

use std::ops::Range;

use super::{SpriteFrame, Sprites};
use crate::module::{Asset, Declare};
use crate::{Error, Module, Result};

/// A tag as its file has it.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub name: String,
    /// Never empty.
    pub frames: Range<usize>,
    pub backward: bool,
    /// Whether it turns round at each end.
    pub bounces: bool,
}

/// A named run of [`Sprites`], from an Aseprite file.
///
/// In a [`Module`] it becomes agb's `Tag`, which plays in the direction that the file gives.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    span: &'a Span,
    frames: &'a [SpriteFrame],
}

impl Sprites {
    /// The first tag of that name in an Aseprite file.
    pub fn tag(&self, name: &str) -> Result<Tag<'_>> {
        let span = self.tags.iter().find(|span| span.name == name).ok_or_else(|| {
            let names: Vec<_> = self.tags.iter().map(|span| &span.name).collect();
            Error::new(&self.path, format!("has no tag {name:?}; its tags are {names:?}"))
        })?;
        Ok(Tag { span, frames: &self.frames[span.frames.clone()] })
    }
}

impl Tag<'_> {
    /// Its frames' numbers among [`Sprites::frames`].
    pub fn frames(&self) -> Range<usize> {
        self.span.frames.clone()
    }
}

impl Asset for Tag<'_> {}

impl Declare for Tag<'_> {
    fn declare(&self, module: &mut Module) -> (String, String) {
        let mut frames: Vec<_> = self.frames.iter().map(|frame| frame.expression(module)).collect();
        // agb numbers forward, backward and ping-pong. The last always starts forward, and divides
        // by zero if it has one frame.
        let direction = match *self.span {
            Span { bounces: true, backward, .. } if frames.len() > 1 => {
                if backward {
                    frames.reverse();
                }
                2
            }
            Span { backward, .. } => u8::from(backward),
        };
        let (kind, frames) = ("::agb::display::object::Tag", frames.join(",\n"));
        (kind.into(), format!("{kind}::new(&const {{ [{frames}] }}, {direction})"))
    }
}
