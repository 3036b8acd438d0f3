//! Filling cells and rows from one value. The table needs these in every game, so they are Thumb
//! code that stays in the cartridge.

use super::Rows;
use crate::Affine;

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("spread.s"));

#[cfg(target_os = "none")]
unsafe extern "C" {
    fn rasterline_spread(cells: *mut u16, count: usize, value: u32);
    fn rasterline_spread_rows(rows: *mut [u32; 4], count: usize, first: &[u32; 4]);
}

/// Fills cells with one value.
#[inline(always)]
pub(crate) fn spread(cells: &mut [u16], value: u16) {
    // SAFETY: it writes `count` cells.
    #[cfg(target_os = "none")]
    unsafe {
        rasterline_spread(cells.as_mut_ptr(), cells.len(), value.into());
    }
    #[cfg(not(target_os = "none"))]
    cells.fill(value);
}

impl Rows<'_> {
    /// Gives each line what the hardware would reach there, from `affine` on line 0.
    #[inline]
    pub fn fill(&mut self, affine: Affine) {
        // SAFETY: it writes `count` rows.
        #[cfg(target_os = "none")]
        unsafe {
            let first = affine.lines_down(self.first).to_row();
            rasterline_spread_rows(self.rows.as_mut_ptr(), self.rows.len(), &first);
        }
        #[cfg(not(target_os = "none"))]
        self.fill_with(|line| affine.lines_down(line));
    }
}
