//! Heat haze.

use core::ops::Range;

use crate::{
    Angle, HEIGHT, LineTable, Target,
    fixnum::Num,
    lines::{in_iwram, quick_sin, quotient},
    maths::{step_of, turned},
};

/// Heat haze: two waves that rise at different speeds, and fade out toward the top of their lines.
///
/// With `t = phase + step × line`, and `e` going from near 0 on the first line to 1 on the last, a
/// line's offset is `amplitude × e × (5 sin t + 3 sin(t + 2 phase + ¾ step × line)) ÷ 8`, rounded.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::Shimmer};
///
/// let (mut frame, desert) = (LineTable::new(), Layer::new(0, (0, 0)));
/// let haze = Shimmer::new(3).on(60..100);
/// haze.show(&mut frame, desert.scroll_y());
/// assert_eq!(haze.offset_at(60), 0);
/// assert_eq!(desert.scroll_y().value(&frame, 94), Some(haze.offset_at(94)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shimmer {
    /// The largest offset, in pixels, from 0 to 64; others are clamped.
    pub amplitude: Num<i32, 8>,
    /// How far the slower wave's phase moves from one line to the next. The default is a turn in 12.
    pub step: Angle,
    /// The slower wave's phase at line 0.
    pub phase: Angle,
    /// How far the phase moves in a frame. The default is a turn in 96 frames.
    pub speed: Angle,
    top: i32,
    bottom: i32,
}

impl Shimmer {
    /// A haze of up to `amplitude` pixels.
    pub fn new(amplitude: impl Into<Num<i32, 8>>) -> Self {
        let (step, speed) = (step_of(12), step_of(96));
        let phase = Num::from_raw(0);
        Self { amplitude: amplitude.into(), step, phase, speed, top: 0, bottom: HEIGHT }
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
    pub fn advance(&mut self, frames: u32) {
        self.phase = turned(self.phase, self.speed, frames as i32);
    }

    /// The scroll offset that it gives a line, for a sprite to follow, or 0 outside its lines.
    pub fn offset_at(&self, line: i32) -> i32 {
        if self.lines().contains(&line) && (0..HEIGHT).contains(&line) {
            self.walk(line, self.growth())(line)
        } else {
            0
        }
    }

    /// Shows it on a scroll register, for this frame.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, scroll: Target<i32>) {
        scroll.write(frame, self.lines(), |mut cells| {
            // The first lines swing by less than half a pixel, and so round to 0.
            let growth = self.growth();
            let moving = self.top.saturating_add(quotient((1 << 19) - 1, growth.max(1) as i32));
            cells.part(0..moving).fill(0);
            let mut cells = cells.part(moving..HEIGHT);
            let next = self.walk(cells.lines().start, growth);
            in_iwram(move || cells.fill_with(next));
        });
    }

    /// What each line adds to the amplitude, in pixels with 20 bits of fraction. The callers have
    /// checked that there is at least one line.
    #[inline]
    fn growth(&self) -> u32 {
        let count = self.bottom.saturating_sub(self.top);
        quotient(self.amplitude.to_raw().clamp(0, 64 << 8) << 12, count) as u32
    }

    /// Returns a closure that gives the offset of `line` on its first call, and of the next line
    /// down on each call after that.
    #[inline]
    fn walk(&self, line: i32, growth: u32) -> impl FnMut(i32) -> i32 + use<> {
        let mut swing = growth * line.abs_diff(self.top);
        let (phase, step) = (self.phase.to_raw() as u32, self.step.to_raw() as u16 as u32);
        let (slow_step, fast_step) = (step << 16, (step * 7) << 14);
        let mut slow = (phase << 16).wrapping_add(slow_step.wrapping_mul(line as u32));
        let mut fast =
            (phase << 16).wrapping_mul(3).wrapping_add(fast_step.wrapping_mul(line as u32));
        move |_| {
            swing += growth;
            let sum = 5 * quick_sin(slow).to_raw() + 3 * quick_sin(fast).to_raw();
            (slow, fast) = (slow.wrapping_add(slow_step), fast.wrapping_add(fast_step));
            (sum * (swing >> 14) as i32 + (1 << 22)) >> 23
        }
    }
}
