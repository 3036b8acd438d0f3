//! A sine wave on a scroll register.

use core::ops::Range;

use crate::{
    Angle, HEIGHT, LineTable, Target,
    fixnum::Num,
    lines::Sine,
    maths::{step_of, turned},
};

/// A sine wave: a line's offset is `amplitude × sin(phase + step × line)`, rounded.
///
/// On `scroll_x` the picture sways; on `scroll_y` it stretches and squeezes.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::Wave};
///
/// let (mut frame, layer) = (LineTable::new(), Layer::new(0, (0, 0)));
/// let mut wave = Wave::new(6, 32);
/// wave.show(&mut frame, layer.scroll_x());
/// assert_eq!([0, 8, 16, 24].map(|line| wave.offset_at(line)), [0, 6, 0, -6]);
///
/// wave.advance(1); // Once a frame, to make it travel.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wave {
    /// The largest offset, in pixels. It acts in steps of a quarter.
    pub amplitude: Num<i32, 8>,
    /// How far the phase moves from one line to the next: one over the wavelength.
    pub step: Angle,
    /// The phase at line 0.
    pub phase: Angle,
    /// How far the phase moves in a frame. The default is a turn in 64 frames.
    pub speed: Angle,
    top: i32,
    bottom: i32,
}

impl Wave {
    /// A wave of `amplitude` pixels that repeats every `wavelength` lines (at least 1).
    pub fn new(amplitude: impl Into<Num<i32, 8>>, wavelength: i32) -> Self {
        Self {
            top: 0,
            bottom: HEIGHT,
            amplitude: amplitude.into(),
            step: step_of(wavelength),
            phase: Num::from_raw(0),
            speed: step_of(64),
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
        self.phase = turned(self.phase, self.speed, frames as i32);
    }

    /// The scroll offset that it gives a line, for a sprite to follow, or 0 outside its lines.
    pub fn offset_at(&self, line: i32) -> i32 {
        if self.lines().contains(&line) { self.sine().at(line) } else { 0 }
    }

    /// Shows it on a scroll register, for this frame.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, scroll: Target<i32>) {
        scroll.write(frame, self.lines(), |mut cells| cells.sine(self.sine()));
    }

    #[inline]
    fn sine(&self) -> Sine {
        Sine::new(self.amplitude, self.phase, self.step)
    }
}
