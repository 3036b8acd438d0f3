//! Cuts the screen into runs of lines on which the same registers are written.

use core::ops::Range;

use super::{Handler, budget::Load};
use crate::{
    Error, ErrorKind, LineTable,
    table::{Claim, MAX_CLAIMS, VISIBLE},
};

/// A schedule has room for this many claims, wherever they start and end.
pub(super) const ALWAYS_SCHEDULED: usize = 12;

/// A row of one of the table's columns.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) column: usize,
    pub(crate) row: usize,
}

/// A set of columns, one bit each.
pub(super) type Set = u32;

/// The columns in a set, from the lowest.
#[inline(always)]
pub(crate) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    let mut next = 0;
    core::iter::from_fn(move || {
        while set != 0 {
            let member = set & 1 != 0;
            (set, next) = (set >> 1, next + 1);
            if member {
                return Some((next - 1) % MAX_CLAIMS);
            }
        }
        None
    })
}

/// A table's columns by number.
pub(super) struct Columns<'a> {
    pub(super) table: &'a LineTable,
    pub(super) all: Set,
    pub(super) affine: Set,
    /// Those in IWRAM.
    fast: Set,
    /// The index of each column's first claim.
    first: [u8; MAX_CLAIMS],
}

impl<'a> Columns<'a> {
    pub(super) fn of(table: &'a LineTable) -> Self {
        let mut columns = Self { table, all: 0, affine: 0, fast: 0, first: [0; MAX_CLAIMS] };
        for (index, claim) in table.claims().iter().enumerate() {
            let bit = 1 << claim.column;
            if columns.all & bit == 0 {
                columns.first[usize::from(claim.column) % MAX_CLAIMS] = index as u8;
                columns.all |= bit;
                columns.affine |= if claim.shape.register().is_affine() { bit } else { 0 };
                columns.fast |= if claim.place.is_fast() { bit } else { 0 };
            }
        }
        columns
    }

    /// The claim that opened a column.
    pub(super) fn first(&self, column: usize) -> &'a Claim {
        &self.table.claims()[usize::from(self.first[column])]
    }

    /// Whether the table is so light that it fits however its claims lie.
    pub(super) fn surely_fit(&self) -> bool {
        self.table.claims().len() <= ALWAYS_SCHEDULED && self.load(self.all).handler(0).is_some()
    }

    fn load(&self, written: Set) -> Load {
        // A table has at most two affine columns, and one of each kind in IWRAM.
        let (affine, narrow) = (written & self.affine, written & !self.affine);
        Load {
            halfwords: narrow.count_ones(),
            affines: u32::from(affine != 0) + u32::from(affine & affine.wrapping_sub(1) != 0),
            fast_halfwords: u32::from(narrow & self.fast != 0),
            fast_affines: u32::from(affine & self.fast != 0),
        }
    }

    /// What the claims do on `line`.
    #[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
    pub(super) fn at(&self, line: usize) -> Moment {
        let mut moment = Moment { claimed: 0, changing: 0, edges: 0, until: VISIBLE };
        for claim in self.table.claims() {
            let Range { start, end } = claim.shape.lines();
            if line < start {
                moment.until = moment.until.min(start);
            } else if line <= end {
                let bit = 1 << claim.column;
                if line == end {
                    moment.edges |= bit;
                    continue;
                }
                moment.until = moment.until.min(end);
                moment.claimed |= bit;
                moment.changing |= u32::from(!claim.shape.is_steady()) << claim.column;
                moment.edges |= if line == start { bit } else { 0 };
            }
        }
        moment
    }

    /// Visits the runs of rows below `line`, leaving out the columns that DMA carries.
    pub(super) fn for_each_run(
        &self,
        mut line: usize,
        by_dma: Set,
        burst_cycles: u32,
        visit: &mut dyn FnMut(&Rows) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut run = |lines: Range<usize>, written: Set, resting: Set| {
            let written = written & !by_dma;
            if written == 0 || lines.is_empty() {
                return Ok(());
            }
            let load = self.load(written);
            let Some(handler) = load.handler(burst_cycles) else {
                return Err(self.too_heavy(written, lines.start, burst_cycles));
            };
            let (affine, narrow) = (written & self.affine, written & !self.affine);
            visit(&Rows { lines, handler, load, affine, narrow, resting })
        };
        let first = line;
        while line < VISIBLE {
            let Moment { claimed, changing, edges, until } = self.at(line);
            // A line on which a held value starts, or a claim ends, has writes of its own.
            let once = edges & !changing & !by_dma;
            if line > first && once != 0 {
                run(line..line + 1, changing | once, once & !claimed)?;
            }
            run(line + usize::from(line == first || once != 0)..until, changing, 0)?;
            line = until;
        }
        Ok(())
    }

    /// Blames the first column that takes the row over its budget.
    #[cold]
    fn too_heavy(&self, written: Set, line: usize, burst_cycles: u32) -> Error {
        let fits_up_to =
            |column| self.load(written & Set::MAX >> (31 - column)).handler(burst_cycles);
        let blamed = members(written).find(|&column| fits_up_to(column).is_none());
        self.blame(ErrorKind::LineTooHeavy, blamed.unwrap_or(0), line)
    }

    pub(super) fn blame(&self, kind: ErrorKind, column: usize, line: usize) -> Error {
        let register = self.first(column).shape.register();
        let claim = self.table.claim_at(register, line).unwrap_or(self.first(column));
        Error::new(kind, register, line, claim.shown_at)
    }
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
pub(crate) struct Rows {
    pub(crate) lines: Range<usize>,
    pub(crate) handler: Handler,
    pub(super) load: Load,
    /// The columns written, of each kind.
    pub(crate) affine: Set,
    pub(crate) narrow: Set,
    /// The narrow columns that go back to the game's value. Only a run of one line has any. An
    /// affine layer's resting value depends on the line, so it is put in the line's own row.
    pub(crate) resting: Set,
}

impl Rows {
    pub(super) fn last_column(&self) -> usize {
        (self.affine | self.narrow).ilog2() as usize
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
