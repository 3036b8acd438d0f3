//! Loops over colours.

use agb_fixnum::Num;

use super::{Cells, in_iwram, quotient};
use crate::{Colour, HEIGHT};

/// A channel's level has so many bits of fraction.
const FRACTION: u32 = 26;

/// How colours that fall between two levels are rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearest level.
    Nearest,
    /// Differently on odd and even lines, which halves the steps between levels.
    Dithered,
}

impl Rounding {
    /// The quarters of a level that a channel gains on a line, before it is rounded down.
    #[inline]
    pub const fn quarters(self, line: i32) -> i32 {
        match self {
            Self::Nearest => 2,
            Self::Dithered => 1 + 2 * (line & 1),
        }
    }
}

impl<'a> Cells<'a, Colour> {
    /// Scratch cells for the lines from `first_line` down, as [`new`](Cells::new) makes for numbers.
    #[inline]
    pub fn of_colours(first_line: i32, scratch: &'a mut [Colour]) -> Self {
        // SAFETY: a `Colour` is a `u16`. Cells with a base of 0 store only the bits of colours.
        let cells =
            unsafe { core::slice::from_raw_parts_mut(scratch.as_mut_ptr().cast(), scratch.len()) };
        Self::with_base(first_line, cells, 0)
    }

    /// Shades evenly from one line's colour to another's, on the lines from the first to the one
    /// before the second: 11 cycles a line. The two may be up to 20,000 lines apart.
    ///
    /// ```
    /// use rasterline::{Colour, lines::{Cells, Rounding}};
    ///
    /// let mut colours = [Colour::WHITE; 5];
    /// let (from, to) = ((0, Colour::BLACK), (4, Colour::rgb(8, 0, 20)));
    /// Cells::of_colours(0, &mut colours).shade(from, to, Rounding::Nearest);
    /// assert_eq!(colours[3..], [Colour::rgb(6, 0, 15), Colour::WHITE]);
    /// ```
    #[inline]
    pub fn shade(&mut self, from: (i32, Colour), to: (i32, Colour), rounding: Rounding) {
        let Cells { cells, first, base, .. } = self.part(from.0..to.0);
        if cells.is_empty() {
            return;
        }
        let (lines, done) = (to.0 - from.0, first - from.0);
        let share = SHARES.get(lines as usize).copied();
        let share = share.unwrap_or_else(|| quotient(1 << FRACTION, lines));
        let gain = |line: i32| rounding.quarters(line) << (FRACTION - 2);
        // `share` is rounded down. The last term makes up for it, so that an exact half rounds up.
        let (start, sway) = (gain(first) + 31 * lines, gain(first + 1) - gain(first));
        let (from, to) = (from.1.channels(), to.1.channels());
        let mut shade = Shade { levels: [0; 3], steps: [[0; 3]; 2] };
        for channel in 0..3 {
            let step = (to[channel] - from[channel]) * share;
            shade.levels[channel] = ((from[channel] << FRACTION) + step * done + start) as u32;
            (shade.steps[0][channel], shade.steps[1][channel]) = (step + sway, step - sway);
        }
        // A colour's base is at most bit 15, which blue can carry above its own five.
        shade.levels[2] |= u32::from(base) << 16;
        shade.fill(cells);
    }

    /// Moves each line's colour a `share` of the way to its own entry of `others`, as
    /// [`Colour::mix`] does: about 36 cycles a line.
    ///
    /// # Panics
    /// If there are fewer entries than lines.
    #[inline]
    #[track_caller]
    pub fn mix(&mut self, others: &[Colour], share: Num<i32, 8>, rounding: Rounding) {
        let (cells, base) = (&mut *self.cells, self.base);
        let others =
            others.get(..cells.len()).expect("the slice needs an entry for each of the lines");
        let [mut now, next] = [self.first, self.first + 1].map(|line| rounding.quarters(line));
        let (both, weight) = (now + next, Colour::weight_of(share));
        in_iwram(move || {
            for (cell, &other) in cells.iter_mut().zip(others) {
                *cell =
                    base.wrapping_add(Colour::from_bits(*cell).weighed(other, weight, now).bits());
                now = both - now;
            }
        });
    }
}

/// A line's share of the way between two colours, by how many lines they are apart. This saves a
/// division wherever both are on the screen.
static SHARES: [i32; HEIGHT as usize + 1] = {
    let (mut shares, mut lines) = ([0; _], 1);
    while lines <= HEIGHT {
        shares[lines as usize] = (1 << FRACTION) / lines;
        lines += 1;
    }
    shares
};

/// The state of the loop that shades.
#[repr(C)]
struct Shade {
    /// Red, green and blue on the first line.
    levels: [u32; 3],
    /// What the first line adds to them, and what the second does. The later lines repeat those.
    steps: [[i32; 3]; 2],
}

assert_word_order!(Shade: levels, steps);

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("colours.s"), FRACTION = const FRACTION);

impl Shade {
    #[cfg(target_os = "none")]
    #[inline]
    fn fill(&self, cells: &mut [u16]) {
        unsafe extern "C" {
            fn rasterline_shade(cells: *mut u16, count: usize, shade: &Shade);
        }
        if !cells.is_empty() {
            // SAFETY: it writes `count` cells, of which there must be one or more.
            unsafe { rasterline_shade(cells.as_mut_ptr(), cells.len(), self) }
        }
    }

    #[cfg(not(target_os = "none"))]
    fn fill(&self, cells: &mut [u16]) {
        let mut levels = self.levels;
        for (cell, steps) in cells.iter_mut().zip(self.steps.iter().cycle()) {
            let [red, green, blue] = levels.map(|level| level >> FRACTION);
            *cell = (red + (green << 5) + (blue << 10)) as u16;
            levels = [0, 1, 2].map(|channel| levels[channel].wrapping_add_signed(steps[channel]));
        }
    }
}
