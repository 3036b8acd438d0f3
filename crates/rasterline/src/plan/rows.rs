//! Cuts the screen into runs of lines on which the same registers are written.

use core::ops::Range;

use super::{Handler, budget::Load};
use crate::{
    Error, ErrorKind, LineTable, Register,
    table::{Claim, MAX_CLAIMS, Place, RESTING_ROW, VISIBLE},
};

/// A schedule has room for this many claims, wherever they start and end.
pub(super) const ALWAYS_SCHEDULED: usize = 12;

/// A register, and a row of its column.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) register: Register,
    pub(crate) place: Place,
    pub(crate) row: usize,
}

impl Cell {
    pub(super) fn of(claim: &Claim, row: usize) -> Self {
        Self { register: claim.shape.register(), place: claim.place, row }
    }
}

/// A set of columns, one bit each.
pub(super) type Set = u32;

/// A table's columns by number.
pub(super) struct Columns<'a> {
    pub(super) table: &'a LineTable,
    /// The index of each column's first claim.
    first: [u8; MAX_CLAIMS],
    count: usize,
}

impl<'a> Columns<'a> {
    pub(super) fn of(table: &'a LineTable) -> Self {
        let mut columns = Self { table, first: [0; MAX_CLAIMS], count: 0 };
        for (index, claim) in table.claims().iter().enumerate() {
            if usize::from(claim.column) == columns.count {
                columns.first[columns.count] = index as u8;
                columns.count += 1;
            }
        }
        columns
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The first claim of each column in `set`.
    pub(super) fn each(&self, set: Set) -> impl Iterator<Item = &'a Claim> + Clone {
        let (claims, mut rest) = (self.table.claims(), set);
        let firsts = self.first[..self.count].iter();
        let chosen = firsts.map_while(move |&index| {
            let (more, member) = (rest != 0, rest & 1 != 0);
            rest >>= 1;
            more.then_some(member.then_some(index))
        });
        chosen.flatten().map(|index| &claims[usize::from(index)])
    }

    /// Whether the table is so light that it fits however its claims lie.
    pub(super) fn surely_fit(&self) -> bool {
        self.table.claims().len() <= ALWAYS_SCHEDULED
            && self.each(Set::MAX).fold(Load::default(), with_column).handler(0).is_some()
    }

    /// What the claims do on `line`.
    pub(super) fn at(&self, line: usize) -> Moment {
        let mut moment = Moment { claimed: 0, changing: 0, edges: 0, until: VISIBLE };
        for claim in self.table.claims() {
            let (Range { start, end }, bit) = (claim.shape.lines(), 1 << claim.column);
            if line < start {
                moment.until = moment.until.min(start);
            } else if line < end {
                moment.until = moment.until.min(end);
                moment.claimed |= bit;
                moment.changing |= if claim.shape.is_steady() { 0 } else { bit };
            }
            moment.edges |= if line == start || line == end { bit } else { 0 };
        }
        moment
    }

    /// Visits the runs of rows from line 1 down, leaving out the columns that DMA carries.
    pub(super) fn for_each_run(
        &self,
        by_dma: Set,
        burst_cycles: u32,
        visit: &mut dyn FnMut(&Rows) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut run = |lines: Range<usize>, written: Set, resting: Set| {
            let written = written & !by_dma;
            if written == 0 || lines.is_empty() {
                return Ok(());
            }
            let load = self.each(written).fold(Load::default(), with_column);
            let Some(handler) = load.handler(burst_cycles) else {
                return Err(self.too_heavy(written, lines.start, burst_cycles));
            };
            visit(&Rows { lines, handler, load, columns: self, written, resting })
        };
        let mut line = 0;
        while line < VISIBLE {
            let Moment { claimed, changing, edges, until } = self.at(line);
            // A line on which a held value starts, or a claim ends, has writes of its own.
            let once = edges & !changing & !by_dma;
            if line > 0 && once != 0 {
                run(line..line + 1, changing | once, once & !claimed)?;
            }
            run(line + usize::from(line == 0 || once != 0)..until, changing, 0)?;
            line = until;
        }
        Ok(())
    }

    /// Blames the first column that takes the row over its budget.
    fn too_heavy(&self, written: Set, line: usize, burst_cycles: u32) -> Error {
        let mut load = Load::default();
        let mut blamed = &Claim::UNUSED;
        for claim in self.each(written) {
            (blamed, load) = (claim, with_column(load, claim));
            if load.handler(burst_cycles).is_none() {
                break;
            }
        }
        self.blame(ErrorKind::LineTooHeavy, blamed, line)
    }

    pub(super) fn blame(&self, kind: ErrorKind, column: &Claim, line: usize) -> Error {
        let register = column.shape.register();
        let claim = self.table.claim_at(register, line).unwrap_or(column);
        Error::new(kind, register, line, claim.shown_at)
    }
}

fn with_column(mut load: Load, claim: &Claim) -> Load {
    let fast = u32::from(claim.place.is_fast());
    if claim.shape.register().is_affine() {
        load.affines += 1;
        load.fast_affines += fast;
    } else {
        load.halfwords += 1;
        load.fast_halfwords += fast;
    }
    load
}

pub(super) struct Moment {
    pub(super) claimed: Set,
    /// The claimed columns that may differ from line to line.
    changing: Set,
    /// The columns with a claim that starts here, or ended on the line before.
    edges: Set,
    /// The next line on which any claim starts or ends.
    until: usize,
}

/// Lines whose rows all write the same registers.
pub(crate) struct Rows<'a> {
    pub(crate) lines: Range<usize>,
    pub(crate) handler: Handler,
    pub(super) load: Load,
    columns: &'a Columns<'a>,
    written: Set,
    /// The columns that go back to the game's value. Only a run of one line has any.
    resting: Set,
}

impl Rows<'_> {
    /// The cells of the first row. Each later row takes the next cell of every column.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.columns.each(self.written).map(|claim| {
            // An affine layer's resting value depends on the line, so it is put in the line's row.
            let rests =
                self.resting & 1 << claim.column != 0 && !claim.shape.register().is_affine();
            Cell::of(claim, if rests { RESTING_ROW } else { self.lines.start })
        })
    }

    pub(super) fn last_column(&self) -> &Claim {
        self.columns.each(self.written).last().unwrap_or(&Claim::UNUSED)
    }

    pub(crate) fn has_affine(&self) -> bool {
        self.load.affines > 0
    }

    pub(crate) fn pairs(&self) -> usize {
        self.load.pairs() as usize
    }

    /// The length of a listed handler's list, which is copied four words at a time.
    pub(crate) fn list_words(&self) -> usize {
        match self.handler {
            Handler::Halfword | Handler::Affine => 0,
            Handler::Direct | Handler::Staged => {
                (3 * self.load.affines as usize + 1 + 4 * self.pairs()).next_multiple_of(4)
            }
        }
    }
}
