//! A sine wave's cells.

use crate::maths::SINE;

/// A wave, in the formats that its loop takes.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Oscillator {
    /// 2³² is a turn. Half a step of the sine table is added, so that truncating rounds.
    phase: u32,
    step: u32,
    /// In quarters of a pixel, so that the product with a sine has 16 bits of fraction.
    amplitude: i32,
    /// What is added to that product: the base, and a half for rounding.
    bias: u32,
}

impl Oscillator {
    /// `phase` and `step` have 16 bits to a turn, and `amplitude` 8 to a pixel.
    #[inline(always)]
    pub(crate) fn new(phase: i32, step: i32, amplitude: i32, base: u16) -> Self {
        Self {
            phase: ((phase as u32) << 16).wrapping_add(1 << 21),
            step: (step as u32) << 16,
            amplitude: amplitude.wrapping_add(32) >> 6,
            bias: u32::from(base) << 16 | 0x8000,
        }
    }

    /// The plain twin of the loop: the next line's cell.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> u16 {
        let sine = i32::from(SINE[self.phase as usize >> 22]);
        self.phase = self.phase.wrapping_add(self.step);
        ((sine.wrapping_mul(self.amplitude) as u32).wrapping_add(self.bias) >> 16) as u16
    }

    #[cfg(not(target_os = "none"))]
    pub(crate) fn fill(mut self, cells: &mut [u16]) {
        cells.fill_with(|| self.next());
    }

    #[cfg(target_os = "none")]
    #[inline(always)]
    pub(crate) fn fill(self, cells: &mut [u16]) {
        unsafe extern "C" {
            fn rasterline_wave(wave: &Oscillator, cells: *mut u16, count: usize);
        }
        // SAFETY: it writes `count` cells.
        unsafe { rasterline_wave(&self, cells.as_mut_ptr(), cells.len()) }
    }
}

#[cfg(target_os = "none")]
#[unsafe(link_section = ".iwram.rasterline.wave_sines")]
static HALF_TURN: [i16; 512] = *SINE.first_chunk().unwrap();

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("wave.s"), sines = sym HALF_TURN);
