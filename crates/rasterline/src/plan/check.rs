//! Whether each of a table's rows fits its HBlank.
//!
//! That depends on the handler's costs alone, so both back ends accept the same frames.

use core::ops::Range;

use super::{
    budget::{self, Load, ROOM},
    spread,
};
use crate::{
    ALL_LINES, Error, LineTable,
    error::{Beside, Cause},
    table::{Claim, Kind, Lines, VISIBLE, flag},
};

/// What is known of a table whose rows fit.
pub(super) struct Fit {
    /// No row's writes take more cycles than this.
    pub(super) heaviest: i32,
    /// See [`Plan::chunk`](super::Plan::chunk).
    pub(super) chunk: u8,
}

impl LineTable {
    /// Says whether the effects fit together, as committing the frame would.
    ///
    /// # Errors
    /// The first conflict or limit that the frame meets.
    pub fn check(&self) -> Result<(), Error> {
        fit(self).map(drop)
    }

    /// The claims that take time in the HBlank before `line`.
    pub(super) fn written_on(&self, line: usize) -> impl Iterator<Item = &Claim> + Clone {
        self.claims().iter().filter(move |claim| claim.takes_time_on(line))
    }

    /// What a row of these claims of the table comes to.
    pub(super) fn load_of<'a>(&self, claims: impl Iterator<Item = &'a Claim>) -> Load {
        let mut load = Load::default();
        claims.for_each(|claim| load.add(claim, || self.is_fast_affine(claim)));
        load
    }

    /// What the row before `line` comes to, and the first line below it on which a claim begins to be
    /// written. Only there can a row be heavier than the one above it.
    #[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
    pub(super) fn row_at(&self, line: usize) -> (Load, usize) {
        let (mut load, mut next) = (Load::default(), VISIBLE);
        for claim in self.claims() {
            if claim.takes_time_on(line) {
                load.add(claim, || self.is_fast_affine(claim));
            }
            next = next.min(claim.lines.edge_below(line));
        }
        (load, next)
    }

    #[inline(never)] // Few claims are affine.
    fn is_fast_affine(&self, claim: &Claim) -> bool {
        let first = self.claims().iter().find(|claim| claim.is(flag::AFFINE));
        first.is_none_or(|first| first.register == claim.register) && self.store.has_fast_affine()
    }
}

/// Most frames would fit even if all their registers were written on one line.
#[inline]
pub(super) fn fit(table: &LineTable) -> Result<Fit, Error> {
    table.refusal()?;
    // A slot holds a halfword's column, or an eighth of an affine layer's, which costs 2 cycles more.
    let heaviest = (i32::from(table.totals.slots) + 1) / 2 * budget::PAIR + 2;
    if table.totals.driven == 0 && table.totals.slots < 16 {
        return Ok(Fit { heaviest, chunk: 0 });
    }
    fit_line_by_line(table)
}

/// A row has at most every streamed claim, and the claims that start or end on its line. Only where
/// those are too many is the row itself added up.
#[inline(never)]
fn fit_line_by_line(table: &LineTable) -> Result<Fit, Error> {
    let (mut streams, mut edges, mut most_edges) = (Load::default(), [0_u8; VISIBLE + 1], 0);
    let (mut has_spread, mut columns) = (false, 0);
    for claim in table.claims() {
        if claim.is(flag::AFFINE | flag::DRIVEN) {
            streams.add(claim, || table.is_fast_affine(claim));
            has_spread |= claim.kind() == Kind::SpreadBlock;
            continue;
        }
        // One value for the whole screen is written in VBlank.
        if claim.lines == Lines::held(ALL_LINES) && !claim.is(flag::MERGED) {
            continue;
        }
        columns += i32::from(claim.previous == 0);
        if claim.lines.streamed_count() != 0 {
            streams.halfwords += 1;
        } else {
            for line in [claim.lines.start(), claim.lines.end()] {
                edges[line] += 1;
                most_edges = most_edges.max(edges[line]);
            }
        }
    }
    streams.halfwords = (streams.halfwords + i32::from(most_edges)).min(columns);
    let mut heaviest = streams.cycles();
    if heaviest > ROOM {
        heaviest = heaviest_row(table)?;
    }
    let chunk = if has_spread { spread::chunk(table)? } else { 0 };
    Ok(Fit { heaviest: if has_spread { ROOM } else { heaviest }, chunk })
}

/// The cycles of the heaviest row, or an error for the first that is too heavy. Line 0 is loaded in
/// VBlank, so it has no limit.
#[inline(never)]
pub(super) fn heaviest_row(table: &LineTable) -> Result<i32, Error> {
    // How each row's load differs from the one above: its halfwords, and 256 times its other cycles.
    let mut changes = [0; VISIBLE + 2];
    for claim in table.claims().iter().filter(|claim| !claim.is(flag::MERGED)) {
        let Load { halfwords, others } = table.load_of([claim].into_iter());
        let mut add = |lines: Range<usize>| {
            changes[lines.start] += halfwords + (others << 8);
            changes[lines.end] -= halfwords + (others << 8);
        };
        let (Range { start, end }, streamed) = (claim.lines.all(), claim.lines.streamed());
        if claim.kind() == Kind::Multiplexer {
            add(0..VISIBLE);
            continue;
        }
        add(start..start + usize::from(!streamed.contains(&start)));
        add(streamed);
        add(end..end + usize::from(!claim.is(flag::CONTINUED)));
    }
    let (mut sum, mut heaviest) = (0, 0);
    for (line, &change) in changes[..VISIBLE].iter().enumerate() {
        sum += change;
        if line == 1 || line > 1 && change != 0 {
            heaviest = heaviest.max(Load { halfwords: sum & 0xFF, others: sum >> 8 }.cycles());
            if heaviest > ROOM {
                return Err(blame(table, line));
            }
        }
    }
    Ok(heaviest)
}

/// Names the first claim that takes a line's row over its budget.
#[cold]
fn blame(table: &LineTable, line: usize) -> Error {
    let written = table.written_on(line).filter(|claim| claim.kind() != Kind::SpreadBlock);
    let is_over = |&(index, _): &(usize, &Claim)| {
        table.load_of(written.clone().take(index + 1)).cycles() > ROOM
    };
    let blamed = written.clone().enumerate().find(is_over).map_or(&table.claims()[0], |it| it.1);
    too_heavy(blamed, line, table.load_of(written.clone())).beside(Beside::of(written))
}

/// The error for a row whose `load` does not fit.
pub(super) fn too_heavy(blamed: &Claim, line: usize, load: Load) -> Error {
    let (cause, amounts) = match load.others <= ROOM {
        true => (Cause::Halfwords, [load.most_halfwords(), load.halfwords]),
        false => (Cause::Cycles, [ROOM, load.cycles()]),
    };
    Error::new(cause, blamed, line, amounts.map(|amount| amount as usize))
}
