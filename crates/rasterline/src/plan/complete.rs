//! Fills in the cells that no claim wrote but a back end reads. This is done on every frame.

use core::ops::Range;

use bytemuck::cast_slice_mut;

use super::{Burst, FastRows, Plan, runs::members};
use crate::{
    Affine, LineTable,
    lines::{Rows, interleave, spread},
    table::{Claim, Place, RESTING_ROW, VISIBLE, gaps},
};

/// Whether the game's transform has to resume below an affine claim.
pub(super) fn has_affine_gap(claims: &[Claim]) -> bool {
    claims.iter().any(|claim| claim.register().is_affine() && claim.lines().end < VISIBLE)
}

impl Plan {
    /// Readies the table that this is [the plan for](Self::is_for).
    #[inline(always)]
    pub(crate) fn complete(&mut self, table: &mut LineTable) {
        if self.has_chores {
            self.do_chores(table);
        }
    }

    #[inline(never)]
    fn do_chores(&mut self, table: &mut LineTable) {
        for column in members(self.columns.affine) {
            resume_affine(table, column, self.burst.set >> column & 1 != 0);
        }
        if self.burst.columns > 1 {
            weave(table, &self.burst, &mut self.fast_rows);
        } else if self.burst.set & !self.columns.affine != 0 {
            ready_for_dma(table, self.burst.column.into(), &self.burst);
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
#[inline(always)]
fn ready_for_dma(table: &mut LineTable, column: usize, burst: &Burst) {
    if burst.chores & Burst::SPREAD_CLAIMS != 0 {
        table.spread_column(column);
    }
    if burst.chores & Burst::REPEAT_LAST != 0 {
        repeat_last(table, column, burst.lines().end);
    } else if burst.chores & Burst::FILL_GAPS != 0 {
        fill_gaps(table, column);
    }
}

#[inline(never)]
fn repeat_last(table: &mut LineTable, column: usize, end: usize) {
    let cells = table.store.halfwords_mut(table.claim_of(column).place());
    cells[end] = cells[end - 1];
}

#[inline(never)]
fn fill_gaps(table: &mut LineTable, column: usize) {
    let first = table.claim_of(column);
    let (place, Range { start, end }) = (first.place(), first.lines());
    if !first.is_last() {
        return fill_gaps_of_several(table, column);
    }
    let cells = table.store.halfwords_mut(place);
    let resting = cells[RESTING_ROW];
    spread(&mut cells[..start], resting);
    spread(&mut cells[end..VISIBLE], resting);
}

#[inline(never)]
fn fill_gaps_of_several(table: &mut LineTable, column: usize) {
    let (claims, store) = table.split();
    let cells = store.halfwords_mut(claims[column].place());
    let resting = cells[RESTING_ROW];
    gaps(claims, column, 0..VISIBLE).for_each(|gap| spread(&mut cells[gap], resting));
}

/// Writes the rows of a burst that has several columns.
#[inline(always)]
fn weave(table: &mut LineTable, burst: &Burst, fast: &mut FastRows) {
    if burst.bridge != 0 {
        fill_bridge(table, burst, fast);
    }
    for column in members(burst.set) {
        if burst.chores != Burst::INTERLEAVE {
            ready_for_dma(table, column, burst);
        }
        weave_column(table, column, burst, fast);
    }
}

/// Gives every cell of the rows the game's value of the register that the burst passes over.
#[inline(never)]
fn fill_bridge(table: &mut LineTable, burst: &Burst, fast: &mut FastRows) {
    let scroll = table.noted(burst.first.plus(burst.bridge.into())).unwrap_or(0);
    let rows = if burst.place == Place::NONE {
        fast.words_mut()
    } else {
        table.store.words_mut(burst.place)
    };
    let (Range { start, end }, stride) = (burst.lines(), usize::from(burst.columns));
    spread(&mut cast_slice_mut(rows)[start * stride..(end + 1) * stride], scroll);
}

#[inline(never)]
fn weave_column(table: &mut LineTable, column: usize, burst: &Burst, fast: &mut FastRows) {
    let key = table.claim_of(column).shape.key;
    let (words, rows) = match burst.place {
        Place::NONE => (table.store.words(key.place()), fast.words_mut()),
        place => table.store.copy_pair(key.place(), place),
    };
    let (Range { start, end }, stride) = (burst.lines(), usize::from(burst.columns));
    let (lane, rows) =
        (usize::from(key.register().0 - burst.first.0), &mut rows[start / 2 * stride..]);
    interleave(&words[start / 2..end / 2 + 1], cast_slice_mut(rows), lane, stride);
}
