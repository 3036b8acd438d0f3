//! The swirling backdrop of a battle, in the manner of EarthBound.

use core::ops::Range;

use crate::{
    Angle, HEIGHT, Layer, LineTable,
    fixnum::{Num, Vector2D, vec2},
    lines::Sine,
    maths::{step_of, turned},
};

/// How a [`Backdrop`] moves its layer, where `s = amplitude × sin(phase + step × line)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distortion {
    /// The horizontal offset is `s`.
    Horizontal,
    /// The horizontal offset is `s` on even lines and `−s` on odd ones, so the picture doubles.
    Interlaced,
    /// The vertical offset is `s + squeeze × line`.
    Vertical,
}

/// How fast a [`Backdrop`] changes shape: each frame adds these to its fields of the same names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drift {
    /// In pixels.
    pub amplitude: Num<i32, 8>,
    /// In turns a line.
    pub step: Angle,
    /// In rows a line.
    pub squeeze: Num<i32, 16>,
}

impl core::ops::Neg for Drift {
    type Output = Self;

    /// The opposite drift, which undoes this one.
    fn neg(self) -> Self {
        Self { amplitude: -self.amplitude, step: -self.step, squeeze: -self.squeeze }
    }
}

/// A sine distortion of one layer, whose shape drifts. A battle's backdrop is two such layers,
/// blended, each with a [`PaletteCycle`](super::PaletteCycle).
///
/// It claims one scroll register, so a layer can have a vertical backdrop together with a
/// horizontal or an interlaced one.
///
/// ```
/// use rasterline::effects::{Backdrop, Distortion};
/// use rasterline::{Layer, LineTable, fixnum::num};
///
/// let mut swirl = Backdrop::new(Distortion::Interlaced, 10, 400);
/// (swirl.speed, swirl.drift.amplitude) = (num!(0.125), num!(1));
/// swirl.advance(2);
///
/// let (mut frame, layer) = (LineTable::new(), Layer::new(0, (0, 0)));
/// swirl.show(&mut frame, layer);
/// assert_eq!([0, 1].map(|line| layer.scroll_x().value(&frame, line)), [Some(12), Some(-12)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backdrop {
    /// How it moves the lines.
    pub distortion: Distortion,
    /// The sine's largest offset, in pixels. It acts in steps of a quarter.
    pub amplitude: Num<i32, 8>,
    /// How far the phase moves from one line to the next: one over the wavelength.
    pub step: Angle,
    /// The rows that a [vertical](Distortion::Vertical) one skips on each line. The default is 0.
    pub squeeze: Num<i32, 16>,
    /// The phase at line 0.
    pub phase: Angle,
    /// How far the phase moves in a frame. The default is a turn in 128 frames.
    pub speed: Angle,
    /// How its shape changes with time. It starts with no drift. A drift goes on without limit, so
    /// negate it now and then.
    pub drift: Drift,
    top: i32,
    bottom: i32,
}

impl Backdrop {
    /// A distortion of `amplitude` pixels that repeats every `wavelength` lines (at least 1).
    pub fn new(distortion: Distortion, amplitude: impl Into<Num<i32, 8>>, wavelength: i32) -> Self {
        Self {
            top: 0,
            bottom: HEIGHT,
            distortion,
            amplitude: amplitude.into(),
            step: step_of(wavelength),
            squeeze: Num::from_raw(0),
            phase: Num::from_raw(0),
            speed: step_of(128),
            drift: Drift::default(),
        }
    }

    /// Returns the same effect on just these lines. Until then it has all 160.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    #[inline]
    const fn lines(&self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Lets some frames pass. Give it `raster.elapsed()`, so that it keeps time when the game lags.
    #[inline]
    pub fn advance(&mut self, frames: u32) {
        fn drift<const N: usize>(value: &mut Num<i32, N>, rate: Num<i32, N>, frames: i32) {
            *value = Num::from_raw(value.to_raw().wrapping_add(rate.to_raw().wrapping_mul(frames)));
        }
        let frames = frames as i32;
        self.phase = turned(self.phase, self.speed, frames);
        drift(&mut self.amplitude, self.drift.amplitude, frames);
        drift(&mut self.step, self.drift.step, frames);
        drift(&mut self.squeeze, self.drift.squeeze, frames);
    }

    /// The scroll offsets that it gives a line, for a sprite to follow, or 0 outside its lines.
    pub fn offset_at(&self, line: i32) -> Vector2D<i32> {
        let offset = if self.lines().contains(&line) { self.sine().at(line) } else { 0 };
        if self.distortion == Distortion::Vertical { vec2(0, offset) } else { vec2(offset, 0) }
    }

    /// Shows it on a layer, for this frame.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        let is_vertical = self.distortion == Distortion::Vertical;
        let scroll = if is_vertical { layer.scroll_y() } else { layer.scroll_x() };
        scroll.write(frame, self.lines(), |mut cells| cells.sine(self.sine()));
    }

    #[inline]
    fn sine(&self) -> Sine {
        let sine = |step| Sine::new(self.amplitude, self.phase, step);
        match self.distortion {
            Distortion::Horizontal => sine(self.step),
            // Half a turn more on each line negates the odd ones, at no cost.
            Distortion::Interlaced => sine(turned(self.step, step_of(2), 1)),
            Distortion::Vertical => sine(self.step).sloped(self.squeeze),
        }
    }
}
