//! Putting a claim's values in its column.

use core::ops::Range;

use agb_fixnum::{Num, Vector2D};

use super::{FastSource, Gaps, LineTable, Part, Place, RESTING_ROW, Shape, Store, VISIBLE};
use crate::{Affine, Matrix, Register, lines::iwram};

impl LineTable {
    /// Claims a halfword register. `write` gets the first line, a cell for each line, and the
    /// value that it is to add scroll offsets to.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn fill(
        &mut self,
        shape: Shape,
        resting: u16,
        fast: Option<FastSource>,
        write: impl FnOnce(i32, &mut [u16], u16),
    ) {
        let Some((place, overlaps)) = self.claim(shape, fast) else { return };
        let lines = shape.lines();
        let column = self.store.halfwords_mut(place);
        column[RESTING_ROW] = resting;
        // A claim that overlaps another is written aside, and then added. `write` is called in one
        // place only, so that it is inlined once.
        let mut aside = None;
        let (cells, base) =
            if overlaps { (&mut aside.insert([0; VISIBLE])[..], 0) } else { (column, resting) };
        write(lines.start as i32, &mut cells[lines], base);
        if let Some(offsets) = &aside {
            self.add_offsets(place, offsets);
        }
    }

    /// Adds the latest claim's offsets to those of the earlier claims beneath it.
    #[inline(never)]
    fn add_offsets(&mut self, place: Place, offsets: &[u16; VISIBLE]) {
        let lines = self.for_lines_of_latest_alone(|store, alone| {
            let cells = store.halfwords_mut(place);
            let resting = cells[RESTING_ROW];
            cells[alone].fill(resting);
        });
        let cells = &mut self.store.halfwords_mut(place)[lines.clone()];
        for (cell, offset) in cells.iter_mut().zip(&offsets[lines]) {
            *cell = cell.wrapping_add(*offset);
        }
    }

    /// Visits the runs of the latest claim's lines that no earlier claim on its register has, and
    /// returns all its lines.
    fn for_lines_of_latest_alone(
        &mut self,
        mut visit: impl FnMut(&mut Store, Range<usize>),
    ) -> Range<usize> {
        let Some((latest, earlier)) = self.claims[..self.claimed.into()].split_last() else {
            return 0..0;
        };
        for alone in Gaps::new(earlier, latest.shape.register(), latest.shape.lines()) {
            visit(&mut self.store, alone);
        }
        latest.shape.lines()
    }

    /// Adds a scroll register's offsets above `surface` to the lines as far below it, which the
    /// latest claim has, unless it was refused or off the screen.
    pub(crate) fn mirror_offsets(&mut self, register: Register, surface: usize) {
        let Some((latest, earlier)) = self.claims[..self.claimed.into()].split_last() else {
            return;
        };
        let Range { start, end } = latest.shape.lines();
        if (latest.shape.register(), start) != (register, surface) {
            return;
        }
        let (above, below) = self.store.halfwords_mut(latest.place).split_at_mut(surface);
        let (resting, top) = (below[RESTING_ROW - surface], surface.saturating_sub(end - surface));
        // What lies between the gaps is claimed. An empty gap at the surface ends the last run.
        let mut line = top;
        let gaps = Gaps::new(earlier, register, top..surface);
        for gap in gaps.chain(core::iter::once(surface..surface)) {
            add_reversed(&above[line..gap.start], &mut below[surface - gap.start..], resting);
            line = gap.end;
        }
    }

    /// Claims a field of a control register. The back end merges the game's other bits into the
    /// claim's first cell, which is the only one written.
    #[track_caller]
    pub(crate) fn fill_field(&mut self, shape: Shape, bits: u16) {
        if let Some((place, _)) = self.claim(shape.steady(true), None) {
            self.store.halfwords_mut(place)[shape.lines().start] = bits;
        }
    }

    #[inline(always)]
    #[track_caller]
    fn claim_affine(&mut self, shape: Shape, resting: &Affine) -> Option<(Place, &mut [[u32; 4]])> {
        let (place, _) = self.claim(shape, Some(iwram::affine))?;
        let rows = self.store.affine_rows_mut(place);
        rows[RESTING_ROW] = resting.to_row();
        Some((place, &mut rows[shape.lines()]))
    }

    /// Claims an affine layer whole. `write` gets the first line, and a row for each line: PA and
    /// PB, PC and PD, X, Y. Every line sets its own origin, so PB and PD may hold anything.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn fill_affine(
        &mut self,
        shape: Shape,
        resting: &Affine,
        write: impl FnOnce(i32, &mut [[u32; 4]]),
    ) {
        debug_assert_eq!(shape.part(), Part::Whole);
        if let Some((_, rows)) = self.claim_affine(shape, resting) {
            write(shape.lines().start as i32, rows);
        }
    }

    /// Claims an affine layer's origin. Its matrix stays the game's, or another claim's.
    #[track_caller]
    pub(crate) fn fill_origin(
        &mut self,
        shape: Shape,
        resting: &Affine,
        mut origin_at: impl FnMut(i32) -> Vector2D<Num<i32, 8>>,
    ) {
        let Some((place, rows)) = self.claim_affine(shape, resting) else { return };
        for (row, line) in rows.iter_mut().zip(shape.lines()) {
            [_, _, row[2], row[3]] = Affine { origin: origin_at(line as i32), ..*resting }.to_row();
        }
        self.for_lines_of_latest_alone(|store, alone| {
            for row in &mut store.affine_rows_mut(place)[alone] {
                [row[0], row[1], _, _] = resting.to_row();
            }
        });
    }

    /// Claims an affine layer's matrix. Unless another claim sets it, the origin moves from line
    /// to line by each line's PB and PD, as the hardware would move it.
    #[track_caller]
    pub(crate) fn fill_matrix(
        &mut self,
        shape: Shape,
        resting: &Affine,
        mut matrix_at: impl FnMut(i32) -> Matrix,
    ) {
        let Some((place, rows)) = self.claim_affine(shape, resting) else { return };
        for (row, line) in rows.iter_mut().zip(shape.lines()) {
            [row[0], row[1], _, _] = Affine { matrix: matrix_at(line as i32), ..*resting }.to_row();
        }
        let mut reached = shape.lines().start;
        let mut origin = resting.lines_down(reached as i32).origin;
        self.for_lines_of_latest_alone(|store, alone| {
            let rows = &mut store.affine_rows_mut(place)[reached..alone.end];
            for (row, line) in rows.iter_mut().zip(reached..) {
                let affine = Affine { origin, ..Affine::from_row(*row) };
                if line >= alone.start {
                    *row = affine.to_row();
                }
                origin = affine.lines_down(1).origin;
            }
            reached = alone.end;
        });
    }
}

#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn add_reversed(sources: &[u16], cells: &mut [u16], resting: u16) {
    for (cell, source) in cells.iter_mut().zip(sources.iter().rev()) {
        *cell = cell.wrapping_add(source.wrapping_sub(resting));
    }
}
