//! Putting a claim's values in its column.

use core::ops::Range;

use agb_fixnum::{Num, Vector2D};

use super::{
    Claim, Extent, FastSource, Key, LineTable, Lines, MAX_CLAIMS, Place, RESTING_ROW, Shape, Store,
    VISIBLE, admit::Beneath, gaps, store::Cells,
};
use crate::{
    Affine, Matrix,
    lines::{iwram, spread},
};

impl LineTable {
    /// Claims a halfword register. `write` gets the first varying line, a cell for each such line,
    /// and the `base` to add to each value's bits.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn fill(
        &mut self,
        key: Key,
        lines: Option<Extent>,
        [resting, base]: [u16; 2],
        fast: Option<FastSource>,
        write: impl FnOnce(i32, &mut [u16], u16),
    ) {
        let Some((lines, place, beneath)) = self.claim(key, lines, fast) else { return };
        let column = self.store.halfwords_mut(place);
        column[RESTING_ROW] = resting;
        // A claim over others' values is written aside, and then added. `write` is called in one
        // place only, so that it is inlined once.
        let mut aside = None;
        let (start, varying) = (lines.all.start, lines.varying);
        let (base, cells) = match beneath {
            Beneath::Nothing => (base, column),
            Beneath::Held => (column[start], column),
            Beneath::Values => (0, aside.insert([0; _])),
        };
        write(varying.start as i32, &mut cells[varying.clone()], base);
        if start != varying.start {
            cells[start] = cells[varying.start];
        }
        if let Some(offsets) = &mut aside {
            self.add_offsets(place, offsets);
        }
    }

    /// Repeats the latest claim for each of `bands`, with one `cell`, while they are on the screen and
    /// below all that its register has. Returns the first that is not.
    #[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
    pub(crate) fn hold_below<V>(
        &mut self,
        bands: &mut impl Iterator<Item = (Range<i32>, V)>,
        cell: impl Fn(V) -> u16,
    ) -> Option<(Range<i32>, V)> {
        let mut index = self.claim_count();
        let Claim { shape, column, shown_at, earlier_reach, .. } =
            *self.claim_of(index.wrapping_sub(1));
        let mut reach = shape.lines.all().end.max(earlier_reach.into());
        let cells = self.store.halfwords_mut(shape.key.place());
        for (lines, value) in bands {
            let (start, end) = (lines.start as usize, lines.end as usize);
            if !(reach <= start
                && start < end
                && end <= VISIBLE
                && (1..MAX_CLAIMS).contains(&index))
            {
                return Some((lines, value));
            }
            cells[start] = cell(value);
            let lines = Extent { all: start..end, varying: start..start + 1 }.packed();
            self.claims[index - 1].next = index as u8;
            self.claims[index] = Claim {
                shape: Shape { lines, ..shape },
                column,
                earlier_reach: reach as u8,
                shown_at,
                ..Claim::UNUSED
            };
            (index, reach) = (index + 1, end);
            self.tally.on_screen = index as u8;
        }
        None
    }

    /// Gives each line of a claim its cell.
    #[inline(never)]
    pub(super) fn spread_claim(&mut self, index: usize) {
        let claim = &mut self.claims[index];
        let lines = claim.shape.lines;
        if !lines.is_all_varying() && !core::mem::replace(&mut claim.is_spread, true) {
            spread_ends(self.store.halfwords_mut(claim.place()), lines);
        }
    }

    /// Gives each line of each of a column's claims its cell.
    #[inline(never)]
    pub(crate) fn spread_column(&mut self, column: usize) {
        let (cells, mut index) = (self.store.halfwords_mut(self.claim_of(column).place()), column);
        loop {
            let claim = &self.claims[index % MAX_CLAIMS];
            if !claim.is_spread {
                spread_ends(cells, claim.shape.lines);
            }
            if claim.is_last() {
                return;
            }
            index = claim.next.into();
        }
    }

    /// Adds the latest claim's offsets to those of the earlier claims beneath it.
    #[inline(never)]
    fn add_offsets(&mut self, place: Place, offsets: &mut Cells) {
        let Some(latest) = self.claims().last().map(|claim| claim.shape.lines) else { return };
        spread_ends(offsets, latest);
        self.for_lines_of_latest_alone(|store, alone| {
            let cells = store.halfwords_mut(place);
            let resting = cells[RESTING_ROW];
            spread(&mut cells[alone], resting);
        });
        add(&mut self.store.halfwords_mut(place)[latest.all()], &offsets[latest.all()]);
    }

    /// Visits the runs of the latest claim's lines that no earlier claim on its register has.
    fn for_lines_of_latest_alone(&mut self, mut visit: impl FnMut(&mut Store, Range<usize>)) {
        let (claims, store) = self.split();
        if let Some((latest, earlier)) = claims.split_last() {
            gaps(earlier, latest.column.into(), latest.lines()).for_each(|gap| visit(store, gap));
        }
    }

    /// Claims a field of a control register, whose key has its bits. The back end merges the
    /// game's other bits with them.
    #[track_caller]
    pub(crate) fn fill_field(&mut self, key: Key, lines: Range<i32>) {
        self.claim(key, Extent::held(lines), None);
    }

    /// The column, the first line, and a row for each line.
    #[inline(always)]
    #[track_caller]
    fn claim_affine(
        &mut self,
        key: Key,
        lines: Range<i32>,
        resting: &Affine,
    ) -> Option<(Place, usize, &mut [[u32; 4]])> {
        let (lines, place, _) = self.claim(key, Extent::new(lines, None), Some(iwram::affine))?;
        let rows = self.store.affine_rows_mut(place);
        rows[RESTING_ROW] = resting.to_row();
        Some((place, lines.all.start, &mut rows[lines.all]))
    }

    /// Claims an affine layer whole. `write` gets the first line, and a row for each line: PA and
    /// PB, PC and PD, X, Y. Every line sets its own origin, so PB and PD may hold anything.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn fill_affine(
        &mut self,
        key: Key,
        lines: Range<i32>,
        resting: &Affine,
        write: impl FnOnce(i32, &mut [[u32; 4]]),
    ) {
        if let Some((_, first, rows)) = self.claim_affine(key, lines, resting) {
            write(first as i32, rows);
        }
    }

    /// Claims an affine layer's origin. Its matrix stays the game's, or another claim's.
    #[track_caller]
    pub(crate) fn fill_origin(
        &mut self,
        key: Key,
        lines: Range<i32>,
        resting: &Affine,
        mut origin_at: impl FnMut(i32) -> Vector2D<Num<i32, 8>>,
    ) {
        let Some((place, first, rows)) = self.claim_affine(key, lines, resting) else { return };
        for (row, line) in rows.iter_mut().zip(first..) {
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
        key: Key,
        lines: Range<i32>,
        resting: &Affine,
        mut matrix_at: impl FnMut(i32) -> Matrix,
    ) {
        let Some((place, first, rows)) = self.claim_affine(key, lines, resting) else { return };
        for (row, line) in rows.iter_mut().zip(first..) {
            [row[0], row[1], _, _] = Affine { matrix: matrix_at(line as i32), ..*resting }.to_row();
        }
        let mut reached = first;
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

/// Copies the first and the last varying line's cells to the lines above and below them.
#[inline]
fn spread_ends(cells: &mut Cells, lines: Lines) {
    let (all, varying) = (lines.all(), lines.varying());
    if all.start != varying.start {
        let first = cells[varying.start];
        spread(&mut cells[all.start..varying.start], first);
    }
    if varying.end != all.end {
        let last = cells[varying.end - 1];
        spread(&mut cells[varying.end..all.end], last);
    }
}

/// Four cells at a time, as a turn of a Thumb loop costs more than a cell.
#[inline(never)]
fn add(cells: &mut [u16], offsets: &[u16]) {
    let (offset_blocks, other_offsets) = offsets.as_chunks::<4>();
    let (blocks, others) = cells.as_chunks_mut::<4>();
    for (block, offsets) in blocks.iter_mut().zip(offset_blocks) {
        for lane in 0..4 {
            block[lane] = block[lane].wrapping_add(offsets[lane]);
        }
    }
    for (cell, offset) in others.iter_mut().zip(other_offsets) {
        *cell = cell.wrapping_add(*offset);
    }
}
