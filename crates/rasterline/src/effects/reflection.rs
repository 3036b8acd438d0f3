//! The picture above a waterline, mirrored and rippling below it.

use core::ops::Range;

use crate::{
    ALL_LINES, Angle, HEIGHT, Layer, LineTable, Target,
    fixnum::{Num, Vector2D, vec2},
    lines::{Cells, Ramp, in_iwram, quick_sin},
    maths::{step_of, turned},
};

const VISIBLE: usize = HEIGHT as usize;

/// Water: each line from `surface` down shows the line as far above it, rippled.
///
/// At `d` lines under the surface, the ripple moves a line sideways by
/// `amplitude × (d + 16) ÷ 96 × sin(phase − 12 d ÷ (d + 32))`, with the angle in turns: ripples grow
/// longer and wider toward the viewer.
///
/// It also mirrors the scroll effects that were shown on its layers earlier in the frame.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::Reflection};
///
/// let (mut frame, shore) = (LineTable::new(), Layer::new(0, (0, 0)));
/// shore.scroll_x().hold(&mut frame, 0..100, 7);
/// Reflection::new(100, 0).show(&mut frame, &[shore]);
///
/// assert_eq!(110 + shore.scroll_y().value(&frame, 110).unwrap(), 89);
/// assert_eq!(shore.scroll_x().value(&frame, 110), Some(7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reflection {
    /// The first line of water, from 0 to 160; others are clamped.
    pub surface: i32,
    /// The ripple's largest offset 80 lines down, in pixels from 0 to 64; others are clamped.
    pub amplitude: Num<i32, 8>,
    /// The ripple's phase at the surface.
    pub phase: Angle,
    /// How far the phase moves in a frame. The default is a turn in 64 frames.
    pub speed: Angle,
    top: i32,
    bottom: i32,
}

/// How far the ripple's phase is behind the surface's at each depth, 2¹⁶ being a turn.
static DELAY: [u16; VISIBLE] = {
    let mut delay = [0; VISIBLE];
    let mut depth = 0;
    while depth < VISIBLE {
        delay[depth] = (((12 * depth as u32) << 16) / (depth as u32 + 32)) as u16;
        depth += 1;
    }
    delay
};

impl Reflection {
    /// Water from line `surface` down, with ripples of about `amplitude` pixels.
    pub fn new(surface: i32, amplitude: impl Into<Num<i32, 8>>) -> Self {
        let (phase, speed) = (Num::from_raw(0), step_of(64));
        Self { surface, amplitude: amplitude.into(), phase, speed, top: 0, bottom: HEIGHT }
    }

    /// Returns the same water, cut to these lines. The surface stays where it is.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Lets some frames pass. Give it `raster.elapsed()`, so that it keeps time when the game lags.
    pub fn advance(&mut self, frames: u32) {
        self.phase = turned(self.phase, self.speed, frames as i32);
    }

    fn surface(&self) -> i32 {
        self.surface.clamp(0, HEIGHT)
    }

    fn lines(&self) -> Range<i32> {
        self.surface().max(self.top)..self.bottom.min(HEIGHT)
    }

    /// Its own offsets on a line, without those that it mirrors: 0 outside its lines.
    pub fn offset_at(&self, line: i32) -> Vector2D<i32> {
        if !self.lines().contains(&line) {
            return vec2(0, 0);
        }
        vec2(self.ripple()(line - self.surface()), self.flip().at(line))
    }

    /// Shows it on some layers, for this frame. It claims their scroll registers under the surface.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layers: &[Layer]) {
        let (table, depth) = (frame.as_mut(), self.lines().len());
        // With several layers, the ripple is worked out once and copied to each. A single layer
        // needs no copy.
        let mut shared = None;
        if layers.len() > 1 {
            self.fill_ripple(Cells::new(
                self.lines().start,
                &mut shared.insert([0; VISIBLE])[..depth],
            ));
        }
        for layer in layers {
            self.mirror(table, layer.scroll_x(), |cells| match &shared {
                Some(ripple) => cells.copy(ripple),
                None => self.fill_ripple(cells.part(ALL_LINES)),
            });
            self.mirror(table, layer.scroll_y(), |cells| cells.ramp(self.flip()));
        }
    }

    #[inline]
    fn fill_ripple(&self, mut cells: Cells<i32>) {
        let (ripple_at, surface) = (self.ripple(), self.surface());
        in_iwram(move || cells.fill_with(|line| ripple_at(line - surface)));
    }

    /// Gives a scroll register the water's `own` offsets, and those of the lines that it mirrors.
    #[inline]
    #[track_caller]
    fn mirror(
        &self,
        table: &mut LineTable,
        scroll: Target<i32>,
        own: impl FnOnce(&mut Cells<i32>),
    ) {
        let (lines, mut scratch) = (self.lines(), None);
        let offsets =
            scroll.is_claimed(table).then(|| &mut scratch.insert([0; VISIBLE])[..lines.len()]);
        let mirrored = offsets.and_then(|offsets| {
            scroll.read(table, 2 * self.surface() - lines.end.max(0), offsets).then_some(offsets)
        });
        scroll.write(table, lines, |mut cells| {
            own(&mut cells);
            if let Some(offsets) = mirrored {
                offsets.reverse();
                cells.add(offsets);
            }
        });
    }

    /// The vertical offsets that turn the picture over.
    fn flip(&self) -> Ramp<0> {
        Ramp::new(self.surface(), Num::from_raw(-1), Num::from_raw(-2))
    }

    /// The sideways offset at a depth.
    #[inline]
    fn ripple(&self) -> impl Fn(i32) -> i32 + use<> {
        // What each line of depth adds to the ripple's amplitude, with 16 bits of fraction. That is
        // amplitude × 256 ÷ 96, and × 683 >> 8 spares the division.
        let growth = (self.amplitude.to_raw().clamp(0, 64 << 8) * 683) >> 8;
        let phase = (self.phase.to_raw() as u32) << 16;
        move |depth| {
            let sine =
                quick_sin(phase.wrapping_sub(u32::from(DELAY[depth as usize]) << 16)).to_raw();
            (sine * ((growth * (depth + 16)) >> 8) + (1 << 21)) >> 22
        }
    }
}
