//! Fills in the cells that no claim wrote but a back end reads. This is done on every frame.

use super::{Burst, Plan};
use crate::{
    Affine, LineTable,
    lines::{Rows, interleave, spread},
    table::{Claim, RESTING_ROW, VISIBLE, gaps},
};

/// Whether the game's transform has to resume below an affine claim.
pub(super) fn has_affine_gap(claims: &[Claim]) -> bool {
    claims.iter().any(|claim| claim.register().is_affine() && claim.lines().end < VISIBLE)
}

impl Plan {
    /// Readies the table that this is [the plan for](Self::is_for).
    #[inline(always)]
    pub(crate) fn complete(&self, table: &mut LineTable) {
        if self.has_chores {
            self.do_chores(table);
        }
    }

    #[inline(never)]
    fn do_chores(&self, table: &mut LineTable) {
        let (mut columns, mut column) = (self.columns.affine | self.burst.set, 0);
        while columns != 0 {
            if columns & 1 != 0 {
                if self.columns.affine >> column & 1 != 0 {
                    resume_affine(table, column, self.burst.set >> column & 1 != 0);
                } else {
                    if self.burst.chores != Burst::INTERLEAVE {
                        ready_for_dma(table, column, &self.burst);
                    }
                    if self.burst.chores & Burst::INTERLEAVE != 0 {
                        weave(table, column, &self.burst);
                    }
                }
            }
            (columns, column) = (columns >> 1, column + 1);
        }
    }
}

/// Puts the game's transform on the lines that no claim has: on all of them for DMA, and for the
/// handler on the first after each claim, from which the hardware carries on by itself.
#[inline(never)]
fn resume_affine(table: &mut LineTable, column: usize, by_dma: bool) {
    let (claims, store) = table.split();
    let rows = store.affine_rows_mut(claims[column].place());
    for gap in gaps(claims, column, 0..VISIBLE) {
        let end = if by_dma { gap.end } else { gap.start + 1 };
        let resting = Affine::from_row(rows[RESTING_ROW]);
        Rows::new(gap.start as i32, &mut rows[gap.start..end]).fill(resting);
    }
}

/// Gives every cell of a column that the burst reads a value.
#[inline(never)]
fn ready_for_dma(table: &mut LineTable, column: usize, burst: &Burst) {
    if burst.chores & Burst::SPREAD_CLAIMS != 0 {
        table.spread_column(column);
    }
    let (claims, store) = table.split();
    if burst.chores & Burst::SHARE_EDGES != 0 {
        // The burst after its last line may still reach the register, just before the handler does.
        let (cells, end) = (store.halfwords_mut(claims[column].place()), burst.lines().end);
        cells[end] = cells[end - 1];
    } else if burst.chores & Burst::FILL_GAPS != 0 {
        fill_gaps(claims, column, store.halfwords_mut(claims[column].place()));
    }
}

#[inline(never)]
fn fill_gaps(claims: &[Claim], column: usize, cells: &mut [u16]) {
    let resting = cells[RESTING_ROW];
    gaps(claims, column, 0..VISIBLE).for_each(|gap| spread(&mut cells[gap], resting));
}

#[inline(never)]
fn weave(table: &mut LineTable, column: usize, burst: &Burst) {
    let ((claims, store), lines) = (table.split(), burst.lines());
    let (words, rows) = store.copy_pair(claims[column].place(), burst.place);
    let (pairs, stride) = (lines.start / 2..lines.end / 2 + 1, usize::from(burst.columns));
    let lane = usize::from(claims[column].register().0 - burst.first.0);
    interleave(&words[pairs.clone()], &mut rows[2 * pairs.start * stride..], lane, stride);
}
