//! Starts DMA0 on a frame's burst. VBlank stops it again, in the handler.

use super::{
    registers::{DMA0, DMA0_CONTROL, address, dma},
    state::STATE,
};
use crate::{LineTable, lines::iwram::COLUMN_WORDS, plan::Burst};

/// A burst whose rows are ready: DMA0's source, destination and control.
pub(super) struct Stream([u32; 3]);

impl Stream {
    /// Readies the rows of `burst`, which must be the plan's for `table`. It is `None` if there is no
    /// burst, or if the game has DMA0 running, as agb's `HBlankDma` does.
    #[inline]
    pub(super) fn of(burst: &Burst, table: &LineTable) -> Option<Self> {
        if burst.registers == 0 || DMA0_CONTROL.read() & (dma::ENABLE >> 16) as u16 != 0 {
            return None;
        }
        let rows = match burst.registers {
            1 => table.store.words(burst.places[0]).as_ptr(),
            _ => weave(burst, table)?,
        };
        let halfwords = burst.halfwords() as u32;
        let count = if burst.is_by_words() { dma::WORDS | halfwords >> 1 } else { halfwords };
        Some(Self([
            // Line 0 has no HBlank before it, so the handler writes that row.
            rows.expose_provenance() as u32 + 2 * halfwords,
            address(burst.first).as_usize() as u32,
            dma::ENABLE | dma::AT_HBLANK | dma::REPEAT | dma::RELOAD_DESTINATION | count,
        ]))
    }

    /// Call it in VBlank with interrupts off, before the frame has started.
    #[inline]
    pub(super) fn start(self, burst: &Burst) {
        for (register, word) in DMA0.iter().zip(self.0) {
            // SAFETY: DMA0 only reads statics, and writes video registers that hold no address.
            unsafe { register.write(word) };
        }
        STATE.dma_first.set(burst.first.0 as u8);
        STATE.this_frame.dma_registers.set(burst.registers);
    }
}

/// Interleaves the burst's columns, and returns the rows.
#[inline(never)] // Most bursts have one column.
fn weave(burst: &Burst, table: &LineTable) -> Option<*const u32> {
    let (weaver, lanes) = (table.store.weaver?, usize::from(burst.registers));
    for (lane, &place) in burst.places[..lanes].iter().enumerate() {
        let column = &table.store.words(place)[..COLUMN_WORDS];
        // SAFETY: the rows have room for as many columns as a burst has places. Only the one engine
        // writes them, and DMA0 has been stopped since VBlank began.
        unsafe {
            let first = weaver.rows.cast::<u16>().add(lane);
            (weaver.weave)(column.as_ptr(), COLUMN_WORDS, first, 2 * lanes);
        }
    }
    Some(weaver.rows.cast_const().cast())
}
