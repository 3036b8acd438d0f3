//! Which lines write what, whether that fits each HBlank, and what DMA takes.
//!
//! A plan depends on the claims' shapes and not on their values. It keeps a copy of the shapes that
//! it was made for, so it cannot be out of step with a table, and stands for as long as they do.
//! Making another takes time in proportion to the claims.

mod budget;
mod burst;
mod check;
mod choice;
mod complete;
mod outline;
mod rows;
mod runs;
mod spread;
#[cfg(test)]
mod tests;

pub(crate) use budget::MOST_ROOM;
pub(crate) use burst::Burst;
pub(crate) use rows::FastRows;
pub(crate) use runs::{CLAIMED, Columns, Cut, Run, Runs, STREAMED, Set, cut, members};

use crate::{
    Error, LineTable,
    table::{Claim, MAX_CLAIMS, Place, Shape, VISIBLE},
};

/// What writes the rows. Both give the same picture, and accept the same frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The HBlank interrupt handler writes everything, and DMA0 is left alone.
    Interrupt,
    /// DMA0 carries the run of adjacent registers that changes on most lines, and the handler
    /// writes the rest.
    #[default]
    Dma,
}

/// How a table is shown.
#[repr(C)] // What every frame reads comes first, within reach of Thumb's short offsets.
pub(crate) struct Plan {
    /// The [`subject`] that it was made for, or 0 if there is no plan.
    subject: u16,
    /// Whether [`complete`](Self::complete) has anything to do.
    has_chores: bool,
    /// The pairs of colours that a block which is being spread writes in an HBlank.
    pub(crate) chunk: u8,
    pub(crate) burst: Burst,
    pub(crate) columns: Columns,
    pub(crate) fast_rows: FastRows,
    shapes: [Shape; MAX_CLAIMS],
    runs: Runs,
}

/// What a plan depends on besides the shapes: from the top, the number of claims, the noted scrolls,
/// a bit that is always set, and the back end.
#[inline(always)]
fn subject(table: &LineTable, backend: Backend) -> u16 {
    (table.claim_count() as u16) << 6 | u16::from(table.noted_scrolls()) << 2 | 2 | backend as u16
}

/// Copies the claims' shapes. Of those that have moved, returns the fields, and any that has come to
/// line 0 or left it; or all, if any is on something else.
#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn note_shapes(shapes: &mut [Shape], claims: &[Claim]) -> Set {
    let (mut changed, mut bit) = (0, 1);
    for (shape, claim) in shapes.iter_mut().zip(claims) {
        let (before, now) = (shape.lines.all().start, claim.lines().start);
        shape.lines = claim.shape.lines;
        if shape.key != claim.shape.key {
            core::hint::cold_path();
            (shape.key, changed) = (claim.shape.key, Set::MAX);
        }
        if before * now == 0 || claim.shape.key.is_field() {
            core::hint::cold_path();
            changed |= if before == now { 0 } else { bit };
        }
        bit <<= 1;
    }
    changed
}

impl Plan {
    pub(crate) const NONE: Self = Self {
        subject: 0,
        has_chores: false,
        chunk: 0,
        burst: Burst::NONE,
        columns: Columns::NONE,
        fast_rows: FastRows::NONE,
        shapes: [Shape::NONE; _],
        runs: [Run::EMPTY; _],
    };

    #[inline(always)]
    pub(crate) fn is_for(&self, table: &LineTable, backend: Backend) -> bool {
        self.subject == subject(table, backend)
            && table.claims().iter().zip(&self.shapes).all(|(claim, shape)| claim.shape == *shape)
    }

    /// Makes it the plan of no table.
    pub(crate) fn forget(&mut self) {
        (self.subject, self.has_chores) = (0, false);
    }

    /// Plans a table that has refused no claim. If that fails, it is the plan of no table.
    /// `cut` must do what [`cut`] does.
    ///
    /// Returns the claims that differ from the last plan's in more than their runs.
    #[inline(always)]
    pub(crate) fn make(
        &mut self,
        table: &LineTable,
        backend: Backend,
        cut: impl FnOnce(&[Claim], &mut Runs) -> Cut,
    ) -> Result<Set, Error> {
        let claims = table.claims();
        let before = core::mem::replace(&mut self.subject, 0);
        let columns = Columns::of(table, cut(claims, &mut self.runs));
        self.chunk = check::every_line(claims, &columns, &self.runs)?;

        let (subject, mut changed) =
            (subject(table, backend), note_shapes(&mut self.shapes, claims));
        if subject >> 6 != before >> 6 {
            changed = Set::MAX;
        }
        let has_only_moved =
            changed != Set::MAX && subject == before && columns.streaming == self.columns.streaming;
        let streaming = if backend == Backend::Dma { columns.streaming } else { 0 };
        if !(has_only_moved && choice::follow(&mut self.burst, table, streaming)) {
            choice::choose(&mut self.burst, table, streaming, &mut self.fast_rows);
        }
        // A burst takes time from the handler even on lines that do not need it.
        if self.burst.leaves_time(claims, &columns, &self.runs, self.chunk) {
            self.burst.mark(&mut self.runs);
        } else {
            self.burst.clear();
        }
        self.has_chores = self.burst.chores & !Burst::SHARE_EDGES != 0
            || columns.affine != 0 && complete::has_affine_gap(claims);
        self.columns = columns;
        self.subject = subject;
        Ok(changed)
    }

    /// Up to and beyond the [last](Run::LAST).
    #[inline(always)]
    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// What the burst reads, from line 0's row.
    #[inline(always)]
    pub(crate) fn burst_rows<'a>(&'a self, table: &'a LineTable) -> &'a [u32] {
        match self.burst.place {
            Place::NONE => self.fast_rows.words(),
            place => table.store.words(place),
        }
    }

    /// The cycles that the handler has for a row's writes.
    #[inline(always)]
    pub(crate) fn room(&self) -> i32 {
        budget::room(self.burst.cycles.into())
    }

    /// Whether a row can take most of a line to set up.
    #[inline(always)]
    pub(crate) fn is_crowded(&self) -> bool {
        let Columns { most_halfwords, driven, paging, .. } = self.columns;
        let is_multiplexer_alone = paging != 0 && driven.is_power_of_two();
        most_halfwords > if is_multiplexer_alone { 2 } else { 8 }
            || driven != 0 && !is_multiplexer_alone
    }

    /// What the back end takes from `line` down, from a game that is waiting for VBlank.
    pub(crate) fn streaming_cycles(&self, claims: &[Claim], line: usize) -> u32 {
        if self.subject >> 6 == 0 {
            return 0;
        }
        let (burst, room) = (&self.burst, self.room());
        let columns = Columns { paging: 0, ..self.columns };
        let burst_lines = VISIBLE - line.max(burst.lines().start).min(VISIBLE);
        let mut cycles = u32::from(burst.cycles) * burst_lines as u32;
        for pair in self.runs.windows(2).take_while(|pair| pair[0].line() < VISIBLE) {
            let (first, end) = (pair[0].line(), pair[1].line());
            let mut rows = end.saturating_sub(first.max(line + 1)) as u32;
            let (written, streamed) = (burst.left_of(&pair[0]), pair[0].streamed & !burst.set);
            if first > line && written != 0 {
                let load = columns.load(claims, written);
                cycles += budget::START_OF_A_RUN + budget::LISTING * load.halfwords as u32;
                cycles += load.cycles(room);
                rows -= 1;
            }
            cycles += rows * columns.load(claims, streamed).cycles(room);
        }
        // A block's rows are each set up anew.
        for claim in claims
            .iter()
            .filter(|claim| claim.shape.key.is_driven() && claim.register().is_colour())
        {
            let (lines, pairs) = (claim.lines(), claim.shape.key.words() as u32);
            let (rows, pairs) = match claim.shape.key.is_by_line() {
                true => (lines.end.saturating_sub(lines.start.max(line)) as u32, pairs),
                false if lines.start > line => {
                    (pairs.div_ceil(self.chunk.into()), self.chunk.into())
                }
                false => (0, 0),
            };
            cycles += rows * (2 * budget::START_OF_A_RUN + budget::STAGING_A_PAIR * pairs);
        }
        cycles
    }
}
