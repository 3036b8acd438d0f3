//! Whether one burst can carry some columns, on which lines, and what they need for that.

use super::Burst;
use crate::{
    LineTable, Register,
    table::{Claim, VISIBLE, chain},
};

/// Some `flags`, or none, without a branch.
#[inline(always)]
fn when(is_so: bool, flags: u8) -> u8 {
    u8::from(is_so) * flags
}

/// Where a column's claims lie.
#[derive(Clone, Copy)]
#[repr(C, align(4))] // It moves as one word.
pub(super) struct Outline {
    /// The lines that they have, with no gap unless the chores say so.
    pub(super) start: u8,
    pub(super) end: u8,
    pub(super) chores: u8,
}

impl Outline {
    /// Among its chores, if DMA cannot carry it.
    pub(super) const UNFIT: u8 = 0x80;

    #[inline(never)] // Alone, it keeps its variables in Thumb's few registers.
    pub(super) fn of(table: &LineTable, column: usize) -> Self {
        let first = table.claim_of(column);
        let (start, end) = (first.lines().start as u8, first.lines().end as u8);
        // A column that does not start with its own claim starts with a field.
        let chores = when(!first.shape.lines.is_all_varying(), Burst::SPREAD_CLAIMS)
            | when(!first.opens() | first.shape.key.is_driven(), Self::UNFIT)
            | when(first.register().is_readable(), Burst::SHARE_EDGES | Burst::REPEAT_LAST);
        let outline = Self { start, end, chores };
        if first.is_last() { outline } else { outline.with_the_rest(table.claims(), column) }
    }

    #[inline(never)]
    fn with_the_rest(mut self, claims: &[Claim], column: usize) -> Self {
        for Claim { shape, .. } in chain(claims, column).skip(1) {
            // Claims that are not in order from the top count as having gaps.
            if !(self.start..=self.end).contains(&(shape.lines.all().start as u8)) {
                self = self.with_gaps();
            }
            self.chores |= when(!shape.lines.is_all_varying(), Burst::SPREAD_CLAIMS)
                | when(shape.key.is_field(), Self::UNFIT);
            self.end = self.end.max(shape.lines.all().end as u8);
        }
        self
    }

    #[inline(always)]
    fn with_gaps(self) -> Self {
        let is_readable = self.chores & Burst::SHARE_EDGES != 0;
        Self { chores: self.chores | Burst::FILL_GAPS | when(is_readable, Self::UNFIT), ..self }
    }

    /// That of a run with one more column.
    #[inline(always)]
    pub(super) fn join(self, next: Self) -> Self {
        let unfit = when((self.chores ^ next.chores) & Burst::SHARE_EDGES != 0, Self::UNFIT);
        let run = Self { chores: self.chores | next.chores | Burst::INTERLEAVE | unfit, ..self };
        if (self.start, self.end) == (next.start, next.end) { run } else { run.with_gaps() }
    }

    /// The lines and chores of its burst.
    #[inline(always)]
    pub(super) fn for_dma(self, first: Register) -> Self {
        /// The handler's two edges cost about as much as this many lines of interleaved rows, and
        /// one as much as this many of one column.
        const EDGES: u8 = 40;
        const EDGE: u8 = 64;
        let (Self { start, end, chores }, all) = (self, VISIBLE as u8);
        let is_short = match chores & Burst::INTERLEAVE {
            0 => end == all && start >= EDGE && !first.is_affine(),
            _ => end - start <= all - EDGES,
        };
        if chores & Burst::SHARE_EDGES != 0 || end - start == all {
            self
        } else if is_short && chores & Burst::FILL_GAPS == 0 {
            // After the screen's last line comes the resting value, which serves as well.
            let repeat = when(end < all, Burst::REPEAT_LAST);
            Self { chores: chores | Burst::SHARE_EDGES | repeat, ..self }
        } else {
            Self { start: 0, end: all, chores: chores | Burst::FILL_GAPS }
        }
    }
}
