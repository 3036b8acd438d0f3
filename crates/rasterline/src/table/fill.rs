//! Putting a claim's values in its column.

use core::ops::Range;

use agb_fixnum::{Num, Vector2D};

use super::{
    Claim, Kind, LineTable, Lines, Place, RESTING_ROW, Request, Store, VISIBLE, claim::column,
    flag, gaps::gaps, overlap::Beneath, store::Cells,
};
use crate::{
    Affine, Matrix, Register,
    lines::{
        Rows,
        iwram::{self, Source},
        spread,
    },
};

impl LineTable {
    /// Claims a halfword register. `write` gets the first varying line, a cell for each such line,
    /// and the `base` to add to each value's bits.
    #[inline]
    #[track_caller]
    pub(crate) fn fill(
        &mut self,
        register: Register,
        request: Request,
        lines: Lines,
        base: u16,
        source: Option<&'static Source>,
        write: impl FnOnce(i32, &mut [u16], u16),
    ) {
        let Some((place, beneath)) = self.admit(register, request, lines, source) else { return };
        let column = self.store.halfwords_mut(place);
        column[RESTING_ROW] = request.resting;
        // A claim over others' values is written aside, and then added. `write` is called in one
        // place only, so that it is inlined once.
        let mut aside = None;
        let (start, varying) = (lines.start(), lines.varying());
        let (base, cells) = match beneath {
            Beneath::Nothing | Beneath::Joined => (base, column),
            _ if request.kind == Kind::Overriding => (base, column),
            Beneath::OneValue => (column[start], column),
            Beneath::Values => (0, aside.insert([0; _])),
        };
        write(varying.start as i32, &mut cells[varying.clone()], base);
        if beneath != Beneath::Nothing {
            spread_ends(cells, &lines);
        } else if start != varying.start {
            cells[start] = cells[varying.start];
        }
        if let Some(offsets) = &aside {
            self.add_offsets(place, lines.all(), offsets);
        }
    }

    /// Claims the bits of a control register that are in `mask`.
    #[inline]
    #[track_caller]
    pub(crate) fn fill_field(&mut self, register: Register, mask: u16, lines: Lines, bits: u16) {
        let request =
            Request { kind: Kind::Field, flags: flag::of(register) | flag::FIELD, resting: mask };
        self.fill(register, request, lines, 0, None, |_, cells, _| cells[0] = bits);
    }

    /// Sets a field in the earlier claims that lie within `lines`, and claims the lines between them.
    #[inline(never)]
    #[track_caller]
    pub(crate) fn fill_field_over(
        &mut self,
        register: Register,
        mask: u16,
        lines: Lines,
        bits: u16,
    ) {
        let is_within = |claim: &&Claim| {
            claim.register == register
                && lines.start() <= claim.lines.start()
                && claim.lines.end() <= lines.end()
        };
        self.forget_constant_on(register);
        let earlier = self.claim_count();
        for claim in self.claims[..earlier].iter_mut().filter(|claim| is_within(&&**claim)) {
            claim.request.resting |= if claim.kind() == Kind::Field { mask } else { 0 };
            let cells = self.store.halfwords_mut(claim.place);
            for line in claim.lines.varying().chain([claim.lines.start()]) {
                cells[line] = cells[line] & !mask | bits;
            }
        }
        let mut left = lines.all();
        loop {
            let gap = gaps(self.claims[..earlier].iter().filter(is_within), left.clone()).next();
            let Some(Range { start, end }) = gap else { return };
            self.fill_field(register, mask, Lines::held(start as i32..end as i32), bits);
            left.start = end;
        }
    }

    /// Adds the latest claim's offsets to those of the earlier claims beneath it.
    #[inline(never)]
    fn add_offsets(&mut self, place: Place, lines: Range<usize>, offsets: &Cells) {
        self.for_lines_of_latest_alone(|store, alone| {
            let cells = store.halfwords_mut(place);
            let resting = cells[RESTING_ROW];
            spread(&mut cells[alone], resting);
        });
        add(&mut self.store.halfwords_mut(place)[lines.clone()], &offsets[lines]);
    }

    /// Visits the runs of the latest claim's lines that no earlier claim on its register has.
    fn for_lines_of_latest_alone(&mut self, mut visit: impl FnMut(&mut Store, Range<usize>)) {
        if let Some((latest, earlier)) = self.claims[..self.claim_count()].split_last() {
            gaps(column(earlier, usize::from(latest.previous).wrapping_sub(1)), latest.own.all())
                .for_each(|gap| visit(&mut self.store, gap));
        }
    }

    /// The first line of the column whose latest claim is at index `last`.
    #[inline]
    pub(crate) fn top_of_column(&self, last: usize) -> usize {
        column(&self.claims, last).map(|claim| claim.lines.start()).fold(VISIBLE, usize::min)
    }

    /// Gives each line `within` a range its cell, as DMA needs, in the column whose latest claim is at
    /// index `last`. Lines that no claim has get the game's value.
    #[inline]
    pub(crate) fn complete_column(&mut self, last: usize, within: Range<usize>) {
        if self.claims[last].lines != Lines::streaming(within.clone()) {
            self.fill_in_column(last, within);
        }
    }

    #[inline(never)] // Most columns that DMA carries are complete already.
    fn fill_in_column(&mut self, last: usize, within: Range<usize>) {
        let Claim { place, register, .. } = self.claims[last];
        let shown = column(&self.claims, last).filter(|claim| !claim.is(flag::MERGED));
        if register.is_affine() {
            let rows = self.store.affine_rows_mut(place);
            let resting = Affine::from_row(rows[RESTING_ROW]);
            complete(
                rows,
                shown,
                within,
                |_, _| (),
                |first, rows| {
                    Rows::new(first as i32, rows).fill(resting);
                },
            );
        } else {
            let cells = self.store.halfwords_mut(place);
            let resting = cells[RESTING_ROW];
            complete(cells, shown, within, spread_ends, |_, cells| spread(cells, resting));
        }
    }

    /// Claims an affine layer, and returns its column, its first line, and a row for each line.
    #[inline]
    #[track_caller]
    fn claim_affine(
        &mut self,
        register: Register,
        kind: Kind,
        lines: Range<i32>,
        resting: &Affine,
    ) -> Option<(Place, usize, &mut [[u32; 4]])> {
        let lines = Lines::all_varying(lines);
        let (place, _) = self.admit(
            register,
            Request { kind, flags: flag::AFFINE, resting: 0 },
            lines,
            Some(&iwram::AFFINE),
        )?;
        let rows = self.store.affine_rows_mut(place);
        rows[RESTING_ROW] = resting.to_row();
        Some((place, lines.start(), &mut rows[lines.all()]))
    }

    /// Claims an affine layer whole. `write` gets the first line, and a row for each line: PA and
    /// PB, PC and PD, X, Y. Every line sets its own origin, so PB and PD may hold anything.
    #[inline]
    #[track_caller]
    pub(crate) fn fill_affine(
        &mut self,
        register: Register,
        lines: Range<i32>,
        resting: &Affine,
        write: impl FnOnce(i32, &mut [[u32; 4]]),
    ) {
        if let Some((_, first, rows)) = self.claim_affine(register, Kind::Whole, lines, resting) {
            write(first as i32, rows);
        }
    }

    /// Claims an affine layer's origin. Its matrix stays the game's, or another claim's.
    #[track_caller]
    pub(crate) fn fill_origin(
        &mut self,
        register: Register,
        lines: Range<i32>,
        resting: &Affine,
        mut origin_at: impl FnMut(i32) -> Vector2D<Num<i32, 8>>,
    ) {
        let Some((place, first, rows)) = self.claim_affine(register, Kind::Origin, lines, resting)
        else {
            return;
        };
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
        register: Register,
        lines: Range<i32>,
        resting: &Affine,
        mut matrix_at: impl FnMut(i32) -> Matrix,
    ) {
        let Some((place, first, rows)) = self.claim_affine(register, Kind::Matrix, lines, resting)
        else {
            return;
        };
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

/// Has `finish` fill in the lines of each of a column's `claims`, and `rest` each run of the other lines
/// `within` a range, which it is given with its first line.
#[inline]
fn complete<'a, T, const LINES: usize>(
    column: &mut [T; LINES],
    claims: impl Iterator<Item = &'a Claim> + Clone,
    within: Range<usize>,
    finish: impl Fn(&mut [T; LINES], &Lines),
    rest: impl Fn(usize, &mut [T]),
) {
    let mut top = VISIBLE;
    for claim in claims.clone() {
        finish(column, &claim.lines);
        let Range { start, end } = claim.lines.all();
        top = top.min(start);
        if !claim.is(flag::CONTINUED) && end < within.end {
            let starts = claims.clone().map(|below| below.lines.start());
            let next = starts.filter(|&start| start > end).fold(within.end, usize::min);
            rest(end, &mut column[end..next]);
        }
    }
    if top > within.start {
        rest(within.start, &mut column[within.start..top]);
    }
}

/// Copies the first and the last varying line's cells to the lines above and below them.
#[inline(always)] // Most claims have one end to spread, or none.
pub(super) fn spread_ends(cells: &mut Cells, lines: &Lines) {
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
