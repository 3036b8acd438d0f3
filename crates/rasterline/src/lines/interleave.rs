//! Weaves the columns of adjacent registers into the rows that one DMA burst reads.

/// Copies a column, two cells to a word, to one `lane` of `rows` that are `stride` cells wide.
///
/// # Panics
/// Unless `rows` has a row for each cell.
#[inline]
pub(crate) fn interleave(column: &[u32], rows: &mut [u16], lane: usize, stride: usize) {
    assert!(lane < stride && stride <= 16 && column.len() * 2 * stride <= rows.len());
    #[cfg(target_os = "none")]
    {
        unsafe extern "C" {
            fn rasterline_interleave(column: *const u32, words: usize, to: *mut u16, bytes: usize);
        }
        // SAFETY: it reads `column`, and writes the cells that the assertion covers.
        unsafe {
            let to = rows.as_mut_ptr().wrapping_add(lane);
            rasterline_interleave(column.as_ptr(), column.len(), to, 2 * stride);
        }
    }
    #[cfg(not(target_os = "none"))]
    for (row, &cell) in rows.chunks_exact_mut(stride).zip(bytemuck::cast_slice::<_, u16>(column)) {
        row[lane] = cell;
    }
}

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("interleave.s"));
