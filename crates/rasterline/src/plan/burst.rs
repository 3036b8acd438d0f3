//! What DMA0 carries: one run of adjacent registers.

use core::ops::Range;

use super::{Columns, Run, Set, budget, check, spread};
use crate::{
    Register,
    table::{Claim, Place, VISIBLE},
};

/// The registers that DMA0 writes in each HBlank, and the rows that it reads.
///
/// A write-only register goes by DMA from the top of the screen to the bottom, with its resting
/// value on the lines that no claim has, and needs nothing of the handler. A readable one's resting
/// value is not known in time, and the game may change it. So DMA has only its claimed lines, which
/// must have no gap, and the handler writes the edges. So it does for columns that would be mostly
/// resting values.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    /// Empty if there is no burst.
    pub(crate) set: Set,
    pub(crate) first: Register,
    /// The lines of other columns that were left to the handler when it was chosen.
    pub(super) left: u16,
    /// The first's column.
    pub(super) column: u8,
    /// Several columns are interleaved in each frame; one is read in place.
    pub(crate) columns: u8,
    /// Of its rows, or [`Place::NONE`] for the plan's own.
    pub(super) place: Place,
    pub(super) start: u8,
    pub(super) end: u8,
    /// How long it stops the CPU on each line.
    pub(super) cycles: u8,
    /// What has to be done to its columns on each frame: any of the flags below.
    pub(super) chores: u8,
    /// Which of its columns is no claim's but a [noted](crate::LineTable::noted) scroll, or 0.
    pub(crate) bridge: u8,
}

impl Burst {
    /// Some claim's lines do not all have their cells.
    pub(super) const SPREAD_CLAIMS: u8 = 1;
    /// Some of its lines are no claim's.
    pub(super) const FILL_GAPS: u8 = 2;
    /// The handler writes its edges.
    pub(super) const SHARE_EDGES: u8 = 4;
    pub(super) const INTERLEAVE: u8 = 8;
    /// The burst after its last line may still reach the register, just before the handler does.
    pub(super) const REPEAT_LAST: u8 = 16;
    /// The most halfwords in a burst.
    pub(crate) const WIDEST: u8 = 8;
    pub(super) const NONE: Self = Self {
        set: 0,
        first: Register::DISPCNT,
        left: 0,
        column: 0,
        columns: 0,
        place: Place::NONE,
        start: 0,
        end: 0,
        cycles: 0,
        chores: 0,
        bridge: 0,
    };

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        *self = Self::NONE;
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
        if matches!(end - start, 0 | VISIBLE) {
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
