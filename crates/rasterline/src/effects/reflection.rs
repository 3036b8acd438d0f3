//! The picture above a waterline, mirrored and rippling below it.

use agb_fixnum::{Num, Vector2D, vec2};

use crate::{
    Angle, HEIGHT, Layer, LineTable,
    maths::{coarse_sin, step_of, turned},
    table::VISIBLE,
};

/// Water: each line from `surface` down shows the line as far above it, rippled.
///
/// At `d` lines under the surface, the ripple moves a line sideways by
/// `amplitude × (d + 16) ÷ 96 × sin(phase − 12 d ÷ (d + 32))`, with the angle in turns: ripples grow
/// longer and wider toward the viewer.
///
/// It mirrors the scroll effects already shown on its layers too, so show it after them.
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reflection {
    /// The first line of water, from 0 to 160; others are clamped.
    pub surface: i32,
    /// The ripple's largest offset 80 lines down, in pixels from 0 to 64; others are clamped.
    pub amplitude: Num<i32, 8>,
    /// The ripple's phase at the surface.
    pub phase: Angle,
    /// How far the phase moves in a frame. At first, a turn in 64 frames.
    pub speed: Angle,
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
        Self { surface, amplitude: amplitude.into(), phase: Num::from_raw(0), speed: step_of(64) }
    }

    /// Moves it on by some frames: 1, or `raster.elapsed()` to keep time through lag.
    pub fn advance(&mut self, frames: u32) {
        self.phase = turned(self.phase, self.speed, frames as i32);
    }

    /// Its own offsets on a line, without those that it mirrors: 0 above the water.
    pub fn offset_at(&self, line: i32) -> Vector2D<i32> {
        let surface = self.surface.clamp(0, HEIGHT);
        if !(surface..HEIGHT).contains(&line) {
            return vec2(0, 0);
        }
        let depth = line - surface;
        vec2(self.ripple()(depth as usize), -2 * depth - 1)
    }

    /// Shows it on some layers, for this frame. It claims their scroll registers under the surface.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layers: &[Layer]) {
        let (table, surface) = (frame.as_mut(), self.surface.clamp(0, HEIGHT));
        let mut ripple = [0; VISIBLE];
        each_depth(&mut ripple[..(HEIGHT - surface) as usize], 0, self.ripple());
        for layer in layers {
            for (target, is_x) in [(layer.scroll_x(), true), (layer.scroll_y(), false)] {
                let mut above = [0; VISIBLE];
                let above = &mut above[..surface as usize];
                let any = target.read_bits(table, 0, above);
                target.fill(table, surface..HEIGHT, None, |_, cells, base| {
                    if is_x {
                        each_depth(cells, base, |depth| ripple[depth].into());
                    } else {
                        each_depth(cells, base, |depth| -2 * depth as i32 - 1);
                    }
                    for (cell, offset) in cells.iter_mut().zip(above.iter().rev()).filter(|_| any) {
                        *cell = cell.wrapping_add(*offset);
                    }
                });
            }
        }
    }

    /// The sideways offset at a depth.
    #[inline(always)]
    fn ripple(&self) -> impl Fn(usize) -> i32 {
        // Pixels for each line of depth, with 16 bits of fraction: 683 ÷ 256 is 256 ÷ 96.
        let growth = (self.amplitude.to_raw().clamp(0, 64 << 8) * 683) >> 8;
        let phase = self.phase.to_raw() as u32;
        move |depth| {
            let sine = coarse_sin(phase.wrapping_sub(DELAY[depth].into()) << 16);
            (sine * ((growth * (depth as i32 + 16)) >> 8) + (1 << 21)) >> 22
        }
    }
}

#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn each_depth(cells: &mut [u16], base: u16, offset_at: impl Fn(usize) -> i32) {
    for (cell, depth) in cells.iter_mut().zip(0..VISIBLE) {
        *cell = base.wrapping_add(offset_at(depth) as u16);
    }
}
