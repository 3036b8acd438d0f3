//! Whether a table's rows fit their HBlanks, and what DMA takes.
//!
//! A plan is made afresh from each frame's claims, and keeps nothing from the frame before.

pub(crate) mod budget;
mod burst;
mod check;
mod foresee;
mod meter;
mod spread;
#[cfg(test)]
mod tests;

pub(crate) use burst::Burst;

use crate::{Error, LineTable};

/// What writes the rows. Both give the same picture, and accept the same frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The HBlank interrupt handler writes everything, and DMA0 is left alone.
    Interrupt,
    /// DMA0 carries the register that changes on most lines, and its neighbours, if that is
    /// cheaper. The handler writes the rest.
    #[default]
    Dma,
}

/// How a table is shown.
#[repr(C)]
pub(crate) struct Plan {
    /// The pairs of colours that a block which is being spread writes in one HBlank.
    pub(crate) chunk: u8,
    /// How many lines before a row the handler wakes to set it up.
    pub(crate) lead: u8,
    pub(crate) burst: Burst,
}

impl Plan {
    pub(crate) const NONE: Self = Self { chunk: 0, lead: 0, burst: Burst::NONE };

    /// Checks `table`, plans it, and completes the columns that DMA is to read.
    #[inline]
    pub(crate) fn make(&mut self, table: &mut LineTable, backend: Backend) -> Result<(), Error> {
        let fit = check::fit(table)?;
        self.chunk = fit.chunk;
        // Setting up a heavy row takes most of a line.
        self.lead = 1 + u8::from(fit.heaviest > budget::QUICK_TO_SET_UP);
        self.burst.registers = 0;
        if backend == Backend::Dma && table.totals.busiest_lines != 0 {
            self.burst.choose(table, budget::ROOM - fit.heaviest);
        } else if backend == Backend::Dma && table.totals.driven != 0 {
            self.burst.choose_block(table);
        }
        Ok(())
    }
}
