//! Sine waves.

use agb_fixnum::Num;

use super::Cells;
use crate::maths::{Angle, SINE};

/// A sine wave down the screen: `amplitude × sin(phase + step × line) + slope × line`, rounded.
///
/// ```
/// use rasterline::{fixnum::num, lines::Sine};
///
/// let sine = Sine::new(num!(6), num!(0), num!(0.125));
/// assert_eq!([0, 2, 4, 6].map(|line| sine.at(line)), [0, 6, 0, -6]);
/// assert_eq!(sine.sloped(num!(0.5)).at(6), -3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // The loop loads the fields in this order.
pub struct Sine {
    /// A full turn is 2³². Half a step of the sine table is added, so that dropping the low bits
    /// picks the nearest entry.
    phase: u32,
    step: u32,
    /// The amplitude in quarters of a pixel, so that its product with a sine has 16 bits of
    /// fraction.
    amplitude: i32,
    /// `bias` is added to that product, and includes a half for rounding. Each line adds `slope` to
    /// it.
    bias: i32,
    slope: i32,
}

assert_word_order!(Sine: phase, step, amplitude, bias, slope);

impl Sine {
    /// A level wave, with its `phase` on line 0. The amplitude acts in steps of a quarter.
    #[inline]
    pub const fn new(amplitude: Num<i32, 8>, phase: Angle, step: Angle) -> Self {
        Self {
            phase: ((phase.to_raw() as u32) << 16).wrapping_add(HALF_A_STEP),
            step: (step.to_raw() as u32) << 16,
            amplitude: amplitude.to_raw().wrapping_add(32) >> 6,
            bias: 0x8000,
            slope: 0,
        }
    }

    /// Returns the same wave with `slope × line` added to it.
    #[inline]
    #[must_use]
    pub const fn sloped(self, slope: Num<i32, 16>) -> Self {
        Self { slope: slope.to_raw(), ..self }
    }

    /// Its value on a line. It wraps at 16 bits.
    #[inline]
    pub fn at(self, line: i32) -> i32 {
        let Self { phase, amplitude, bias, .. } = self.lines_down(line);
        i32::from(SINE[phase as usize >> 22]).wrapping_mul(amplitude).wrapping_add(bias) >> 16
    }

    #[inline]
    const fn lines_down(self, lines: i32) -> Self {
        let phase = self.phase.wrapping_add(self.step.wrapping_mul(lines as u32));
        Self { phase, bias: self.bias.wrapping_add(self.slope.wrapping_mul(lines)), ..self }
    }
}

impl Cells<'_, i32> {
    /// Gives each line the wave's value there: 11 cycles a line, or 12 on a slope.
    #[inline]
    pub fn sine(&mut self, sine: Sine) {
        #[cfg(target_os = "none")]
        {
            unsafe extern "C" {
                fn rasterline_sine(sine: *const Sine, cells: *mut u16, count: usize);
                fn rasterline_sloped_sine(sine: *const Sine, cells: *mut u16, count: usize);
            }
            let mut sine = sine.lines_down(self.first);
            sine.bias = sine.bias.wrapping_add(i32::from(self.base) << 16);
            let run = if sine.slope == 0 { rasterline_sine } else { rasterline_sloped_sine };
            // SAFETY: it writes `count` cells.
            unsafe { run(&sine, self.cells.as_mut_ptr(), self.cells.len()) }
        }
        #[cfg(not(target_os = "none"))]
        self.fill_with(|line| sine.at(line));
    }
}

const HALF_A_STEP: u32 = 1 << 21;

#[cfg_attr(target_os = "none", unsafe(link_section = ".iwram.rasterline.sines"))]
static HALF_TURN: [i16; 512] = *SINE.first_chunk().unwrap();

/// A sine for a loop of your own, to within 0.004, from a table of 1 KiB in IWRAM. A turn is 2³²,
/// so the phase wraps by itself. [`maths::sin`](crate::maths::sin) is finer, and slower.
///
/// ```
/// use rasterline::{fixnum::num, lines::quick_sin};
///
/// assert_eq!(quick_sin(3 << 30), num!(-1));
/// ```
#[inline(always)]
pub fn quick_sin(phase: u32) -> Num<i32, 14> {
    let phase = phase.wrapping_add(HALF_A_STEP);
    let sine = HALF_TURN[(phase >> 22) as usize % 512] as u16 as i32;
    Num::from_raw(if (phase as i32) < 0 { -sine } else { sine })
}

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("sine.s"), sines = sym HALF_TURN);
