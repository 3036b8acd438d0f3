//! The inner loops that fill tables. Each assembly loop has a plain Rust twin, which the host uses.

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
