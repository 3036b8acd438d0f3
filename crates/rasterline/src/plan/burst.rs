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
/// must have no gap, and the handler writes the edges.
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
    pub(super) has_chores: bool,
}

/// A column that DMA could carry.
#[derive(Clone, Copy)]
struct Candidate {
    register: Register,
    column: u8,
    start: u8,
    end: u8,
    /// Summed claims count twice.
    streamed_lines: u16,
}

impl Candidate {
    #[inline(always)]
    fn of(claims: &[Claim], first: usize) -> Option<Self> {
        let (mut start, mut end, mut claimed, mut streamed) = (VISIBLE, 0, 0, 0);
        for claim in chain(claims, first) {
            if claim.shape.key.is_field() || claim.shape.key.is_driven() {
                return None;
            }
            let lines = claim.lines();
            (start, end) = (start.min(lines.start), end.max(lines.end));
            claimed += lines.end - lines.start;
            streamed += claim.shape.lines.streamed().len();
        }
        let register = claims[first].register();
        if !register.is_readable() {
            (start, end) = (0, VISIBLE);
        } else if claimed != end - start {
            return None;
        }
        let (column, start, end) = (first as u8, start as u8, end as u8);
        Some(Self { register, column, start, end, streamed_lines: streamed as u16 })
    }

    fn follows(&self, other: &Self) -> bool {
        self.register == other.register.plus(1)
            && (self.start, self.end) == (other.start, other.end)
            && !self.register.is_affine()
            && self.register.is_readable() == other.register.is_readable()
    }
}

impl Burst {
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
        has_chores: false,
    };

    /// The run of registers that saves most cycles.
    #[inline(always)]
    pub(super) fn choose(table: &LineTable, columns: &Columns) -> Option<Self> {
        let (claims, streaming) = (table.claims(), columns.streaming);
        let best = if streaming & streaming.wrapping_sub(1) != 0 {
            Self::best_run(table, columns)
        } else {
            let only = (0..claims.len()).find(|column| streaming >> column == 1);
            only.and_then(|column| Candidate::of(claims, column)).map(|only| (only, 1, streaming))
        };
        best.map(|(first, count, set)| Self::new(table, first, count, set))
    }

    /// Its first column, its length, and all its columns.
    #[inline(never)]
    fn best_run(table: &LineTable, columns: &Columns) -> Option<(Candidate, u8, Set)> {
        /// More columns than this cannot all be streamed on one line, and are seldom on several.
        const CONSIDERED: usize = 16;
        let claims = table.claims();
        let (mut sorted, mut count) = ([const { None::<Candidate> }; CONSIDERED], 0);
        let mut streaming = columns.streaming;
        for (index, claim) in claims.iter().enumerate() {
            if streaming & 1 != 0
                && claim.opens
                && count < CONSIDERED
                && let Some(candidate) = Candidate::of(claims, index)
            {
                let mut at = count;
                while at > 0 && sorted[at - 1].is_some_and(|c| c.register > candidate.register) {
                    sorted[at] = sorted[at - 1];
                    at -= 1;
                }
                (sorted[at], count) = (Some(candidate), count + 1);
            }
            streaming >>= 1;
            if streaming == 0 {
                break;
            }
        }

        let (_, room) = table.spare_room();
        let (mut best, mut most_saved) = (None, 0);
        let mut consider = |first: &Candidate, count: u8, set: Set, writes: i32, lines: i32| {
            let spares_handler = if columns.streaming & !set == 0 { LINE_CYCLES } else { 0 };
            let cells =
                if count == 1 { 0 } else { i32::from(count) * i32::from(first.end - first.start) };
            let saved = WRITE_CYCLES * writes + spares_handler * lines - INTERLEAVE_CYCLES * cells;
            if saved > most_saved {
                (best, most_saved) = (Some((*first, count, set)), saved);
            }
        };
        // The run of adjacent registers that ends at each: its first, length, set, writes and lines.
        let mut run: Option<(&Candidate, &Candidate, u8, Set, i32, i32)> = None;
        for candidate in sorted[..count].iter().flatten() {
            let (bit, lines) = (1 << candidate.column, i32::from(candidate.streamed_lines));
            let writes = if candidate.register.is_affine() { 3 * lines } else { lines };
            consider(candidate, 1, bit, writes, lines);
            run = Some(match run {
                Some((first, last, count, set, writes, most))
                    if candidate.follows(last)
                        && count < Self::WIDEST
                        && usize::from(count) < room =>
                {
                    consider(first, count + 1, set | bit, writes + lines, most.max(lines));
                    (first, candidate, count + 1, set | bit, writes + lines, most.max(lines))
                }
                _ => (candidate, candidate, 1, bit, writes, lines),
            });
        }
        best
    }

    #[inline(always)]
    fn new(table: &LineTable, first: Candidate, count: u8, set: Set) -> Self {
        let Candidate { register, column, start, end, .. } = first;
        let claim = &table.claims()[usize::from(column)];
        let place = if count == 1 { claim.place() } else { table.spare_room().0 };
        // An affine row goes by words. From EWRAM, a word takes 7 cycles and a halfword 4.
        let cycles = 2 + match (register.is_affine(), place.is_fast()) {
            (true, true) => 4 * 2,
            (true, false) => 4 * 7,
            (false, true) => 2,
            (false, false) => 4 * count,
        };
        let is_whole = claim.shape.lines.varying() == (0..VISIBLE) && !register.is_readable();
        let has_chores = count > 1 || !is_whole;
        Self { set, first: register, columns: count, place, start, end, cycles, has_chores }
    }

    #[inline(always)]
    pub(crate) fn lines(&self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    /// The columns of which it also writes the first lines and the resting values.
    #[inline(always)]
    pub(crate) fn edges(&self) -> Set {
        if self.first.is_readable() { 0 } else { self.set }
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
