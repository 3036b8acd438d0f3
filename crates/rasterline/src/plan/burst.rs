//! Chooses what DMA0 carries: one run of adjacent registers.

use core::ops::Range;

use super::{Columns, Run, Set, budget, check, spread};
use crate::{
    LineTable, Register,
    table::{Claim, Place, VISIBLE, chain},
};

/// About what the handler takes for a halfword, and for a line that has any.
const WRITE_CYCLES: i32 = 15;
const LINE_CYCLES: i32 = 50;
/// About what it takes to interleave a cell, and for DMA to carry it.
const INTERLEAVE_CYCLES: i32 = 12;

/// The registers that DMA0 writes in each HBlank, and the rows that it reads.
///
/// A write-only register goes by DMA from the top of the screen to the bottom, with its resting
/// value on the lines that no claim has, and needs nothing of the handler. A readable one's resting
/// value is not known in time, and the game may change it. So DMA has only its claimed lines, which
/// must have no gap, and the handler writes the edges. So it does for several columns that would be
/// mostly resting values to interleave.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    /// Empty if there is no burst.
    pub(crate) set: Set,
    pub(crate) first: Register,
    /// Several columns are interleaved into spare room in each frame; one is read in place.
    pub(crate) columns: u8,
    pub(crate) place: Place,
    start: u8,
    end: u8,
    /// How long it stops the CPU on each line.
    pub(super) cycles: u8,
    /// What has to be done to its columns on each frame: any of the flags below.
    pub(super) chores: u8,
}

/// Columns of adjacent registers that DMA could carry.
#[derive(Clone, Copy)]
struct Candidate {
    set: Set,
    first: Register,
    /// Summed claims count twice.
    streamed_lines: u16,
    /// The first's column, and how many there are.
    column: u8,
    count: u8,
    /// The lines that all of them have, with no gap; or the whole screen, with `FILL_GAPS`.
    start: u8,
    end: u8,
    chores: u8,
}

impl Candidate {
    const NONE: Self = Self {
        set: 0,
        first: Register::DISPCNT,
        streamed_lines: 0,
        column: 0,
        count: 0,
        start: 0,
        end: 0,
        chores: 0,
    };

    /// One column, or [`NONE`](Self::NONE) if DMA cannot carry it.
    #[inline(always)]
    fn of(claims: &[Claim], column: usize) -> Self {
        let (first, start) = (claims[column].register(), claims[column].lines().start);
        let (mut end, mut streamed, mut chores) = (start, 0, 0);
        for claim in chain(claims, column) {
            let (key, lines) = (claim.shape.key, claim.shape.lines);
            if key.is_field() || key.is_driven() {
                return Self::NONE;
            }
            // Claims that are not in order from the top count as having gaps.
            if !(start..=end).contains(&lines.all().start) {
                chores |= Burst::FILL_GAPS;
            }
            if lines.varying() != lines.all() {
                chores |= Burst::SPREAD_CLAIMS;
            }
            end = end.max(lines.all().end);
            streamed += lines.varying().end - lines.varying().start;
        }
        if first.is_readable() {
            if chores & Burst::FILL_GAPS != 0 {
                return Self::NONE;
            }
            chores |= Burst::SHARE_EDGES;
        }
        let (column, start, end, streamed_lines) =
            (column as u8, start as u8, end as u8, streamed as u16);
        Self { set: 1 << column, first, streamed_lines, column, count: 1, start, end, chores }
    }

    /// Takes in the `next` column, if one burst can write both.
    #[inline(always)]
    fn extend(&mut self, next: &Self) -> bool {
        let same_lines = (self.start, self.end) == (next.start, next.end);
        let fits = next.first == self.first.plus(self.count.into())
            && !next.first.is_affine()
            && (self.chores ^ next.chores) & Burst::SHARE_EDGES == 0
            && (same_lines || self.chores & Burst::SHARE_EDGES == 0);
        if fits {
            (self.set, self.count) = (self.set | next.set, self.count + 1);
            self.streamed_lines += next.streamed_lines;
            self.chores |=
                next.chores | Burst::INTERLEAVE | if same_lines { 0 } else { Burst::FILL_GAPS };
        }
        fits
    }

    /// Whether DMA would have only its claimed lines.
    #[inline(always)]
    fn shares_edges(&self) -> bool {
        /// The handler's two edges cost about as much as this many lines of interleaved rows.
        const EDGES: u8 = 40;
        self.chores & Burst::SHARE_EDGES != 0
            || self.chores & (Burst::INTERLEAVE | Burst::FILL_GAPS) == Burst::INTERLEAVE
                && self.end - self.start < VISIBLE as u8 - EDGES
    }

    /// About how many cycles its writes would take the handler.
    #[inline(always)]
    fn writes(&self) -> i32 {
        i32::from(self.streamed_lines)
            * if self.first.is_affine() { 3 * WRITE_CYCLES } else { WRITE_CYCLES }
    }

    /// About how many cycles several columns save, if the `streaming` ones would be the handler's.
    #[inline(always)]
    fn saving(&self, streaming: Set) -> i32 {
        let count = i32::from(self.count);
        let lines =
            i32::from(if self.shares_edges() { self.end - self.start } else { VISIBLE as u8 });
        let spared = (i32::from(self.streamed_lines) >> (count >> 1).min(2)).min(lines);
        let spared = if self.set == streaming { spared } else { 0 };
        self.writes() + LINE_CYCLES * spared - INTERLEAVE_CYCLES * count * lines
    }
}

impl Burst {
    /// Some claim's lines do not all have their cells.
    pub(super) const SPREAD_CLAIMS: u8 = 1;
    /// Some of its lines are no claim's.
    pub(super) const FILL_GAPS: u8 = 2;
    /// The handler writes its edges.
    pub(super) const SHARE_EDGES: u8 = 4;
    pub(super) const INTERLEAVE: u8 = 8;
    /// The most halfwords in a burst.
    pub(crate) const WIDEST: u8 = 8;
    pub(super) const NONE: Self = Self {
        set: 0,
        first: Register::DISPCNT,
        columns: 0,
        place: Place::NONE,
        start: 0,
        end: 0,
        cycles: 0,
        chores: 0,
    };

    /// The run of registers that saves most cycles.
    #[inline(always)]
    pub(super) fn choose(table: &LineTable, columns: &Columns) -> Option<Self> {
        let (claims, streaming) = (table.claims(), columns.streaming);
        let best = if streaming & streaming.wrapping_sub(1) != 0 {
            Self::best_of_several(table, streaming)
        } else {
            Candidate::of(claims, (0..claims.len()).find(|column| streaming >> column == 1)?)
        };
        (best.set != 0).then(|| Self::new(table, best))
    }

    #[inline(never)]
    fn best_of_several(table: &LineTable, streaming: Set) -> Candidate {
        // The streamed columns in the order of their registers: each a register and a column.
        let (claims, mut order, mut count) = (table.claims(), [0u16; 16], 0);
        let mut rest = streaming;
        for (claim, column) in claims.iter().zip(0..) {
            if rest & 1 != 0 && claim.opens && count < order.len() {
                let (key, mut at) = (claim.register().0 << 5 | column, count);
                while at > 0 && order[at - 1] > key {
                    (order[at], at) = (order[at - 1], at - 1);
                }
                (order[at], count) = (key, count + 1);
            }
            rest >>= 1;
        }

        let widest = table.spare_room().1.min(Self::WIDEST.into()) as u8;
        let (mut best, mut most_saved, mut run) = (Candidate::NONE, 0, Candidate::NONE);
        for key in &order[..count] {
            let next = Candidate::of(claims, usize::from(key & 31));
            // Others are streamed too, so one column alone spares the handler no line.
            if next.writes() > most_saved {
                (best, most_saved) = (next, next.writes());
            }
            if !((1..widest).contains(&run.count) && run.extend(&next)) {
                run = next;
            } else if let saving = run.saving(streaming)
                && saving > most_saved
            {
                (best, most_saved) = (run, saving);
            }
        }
        best
    }

    #[inline(always)]
    fn new(table: &LineTable, chosen: Candidate) -> Self {
        let Candidate { set, first, column, count, mut start, mut end, mut chores, .. } = chosen;
        let own = table.claims()[usize::from(column)].place();
        let place = if count == 1 { own } else { table.spare_room().0 };
        // An affine row goes by words. From EWRAM, a word takes 7 cycles and a halfword 4.
        let cycles = 2 + match (first.is_affine(), place.is_fast()) {
            (true, true) => 4 * 2,
            (true, false) => 4 * 7,
            (false, true) => 2,
            (false, false) => 4 * count,
        };
        if chosen.shares_edges() {
            chores |= Self::SHARE_EDGES;
        } else {
            chores |= if end - start == VISIBLE as u8 { 0 } else { Self::FILL_GAPS };
            (start, end) = (0, VISIBLE as u8);
        }
        Self { set, first, columns: count, place, start, end, cycles, chores }
    }

    #[inline(always)]
    pub(crate) fn lines(&self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    /// The columns of which it also writes the first lines and the resting values.
    #[inline(always)]
    pub(crate) fn edges(&self) -> Set {
        if self.chores & Self::SHARE_EDGES == 0 { self.set } else { 0 }
    }

    /// What the handler still writes on a run's first line.
    pub(super) fn left_of(&self, run: &Run) -> Set {
        let starting = if run.line() == self.lines().start { self.set } else { 0 };
        run.streamed & !self.set | (run.held | run.rested | starting) & !self.edges()
    }

    #[inline(always)]
    pub(super) fn leaves_time(
        &self,
        claims: &[Claim],
        columns: &Columns,
        runs: &[Run],
        chunk: u8,
    ) -> bool {
        let room = budget::room(self.cycles.into());
        room == budget::MOST_ROOM || check::surely_fits(columns, room) || {
            let share = |run: &Run| self.left_of(run);
            check::first_too_heavy(claims, columns, runs, room, &share).is_none()
                && spread::leaves_time(claims, columns, runs, room, &share, chunk)
        }
    }

    /// Marks the runs on which it starts and ends. The handler writes its first line too, and so
    /// sees any colour that the game has set since VBlank.
    #[inline(always)]
    pub(super) fn mark(&self, runs: &mut [Run]) {
        let Range { start, end } = self.lines();
        if end - start == VISIBLE {
            return;
        }
        for run in runs.iter_mut().take_while(|run| run.line() <= end.min(VISIBLE - 1)) {
            if run.line() == start {
                run.head |= Run::STARTS_BURST;
                run.held |= self.set;
            } else if run.line() == end {
                run.head |= Run::ENDS_BURST;
            }
        }
    }
}
