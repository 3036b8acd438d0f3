//! What DMA0 carries: one run of adjacent registers, on every line of the screen.
//!
//! It takes the column that streams most lines, and those beside it that stream many too, if that
//! is cheaper than the handler. Only a register that cannot be read will do: the game's value of
//! any other is not known in advance, and the game may change it.

use super::budget::{self, FREE_FOR_DMA, LISTED_HALFWORD, LONE_ROW};
use crate::{
    LineTable, Register,
    lines::iwram::Weaver,
    table::{Claim, Lines, Place, VISIBLE, flag},
};

const LINES: i32 = VISIBLE as i32;
/// A neighbour joins the burst if it streams so many lines.
const MANY_LINES: u8 = 40;
/// The cycles that it takes to give a line its cell where no claim has: a halfword, and an affine
/// row in IWRAM or in EWRAM. Then those to weave a cell into the rows.
const FILL: [i32; 3] = [3, 12, 30];
const WEAVE: i32 = 6;

/// The registers that DMA0 writes in each HBlank, and the columns that it reads.
#[repr(C)]
pub(crate) struct Burst {
    /// How many columns it has. With none, there is no burst.
    pub(crate) registers: u8,
    pub(crate) first: Register,
    /// One column is read where it is. Several are woven into rows first.
    pub(crate) places: [Place; Weaver::COLUMNS],
}

impl Burst {
    pub(super) const NONE: Self =
        Self { registers: 0, first: Register::DISPCNT, places: [Place::FIRST; _] };

    /// The halfwords that it writes in each HBlank.
    pub(crate) fn halfwords(&self) -> usize {
        if self.first.is_affine() { 8 } else { self.registers.into() }
    }

    /// Whether it goes by words, which is twice as fast.
    pub(crate) fn is_by_words(&self) -> bool {
        (self.halfwords() | usize::from(self.first.0)) & 1 == 0
    }

    pub(super) fn carries(&self, claim: &Claim) -> bool {
        claim.register.0.wrapping_sub(self.first.0) < self.registers.into()
    }

    /// How long it stops the CPU on each line. EWRAM takes 2 cycles more for a halfword.
    pub(super) fn cycles(&self) -> i32 {
        let (halfwords, by_words) = (self.halfwords() as i32, self.is_by_words());
        let is_slow = self.registers == 1 && !self.places[0].is_in_iwram();
        2 + if by_words { halfwords } else { 2 * halfwords }
            + i32::from(is_slow) * halfwords * 5 / 2
    }

    /// Chooses the burst for a table whose heaviest row has `spare` cycles, and completes its
    /// columns. It has no registers if the handler is cheaper.
    #[inline]
    pub(super) fn choose(&mut self, table: &mut LineTable, spare: i32) {
        let last = usize::from(table.totals.busiest);
        let Claim { register, place, lines, .. } = table.claims[last];
        (self.registers, self.first, self.places[0]) = (1, register, place);
        // The commonest frame: one effect on every line, which leaves nothing to weigh or to complete.
        if table.totals.on_screen != 1 || lines != Lines::ALL {
            self.weigh(table, last, spare);
        }
    }

    #[inline(never)]
    fn weigh(&mut self, table: &mut LineTable, busiest: usize, spare: i32) {
        let (mut lasts, streamed) = ([busiest; Weaver::COLUMNS], i32::from(table.totals.streamed));
        let mut carried = i32::from(table.claims[busiest].streamed_so_far);
        if streamed - carried >= MANY_LINES.into()
            && !self.first.is_affine()
            && table.store.weaver.is_some()
        {
            carried += self.take_in_neighbours(table, &mut lasts);
        }
        let cycles = self.cycles();
        if cycles - FREE_FOR_DMA > spare
            || self.saving(carried, streamed - carried) < cycles * LINES
        {
            self.registers = 0;
        }
        for &last in lasts.iter().take(self.registers.into()) {
            if table.claims[last].lines != Lines::ALL {
                table.complete_column(last);
            }
        }
    }

    /// Widens it to either side, and returns the lines that its new columns stream. `lasts` gets each
    /// column's latest claim.
    #[inline]
    fn take_in_neighbours(
        &mut self,
        table: &LineTable,
        lasts: &mut [usize; Weaver::COLUMNS],
    ) -> i32 {
        let mut lines = 0;
        for is_after in [true, false] {
            while usize::from(self.registers) < Weaver::COLUMNS {
                let count = usize::from(self.registers);
                let register = if is_after {
                    self.first.plus(count as u16)
                } else {
                    Register(self.first.0 - 1)
                };
                let Some(last) = table.latest_on(register) else { break };
                let claim = &table.claims[last];
                if claim.streamed_so_far < MANY_LINES || claim.is(flag::READABLE | flag::AFFINE) {
                    break;
                }
                if is_after {
                    self.places[count] = claim.place;
                } else {
                    let [one, two, three, _] = self.places;
                    (self.first, self.places) = (register, [claim.place, one, two, three]);
                }
                (lasts[count], lines) = (last, lines + i32::from(claim.streamed_so_far));
                self.registers += 1;
            }
        }
        lines
    }

    /// What it saves the handler for so many `carried` cells, less what it takes to ready the columns.
    /// The handler still has so many cells `left`, which are taken to lie on the same lines: there DMA
    /// saves only a write, and not a row.
    #[inline]
    fn saving(&self, carried: i32, left: i32) -> i32 {
        let (write, fill) = match (self.first.is_affine(), self.places[0].is_in_iwram()) {
            (false, _) => (LISTED_HALFWORD, FILL[0]),
            (true, true) => (budget::AFFINE, FILL[1]),
            (true, false) => (budget::SLOW_AFFINE, FILL[2]),
        };
        let (rows, cells) = ((carried.min(LINES) - left).max(0), i32::from(self.registers) * LINES);
        let weaving = if self.registers > 1 { WEAVE * cells } else { 0 };
        carried * (write + fill) + rows * (LONE_ROW - LISTED_HALFWORD) - cells * fill - weaving
    }
}
