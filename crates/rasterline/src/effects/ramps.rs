//! A fade, and a mosaic, that deepen from line to line.

use core::ops::Range;

use crate::{Blend, Fade, Layer, Layers, LineTable, Mosaic, Target, lines::quotient};

/// Levels that go evenly from `from` on the first of `lines` to `to` on the last, rounded.
fn ramp(lines: &Range<i32>, from: i32, to: i32) -> impl Fn(i32) -> i32 + use<> {
    let (first, steps) = (lines.start, lines.end.abs_diff(lines.start).saturating_sub(1).max(1));
    let slope = quotient((to - from) << 20, steps.min(i32::MAX as u32) as i32);
    move |line| ((from << 20) + slope.wrapping_mul(line.wrapping_sub(first)) + (1 << 19)) >> 20
}

/// A fade to black or white that deepens evenly down a band of lines.
///
/// ```
/// use rasterline::{Blend, Fade, Layers, LineTable, Target, effects::FadeBand};
///
/// let mut frame = LineTable::new();
/// FadeBand::new(127..160, Blend::darken(Layers::ALL), Fade::NONE, Fade::FULL).show(&mut frame);
/// assert_eq!(Target::fade(Fade::NONE).value(&frame, 143), Some(Fade::new(8)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FadeBand {
    /// The band's lines.
    pub lines: Range<i32>,
    /// What fades there, and which way: [`Blend::darken`] or [`Blend::brighten`].
    pub blend: Blend,
    /// The fade on the first line.
    pub from: Fade,
    /// The fade on the last line.
    pub to: Fade,
    /// The game's own fade, for the other lines. At first, none.
    pub resting: Fade,
}

impl FadeBand {
    /// A fade that goes from `from` on the first of `lines` to `to` on the last.
    pub const fn new(lines: Range<i32>, blend: Blend, from: Fade, to: Fade) -> Self {
        Self { lines, blend, from, to, resting: Fade::NONE }
    }

    /// Shows it for this frame. It claims BLDCNT and BLDY on its lines.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>) {
        let level = ramp(&self.lines, self.from.sixteenths(), self.to.sixteenths());
        Target::blend().hold(frame, self.lines.clone(), self.blend);
        Target::fade(self.resting).drive(
            frame,
            self.lines.clone(),
            |line| Fade(level(line) as u16),
        );
    }
}

/// A mosaic whose blocks widen evenly down a band of lines.
///
/// ```
/// use rasterline::{Layers, LineTable, Mosaic, Target, effects::MosaicBand};
///
/// let mut frame = LineTable::new();
/// MosaicBand::new(40..55, 2, 16).show(&mut frame, Layers::BG1 | Layers::BG2);
/// assert_eq!(Target::mosaic(Mosaic::NONE).value(&frame, 42), Some(Mosaic::backgrounds(4, 1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MosaicBand {
    /// The band's lines.
    pub lines: Range<i32>,
    /// The blocks' width on the first line, from 1 to 16; others are clamped.
    pub from: i32,
    /// Their width on the last line, likewise.
    pub to: i32,
    /// Their height, likewise, counted from the top of the screen. At first, 1.
    pub height: i32,
}

impl MosaicBand {
    /// A mosaic whose blocks are `from` pixels wide on the first of `lines`, and `to` on the last.
    pub const fn new(lines: Range<i32>, from: i32, to: i32) -> Self {
        Self { lines, from, to, height: 1 }
    }

    /// Shows it on some backgrounds, for this frame. It claims MOSAIC, and those backgrounds'
    /// BGxCNT, on its lines.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, backgrounds: impl Into<Layers>) {
        let backgrounds = backgrounds.into().0;
        for index in (0..4).filter(|index| backgrounds & 1 << index != 0) {
            Layer::new(index, (0, 0)).mosaic().hold(frame, self.lines.clone(), true);
        }
        // The hardware counts block rows from line 0 by the height that it has on each line, and
        // mGBA divides by it. They agree if the height never changes.
        let narrowest = Mosaic::backgrounds(1, self.height);
        let width = ramp(&self.lines, self.from.clamp(1, 16) - 1, self.to.clamp(1, 16) - 1);
        let size = |line| Mosaic(narrowest.0 | width(line) as u16);
        Target::mosaic(narrowest).drive(frame, self.lines.clone(), size);
    }
}
