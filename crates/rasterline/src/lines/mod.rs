//! The inner loops that fill tables. Each assembly loop has a plain Rust twin, which the host uses.
#![allow(unsafe_code)]

pub(crate) mod iwram;
pub(crate) mod plane;
pub(crate) mod strip;
pub(crate) mod wave;

/// Fills cells with one value, two at a store, as EWRAM is slow and Thumb loops are slower.
#[inline(never)]
pub(crate) fn spread(cells: &mut [u16], value: u16) {
    let (before, words, after) = bytemuck::pod_align_to_mut::<u16, u32>(cells);
    let pair = u32::from(value) * 0x1_0001;
    let (blocks, rest) = words.as_chunks_mut();
    for block in blocks {
        *block = [pair; 8];
    }
    for word in rest {
        *word = pair;
    }
    // Each of these has at most one cell.
    for odd in [before, after] {
        if let [cell] = odd {
            *cell = value;
        }
    }
}

/// Copies a column, whose length is a multiple of 8, to every `stride`th of `rows`.
#[inline(never)]
pub(crate) fn interleave(column: &[u16], rows: &mut [u16], stride: usize) {
    assert!(column.len().checked_mul(stride).is_some_and(|end| end < rows.len()));
    let mut to = rows.as_mut_ptr();
    for block in column.as_chunks::<8>().0 {
        for &cell in block {
            // SAFETY: the assertion covers every step. Checking each would treble the time.
            unsafe {
                to.write(cell);
                to = to.add(stride);
            }
        }
    }
}

/// `dividend / divisor`. The CPU cannot divide, and the BIOS takes a third of the compiler's time.
///
/// # Panics
/// Unless `divisor` is above 0.
#[cfg_attr(target_os = "none", instruction_set(arm::t32))]
#[inline]
pub(crate) fn quotient(dividend: i32, divisor: i32) -> i32 {
    assert!(divisor > 0);
    #[cfg(target_os = "none")]
    {
        let mut quotient = dividend;
        // SAFETY: Div, a BIOS call that changes only these registers.
        unsafe {
            core::arch::asm!("swi 6", inout("r0") quotient, inout("r1") divisor => _, out("r3") _, options(pure, nomem));
        }
        quotient
    }
    #[cfg(not(target_os = "none"))]
    return dividend / divisor;
}
