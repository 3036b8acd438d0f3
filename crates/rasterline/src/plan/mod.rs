//! Turns a line table's claims into a schedule that a back end can run without thinking.
//!
//! A schedule depends only on the claims' shapes, not on their values, so it stands until a claim
//! changes its target or its lines. It has two parts:
//!
//! 1. From late in VBlank to the last line: read the game's values, load line 0, start DMA, and
//!    then write rows, sleeping through the lines on which nothing changes.
//! 2. At the start of the next VBlank: stop DMA and put the game's values back.

mod budget;
mod burst;
mod rows;
mod schedule;

use core::ops::Range;

pub(crate) use budget::Handler;
pub(crate) use burst::Burst;
use rows::Columns;
pub(crate) use rows::{Cell, Rows, members};

use crate::{
    Affine, Error, LineTable, Register,
    table::{Place, RESTING_ROW, VISIBLE},
};

/// The line of VBlank on which the game's values are read, and a frame's schedule starts.
pub(crate) const START_LINE: usize = 220;
/// The room for a schedule, in words.
pub(crate) const SCHEDULE_WORDS: usize = 1280;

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

/// One step of a schedule.
pub(crate) enum Op<'a> {
    /// Starts the schedule, in place of any steps so far.
    Begin,
    /// Sleeps until the HBlank before this line, from 0 to 227, has begun.
    Wait(usize),
    /// Copies the bits in `mask` from the register to the cell.
    Read { cell: Cell, mask: u16 },
    /// Copies the cell to the register.
    Write(Cell),
    /// Writes rows, one in each HBlank from the next on.
    Rows(&'a Rows),
    /// Copies a column's resting cell to some of its lines.
    Spread { column: usize, lines: Range<usize> },
    /// Starts DMA0, which writes the burst's row 1 in line 0's HBlank, and so on.
    StartBurst(Burst),
    /// Ends the first part.
    Sleep,
    /// Stops DMA0.
    StopBurst,
    /// Ends the second part.
    End,
}

impl Op<'_> {
    /// The room that the back end needs for it.
    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        match self {
            Self::Begin => 1,
            Self::Wait(_) | Self::Write(_) | Self::Sleep | Self::End => 3,
            Self::Read { mask: u16::MAX, .. } => 3,
            Self::Read { .. } | Self::Spread { .. } | Self::StartBurst(_) | Self::StopBurst => 4,
            Self::Rows(rows) => 6 + rows.list_words(),
        }
    }
}

/// What is left to do in each frame that a schedule serves.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    has_chores: bool,
    burst: Option<Burst>,
}

impl Plan {
    pub(crate) const EMPTY: Self = Self { has_chores: false, burst: None };

    #[inline(always)]
    pub(crate) fn has_chores(&self) -> bool {
        self.has_chores
    }

    /// Fills in the cells that no claim wrote but the schedule reads.
    pub(crate) fn complete(&self, table: &mut LineTable) {
        if !self.has_chores {
            return;
        }
        for register in [Register::BG2PA, Register::BG3PA] {
            let place = table.claims_on(register).next().map(|claim| claim.place);
            if let Some(place) = place {
                let by_dma = self.burst.is_some_and(|burst| burst.first == register);
                resume_affine(table, register, place, by_dma);
            }
        }
        if let Some(burst) = &self.burst {
            burst.complete(table);
        }
    }
}

/// Puts the game's transform on the lines that no claim has: on all of them for DMA, and for the
/// handler on the first after each claim, from which the hardware carries on by itself.
fn resume_affine(table: &mut LineTable, register: Register, place: Place, by_dma: bool) {
    for gap in table.gaps(register) {
        let rows = table.store.affine_rows_mut(place);
        let end = if by_dma { gap.end } else { gap.start + 1 };
        Affine::from_row(rows[RESTING_ROW]).fill_rows(&mut rows[gap.start..end], gap.start);
    }
}

/// Whether the interrupt handler alone could show the table, which is what decides if it is
/// accepted.
pub(crate) fn check(table: &LineTable) -> Result<(), Error> {
    schedule::lay_out(&Columns::of(table), None, &mut |_| ())
}

/// `accepted` says that the table has been planned before, for the other back end.
pub(crate) fn make(
    table: &LineTable,
    backend: Backend,
    accepted: bool,
    emit: &mut dyn FnMut(&LineTable, &Op),
) -> Result<Plan, Error> {
    let columns = Columns::of(table);
    let mut lay_out = |burst| schedule::lay_out(&columns, burst, &mut |op| emit(table, op));
    let mut burst = (backend == Backend::Dma).then(|| Burst::choose(&columns)).flatten();
    if burst.is_some() && !accepted && !columns.surely_fit() {
        schedule::lay_out(&columns, None, &mut |_| ())?;
    }
    // A burst takes time from the handler even on lines that do not need it, so it may not fit.
    if burst.is_none() || lay_out(burst).is_err() {
        burst = None;
        lay_out(None)?;
    }
    let affine_ends_early = table
        .claims()
        .iter()
        .any(|claim| claim.shape.register().is_affine() && claim.shape.lines().end < VISIBLE);
    let has_chores = affine_ends_early || burst.is_some_and(|burst| burst.has_chores(table));
    Ok(Plan { has_chores, burst })
}

/// What the back end takes from `line` down, from a game that is waiting for VBlank.
pub(crate) fn streaming_cycles(table: &LineTable, plan: &Plan, line: usize) -> u32 {
    if table.is_empty() {
        return 0;
    }
    let columns = Columns::of(table);
    let (by_dma, burst_cycles) = plan.burst.map_or((0, 0), |burst| (burst.set, burst.cycles()));
    let mut cycles = burst_cycles * (VISIBLE - line) as u32;
    // The table was committed, so every run fits.
    let _ = columns.for_each_run(line, by_dma, burst_cycles, &mut |rows| {
        cycles += budget::START_OF_A_RUN + rows.lines.len() as u32 * rows.load.cycles(rows.handler);
        Ok(())
    });
    cycles
}
