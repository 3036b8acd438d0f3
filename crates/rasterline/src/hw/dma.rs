//! Starts DMA0 on a frame's burst. VBlank stops it again, in the handler.

use core::ptr::with_exposed_provenance;

use super::{
    registers::{DMA0, DMA0_CONTROL, address, dma},
    state::STATE,
};
use crate::{LineTable, plan::Burst};

pub(super) const EACH_HBLANK: u32 =
    dma::ENABLE | dma::AT_HBLANK | dma::REPEAT | dma::RELOAD_DESTINATION;

/// A burst whose rows are ready.
pub(super) struct Stream<'a> {
    burst: &'a Burst,
    /// The address of line 0's row.
    rows: u32,
}

impl<'a> Stream<'a> {
    /// Readies the rows of `burst`, which must be the plan's for `table`. It is `None` if there is no
    /// burst, or if the game has DMA0 running, as agb's `HBlankDma` does.
    #[inline]
    pub(super) fn of(burst: &'a Burst, table: &LineTable) -> Option<Self> {
        if burst.registers == 0 || DMA0_CONTROL.read() & (dma::ENABLE >> 16) as u16 != 0 {
            return None;
        }
        let rows = match burst.registers {
            1 => table.store.address(burst.places[0]),
            _ => weave(burst, table)?,
        };
        Some(Self { burst, rows: rows as u32 })
    }

    /// Call it in VBlank with interrupts off, before the frame has started. A burst that begins below
    /// the top of the screen is left for the handler to start.
    #[inline]
    pub(super) fn start(self) {
        let Self { burst, rows } = self;
        let (count, bytes) = match u32::from(burst.words) {
            0 => (1, 2),
            words => (dma::WORDS | words, 4 * words),
        };
        STATE.dma_first.set(burst.first.0);
        STATE.dma_top.set(burst.top);
        STATE.dma_second_row.set(rows + bytes);
        STATE.this_frame.dma_registers.set(burst.registers);
        if burst.top != 0 {
            return;
        }
        let to = address(burst.first).as_usize() as u32;
        // SAFETY: DMA0 only reads statics, and writes video registers and colours, which hold no address.
        // Every column has a row after the last line's. A transfer begins within three cycles, and the CPU
        // stands still until it is over.
        unsafe {
            DMA0.index(1).write(to);
            // No HBlank comes before line 0, so that row is written at once. A block's is left to the
            // handler, which first saves the game's colours.
            if !burst.first.is_colour() {
                DMA0.index(0).write(rows);
                DMA0.index(2).write(dma::ENABLE | count);
            }
            DMA0.index(0).write(STATE.dma_second_row.get());
            DMA0.index(2).write(EACH_HBLANK | count);
        }
    }
}

/// Interleaves the burst's columns, and returns the address of the rows.
#[inline(never)] // Most bursts have one column.
fn weave(burst: &Burst, table: &LineTable) -> Option<usize> {
    let (weaver, words) = (table.store.weaver?, usize::from(burst.words));
    let shape = burst.lines.start() | burst.lines.end() << 8 | (4 * words) << 16;
    for (word, pair) in burst.places.as_chunks::<2>().0.iter().enumerate().take(words) {
        let [one, two] = pair.map(|place| with_exposed_provenance(table.store.address(place)));
        // SAFETY: the rows have room for as many columns as a burst has places. Only the one engine
        // writes them, and DMA0 has been stopped since VBlank began.
        unsafe { (weaver.weave)(one, two, weaver.rows.cast::<u32>().add(word), shape) };
    }
    Some(weaver.rows.expose_provenance())
}
