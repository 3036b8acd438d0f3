//! A fade, and a mosaic, that deepen from line to line.

use core::ops::Range;

use crate::{
    Blend, Fade, HEIGHT, Layer, Layers, LineTable, Mosaic, Target,
    fixnum::Num,
    lines::{Ramp, quotient},
};

/// Levels that go evenly from `from` on the first of `lines` to `to` on the last, rounded.
#[inline]
fn ramp(lines: &Range<i32>, from: i32, to: i32) -> Ramp<20> {
    let steps = lines.end.abs_diff(lines.start).saturating_sub(1).clamp(1, i32::MAX as u32);
    let slope = quotient((to - from) << 20, steps as i32);
    Ramp::new(lines.start, Num::from_raw((from << 20) + (1 << 19)), Num::from_raw(slope))
}

/// The lines on which a ramp's level changes. A flat ramp has none, and so is written only once.
#[inline]
fn varying(lines: &Range<i32>, from: i32, to: i32) -> Range<i32> {
    lines.start..if from == to { lines.start } else { lines.end }
}

/// A fade to black or white that deepens evenly down a band of lines.
///
/// ```
/// use rasterline::{Blend, Fade, Layers, LineTable, Target, effects::FadeBand};
///
/// let mut frame = LineTable::new();
/// FadeBand::new(Blend::darken(Layers::ALL), Fade::NONE, Fade::FULL).on(127..160).show(&mut frame);
/// assert_eq!(Target::fade(Fade::NONE).value(&frame, 143), Some(Fade::new(8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FadeBand {
    /// What fades there, and which way: [`Blend::darken`] or [`Blend::brighten`].
    pub blend: Blend,
    /// The fade on the first line.
    pub from: Fade,
    /// The fade on the last line.
    pub to: Fade,
    /// The game's own fade, for the lines outside the band, since the register cannot be read. It
    /// starts as none.
    pub resting: Fade,
    top: i32,
    bottom: i32,
}

impl FadeBand {
    /// A fade that goes from `from` on its first line to `to` on the last.
    pub const fn new(blend: Blend, from: Fade, to: Fade) -> Self {
        Self { blend, from, to, resting: Fade::NONE, top: 0, bottom: HEIGHT }
    }

    /// Returns the same effect on just these lines. Until then it has all 160.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Shows it for this frame. It claims BLDCNT and BLDY on its lines.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>) {
        let (lines, from, to) =
            (&(self.top..self.bottom), self.from.sixteenths(), self.to.sixteenths());
        Target::blend().hold(frame, lines.clone(), self.blend);
        let fade = Target::fade(self.resting);
        fade.write_varying(frame, lines.clone(), varying(lines, from, to), |mut cells| {
            cells.bits().ramp(ramp(lines, from, to));
        });
    }
}

/// A mosaic whose blocks widen evenly down a band of lines.
///
/// ```
/// use rasterline::{Layers, LineTable, Mosaic, Target, effects::MosaicBand};
///
/// let mut frame = LineTable::new();
/// MosaicBand::new(2, 16).on(40..55).show(&mut frame, Layers::BG1 | Layers::BG2);
/// assert_eq!(Target::mosaic(Mosaic::NONE).value(&frame, 42), Some(Mosaic::backgrounds(4, 1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MosaicBand {
    /// The blocks' width on the first line, from 1 to 16; others are clamped.
    pub from: i32,
    /// Their width on the last line, likewise.
    pub to: i32,
    /// Their height, likewise, counted from the top of the screen. The default is 1.
    pub height: i32,
    /// The game's own mosaic, since the register cannot be read. Its background size applies
    /// outside the band, and its sprite size on every line. It starts as none.
    pub resting: Mosaic,
    top: i32,
    bottom: i32,
}

impl MosaicBand {
    /// A mosaic whose blocks are `from` pixels wide on its first line, and `to` on the last.
    pub const fn new(from: i32, to: i32) -> Self {
        Self { from, to, height: 1, resting: Mosaic::NONE, top: 0, bottom: HEIGHT }
    }

    /// Returns the same effect on just these lines. Until then it has all 160.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Shows it on some backgrounds, for this frame. It claims MOSAIC, and those backgrounds'
    /// BGxCNT, on its lines.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, backgrounds: impl Into<Layers>) {
        let (lines, backgrounds) = (&(self.top..self.bottom), backgrounds.into());
        for layer in (0..4).map(|index| Layer::new(index, (0, 0))) {
            if backgrounds.contains(layer.into()) {
                layer.mosaic().hold(frame, lines.clone(), true);
            }
        }
        // A console and mGBA place the rows of blocks differently if their height changes during a
        // frame. So unless the game has a background mosaic of its own, every line gets the band's
        // height.
        let size = |width| Mosaic::backgrounds(width, self.height);
        let (from, to) = (size(self.from).bits().into(), size(self.to).bits().into());
        let (own, sprites) = (self.resting.bits(), self.resting.bits() & 0xFF00);
        let side = |shift: u16| i32::from(own >> shift & 15) + 1;
        let resting =
            if own == sprites { size(1).with_sprites(side(8), side(12)) } else { self.resting };
        let mosaic = Target::mosaic(resting);
        mosaic.write_varying(frame, lines.clone(), varying(lines, from, to), |mut cells| {
            cells.bits().ramp(ramp(lines, from, to));
            if sprites != 0 {
                cells.bits().add(&[sprites.cast_signed(); HEIGHT as usize]);
            }
        });
    }
}
