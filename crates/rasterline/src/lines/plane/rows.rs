//! The rows of a mode-7 plane.
//!
//! On the line `d` below the horizon, each of PA, PC, X and Y is a constant plus a factor ÷ `d`.
//! Working that out takes four multiplications a line, which would be half the loop's time, so only
//! the lines near the horizon do it. Further down, the curve of 1 ÷ `d` is nearly straight. There
//! the loop follows it in straight pieces of up to eight lines, called *chords*, using only
//! additions. No line is more than 1/16 of a line from its true depth.
//!
//! The rows are filled toward the horizon, so that rounding gathers where map pixels are smallest.

use super::Camera;
use crate::{fixnum::Num, lines::Rows};

/// The furthest that a line can be below the horizon.
const DEEPEST: usize = 608;
/// Up to this many lines below the horizon, every row is worked out by multiplication.
const NEAR: usize = 31;
/// The same limit, for a camera that sees so far that a chord's slope would overflow.
const NEAR_AT_LONG_REACH: usize = 47;
const LONG_REACH: i32 = 130_000 << 10;
const LONGEST_CHORD: usize = 8;

/// A camera, as the assembly loads it. Lengths are in map pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(super) struct View {
    /// The sine and the cosine of the yaw, 2.30.
    pub(super) sin: i32,
    pub(super) cos: i32,
    /// A line's scale is this ÷ `d`. 22.10.
    pub(super) lift: i32,
    reach: i32,
    /// How far behind the camera distances are measured from, which is 0 unless it is pitched.
    /// 22.10.
    pub(super) setback: i32,
    /// The greatest `d` whose row is worked out by multiplication.
    near: usize,
    /// The camera's position, 24.8.
    pub(super) x: i32,
    pub(super) y: i32,
}

impl View {
    /// A line's distance is this ÷ `d`. 22.10.
    #[inline]
    pub(super) const fn reach(&self) -> i32 {
        self.reach
    }

    /// Sets the [reach](Self::reach).
    #[inline]
    pub(super) const fn set_reach(&mut self, reach: i32) {
        self.reach = reach;
        self.near = if reach < LONG_REACH { NEAR } else { NEAR_AT_LONG_REACH };
    }
}

/// The chord that starts at one depth and runs toward the horizon.
#[derive(Clone, Copy)]
#[repr(C)]
struct Chord {
    /// The top 16 bits are how much 1 ÷ `d` grows on each line, 0.24. The low byte is the chord's
    /// length in lines, times 8, which is the size of a `Chord`.
    run: u32,
    /// Its first value of 1 ÷ `d`, with 36 fractional bits.
    start: i32,
}

/// The chord that starts at each depth. One of `n` lines strays by up to n² ÷ 4d lines from the
/// curve. Its ends are set 1/16 of a line to the other side of the curve, so it may stray by 1/8.
static CHORDS: [Chord; DEEPEST + 1] = {
    const fn reciprocal(depth: usize) -> u64 {
        (16 << 36) / (16 * depth as u64 + 1)
    }
    // The entries near the horizon are never followed. They have a length of one line, which takes
    // the assembly's loop past its end, and so stops it.
    let mut chords = [Chord { run: 8, start: 0 }; DEEPEST + 1];
    let mut depth = NEAR + 1;
    while depth <= DEEPEST {
        let mut lines = LONGEST_CHORD;
        while lines > depth - NEAR || 2 * (lines * lines - lines % 2) > depth - lines {
            lines -= 1;
        }
        let rise = reciprocal(depth - lines) - reciprocal(depth);
        let slope = (rise / lines as u64 + (1 << 11)) >> 12;
        let run = ((slope as u32) << 16) | (8 * lines as u32);
        chords[depth] = Chord { run, start: reciprocal(depth) as i32 };
        depth += 1;
    }
    chords
};

impl Rows<'_> {
    /// Gives the lines below the camera's horizon the ground that it sees there, in about 18 cycles
    /// each, or 30 near the horizon. The other rows stay as they are.
    ///
    /// ```
    /// use rasterline::prelude::*;
    ///
    /// let (mut frame, map) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY).affine());
    /// let camera = Camera::new(); // 32 px up, with the horizon on line 80.
    /// map.write(&mut frame, camera.ground_lines(), |mut rows| rows.plane(&camera));
    /// assert_eq!(map.value(&frame, 80 + 64).unwrap().matrix.a, num!(0.5));
    /// ```
    #[inline]
    pub fn plane(&mut self, camera: &Camera) {
        let depth = (self.lines().end - 1).wrapping_sub(camera.horizon());
        fill::<false>(self.rows, depth, &camera.view);
    }

    /// Gives the lines above the camera's horizon the ceiling that it sees there, which is
    /// `altitude` above the ground. The ceiling is kept 1 to 256 pixels above the camera. The other
    /// rows stay as they are.
    #[inline]
    pub fn ceiling(&mut self, camera: &Camera, altitude: Num<i32, 8>) {
        let depth = camera.horizon().wrapping_sub(self.lines().start);
        fill::<true>(self.rows, depth, &camera.view_of_ceiling(altitude));
    }
}

/// Fills `rows` toward the horizon, which is `depth` lines from the last of them, or for a ceiling from
/// the first.
#[inline]
fn fill<const IS_CEILING: bool>(rows: &mut [[u32; 4]], depth: i32, view: &View) {
    let depth = depth.max(0) as usize;
    let count = rows.len().min(depth);
    assert!(depth <= DEEPEST);
    #[cfg(target_os = "none")]
    // SAFETY: each routine writes `count` rows from the end that it is given. It reads `view`, and
    // tables at depths from 1 to the one just checked: `set_reach` keeps `near` within its own.
    unsafe {
        match IS_CEILING {
            true => rasterline_ceiling(rows.as_mut_ptr(), count, depth, view),
            false => rasterline_ground(rows.as_mut_ptr_range().end, count, depth, view),
        }
    }
    #[cfg(not(target_os = "none"))]
    match IS_CEILING {
        true => fill_in_rust(rows.iter_mut().take(count), depth, view),
        false => fill_in_rust(rows.iter_mut().rev().take(count), depth, view),
    }
}

/// What [`fill`] does on the host, and what its assembly must match bit for bit.
#[cfg(not(target_os = "none"))]
fn fill_in_rust<'a>(
    mut rows: impl ExactSizeIterator<Item = &'a mut [u32; 4]>,
    mut depth: usize,
    view: &View,
) {
    let high = |a: i32, b: i32| ((i64::from(a) * i64::from(b)) >> 32) as i32;
    let centre = [
        view.x.wrapping_sub(high(view.sin, view.setback)),
        view.y.wrapping_add(high(view.cos, view.setback)),
    ];
    // The factors of PA and PC, 24.8, and of the map position of column 128, in whole pixels.
    let across = [high(view.cos, view.lift), high(view.sin, view.lift)];
    let ahead = [high(view.sin, view.reach), -high(view.cos, view.reach)];
    let ahead = [0, 1].map(|axis| (ahead[axis] + 8 * across[axis] + 128) >> 8);
    // X and Y are measured back from column 128 by the rounded PA and PC, which shares their
    // rounding error between the screen's two sides. PB and PD get the sign bits, and go unused.
    let row = |steps: [i32; 2], middle: [i32; 2]| {
        let [a, c] = steps.map(|step| step >> 16);
        [a, c, middle[0].wrapping_sub(a << 7), middle[1].wrapping_sub(c << 7)].map(|n| n as u32)
    };

    let near = view.near.max(depth - rows.len());
    let start = CHORDS[depth].start;
    let mut steps = across.map(|factor| high(factor << 12, start) + 0x8000);
    let mut middle = [0, 1].map(|axis| centre[axis].wrapping_add(high(ahead[axis] << 4, start)));
    while depth > near {
        let run = CHORDS[depth].run;
        let (slope, lines) = ((run >> 16) as i32, (run as u8 as usize / 8).min(depth - near));
        for cell in rows.by_ref().take(lines) {
            *cell = row(steps, middle);
            for axis in 0..2 {
                steps[axis] += (across[axis] * slope) >> 8;
                middle[axis] = middle[axis].wrapping_add((ahead[axis] * slope + 0x8000) >> 16);
            }
        }
        depth -= lines;
    }
    for (cell, depth) in rows.zip((1..=depth as i32).rev()) {
        let reciprocal = (0x1_0000 + depth / 2) / depth;
        let steps = across.map(|factor| factor.wrapping_mul(reciprocal).wrapping_add(0x8000));
        let offset = ahead.map(|factor| factor.wrapping_mul(reciprocal) >> 8);
        *cell = row(steps, [0, 1].map(|axis| centre[axis].wrapping_add(offset[axis])));
    }
}

assert_word_order!(View: sin, cos, lift, reach, setback, near, x, y);

#[cfg(target_os = "none")]
unsafe extern "C" {
    fn rasterline_ceiling(start: *mut [u32; 4], rows: usize, depth: usize, view: &View);
    fn rasterline_ground(end: *mut [u32; 4], rows: usize, depth: usize, view: &View);
}

#[cfg(target_os = "none")]
core::arch::global_asm!(
    include_str!("rows.s"),
    chords = sym CHORDS,
    chord_run = const core::mem::offset_of!(Chord, run),
    chord_start = const core::mem::offset_of!(Chord, start),
    longest_chord = const LONGEST_CHORD,
    near_at_long_reach = const NEAR_AT_LONG_REACH,
);
