//! Cuts the screen into runs of lines, by walking the claims' edges from the top down.

use super::budget::{self, Load};
use crate::{
    LineTable,
    table::{Claim, MAX_CLAIMS, VISIBLE},
};

/// A set of columns. Each has the bit of the claim whose number it has.
pub(crate) type Set = u32;

/// The numbers of a set's columns, rising.
#[inline(always)]
pub(crate) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    let mut next = 0;
    core::iter::from_fn(move || {
        while set != 0 {
            let is_member = set & 1 != 0;
            (set, next) = (set >> 1, next + 1);
            if is_member {
                return Some(next - 1);
            }
        }
        None
    })
}

/// A claim has at most four edges: where it starts and ends, and where its varying lines do.
const MAX_EDGES: usize = 4 * MAX_CLAIMS;
/// One for each line with an edge, and the [last](Run::LAST).
pub(crate) type Runs = [Run; MAX_EDGES + 1];

/// The lines from one edge to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Run {
    /// Its first line, and any of the flags below.
    pub(crate) head: u32,
    /// Written on each of its lines.
    pub(crate) streamed: Set,
    /// Written on its first line only. A field has its own bit here, and not its column's.
    pub(crate) held: Set,
    /// Given their resting values on its first line.
    pub(crate) rested: Set,
}

impl Run {
    /// The burst's first line, and the line after its last.
    pub(crate) const STARTS_BURST: u32 = 1 << 8;
    pub(crate) const ENDS_BURST: u32 = 1 << 9;
    /// Follows the last line.
    pub(crate) const LAST: u32 = 1 << 10;
    pub(super) const EMPTY: Self = Self { head: 0, streamed: 0, held: 0, rested: 0 };

    pub(super) fn line(&self) -> usize {
        usize::from(self.head as u8)
    }

    /// What its first line writes.
    pub(super) fn written(&self) -> Set {
        self.streamed | self.held | self.rested
    }
}

/// What cutting a table into runs has found out.
pub(crate) struct Cut {
    /// The columns that change from line to line somewhere.
    pub(crate) streaming: Set,
    /// No line writes more columns than this.
    pub(crate) most_writes: i32,
}

/// What is true of a table's columns, wherever their claims lie.
#[derive(Clone, Copy)]
pub(crate) struct Columns {
    pub(super) streaming: Set,
    pub(crate) affine: Set,
    pub(crate) driven: Set,
    pub(super) always_driven: bool,
    /// [`budget::PAGING`] if there is a multiplexer.
    pub(super) paging: u8,
    /// What the first affine column's row takes. Any other is in EWRAM.
    pub(super) first_affine: u8,
    /// No line writes more halfwords than this.
    pub(super) most_halfwords: i32,
}

impl Columns {
    pub(super) const NONE: Self = Self {
        streaming: 0,
        affine: 0,
        driven: 0,
        always_driven: false,
        paging: 0,
        first_affine: 0,
        most_halfwords: 0,
    };

    #[inline(always)]
    pub(super) fn of(table: &LineTable, Cut { streaming, most_writes }: Cut) -> Self {
        let (affine, claims) = (table.affine_columns(), table.claims().len() as i32);
        let first_affine = budget::first_affine(affine != 0 && table.spares_iwram()) as u8;
        let driven = table.driven_columns();
        let always_driven = table.is_always_driven();
        let paging =
            if always_driven && table.multiplexer().is_some() { budget::PAGING } else { 0 };
        let most_halfwords = most_writes.min(claims);
        Self { streaming, affine, driven, always_driven, paging, first_affine, most_halfwords }
    }

    /// What the `written` columns come to, but for blocks that are spread.
    #[inline(never)]
    pub(super) fn load(&self, claims: &[Claim], written: Set) -> Load {
        let halfwords = (written & !(self.affine | self.driven)).count_ones() as i32;
        let mut wide = self.affine_cycles(written) + i32::from(self.paging);
        if self.always_driven && written & self.driven != 0 {
            let blocks = claims.iter().filter(|claim| claim.shape.key.is_by_line());
            for block in blocks.filter(|block| written >> block.column & 1 != 0) {
                wide += budget::block(block.shape.key.words());
            }
        }
        Load { halfwords, wide }
    }

    /// The cycles that the affine layers among `written` take.
    #[inline]
    pub(crate) fn affine_cycles(&self, written: Set) -> i32 {
        let cost = |set: Set, cycles| if written & set == 0 { 0 } else { cycles };
        let second = self.affine & self.affine.wrapping_sub(1);
        cost(self.affine ^ second, self.first_affine.into()) + cost(second, budget::SLOW_AFFINE)
    }
}

/// For each column, a count of the claims on the line in the low bits, and above those a count of
/// the ones that are streamed there.
pub(crate) const CLAIMED: i32 = 1;
pub(crate) const STREAMED: i32 = 64;

/// From its top byte, an edge has a line, a column, one more than the number of the field that
/// starts there (or 0), and a change to the column's counts. That is biased so that an edge where a
/// claim only stops varying sorts before its column's others.
const fn edge(line: usize, column: u8, change: i32) -> u32 {
    (line as u32) << 24 | (column as u32) << 16 | (change + STREAMED) as u32
}

/// Writes the runs, ending with the last. Line 0 is loaded in VBlank, so it is in none.
///
/// The engine has a twin of this in assembly.
pub(crate) fn cut(claims: &[Claim], runs: &mut Runs) -> Cut {
    let (mut edges, mut count, mut streaming) = ([u32::MAX; MAX_EDGES + 1], 0, 0);
    let mut insert = |edge| {
        let at = edges[..count].partition_point(|&earlier| earlier < edge);
        edges.copy_within(at..count, at + 1);
        (edges[at], count) = (edge, count + 1);
    };
    for (claim, number) in claims.iter().zip(1..) {
        let (column, all, streamed) = (claim.column, claim.lines(), claim.shape.lines.streamed());
        let field = if claim.shape.key.is_field() { number << 8 } else { 0 };
        insert(edge(all.start, column, CLAIMED) | field);
        insert(edge(all.end, column, -CLAIMED));
        if !streamed.is_empty() {
            insert(edge(streamed.start, column, STREAMED));
            insert(edge(streamed.end, column, -STREAMED));
            streaming |= 1 << column;
        }
    }

    let (mut counts, mut run, mut made) = ([0; MAX_CLAIMS], Run::EMPTY, 0);
    let (mut touched, mut most_touched) = (0, 0);
    for pair in edges.windows(2).take_while(|pair| pair[0] >> 24 < VISIBLE as u32) {
        let ([change, field, column, line], differs) = (pair[0].to_le_bytes(), pair[0] ^ pair[1]);
        let (count, bit) = (&mut counts[usize::from(column)], 1 << column);
        *count += i32::from(change) - STREAMED;
        // A column's edges on a line are together, and the last of them says what is written.
        if differs >> 16 != 0 {
            touched += 1;
            run.streamed &= !bit;
            match *count {
                0 => run.rested |= bit,
                STREAMED.. => run.streamed |= bit,
                _ if field != 0 => run.held |= 1 << (field - 1),
                _ if i32::from(change) & CLAIMED != 0 => run.held |= bit,
                _ => {}
            }
        }
        if differs >> 24 != 0 {
            if line != 0 {
                (runs[made], made) = (Run { head: line.into(), ..run }, made + 1);
                most_touched = most_touched.max(touched);
            }
            (run.held, run.rested, touched) = (0, 0, 0);
        }
    }
    runs[made] = Run { head: VISIBLE as u32 | Run::LAST, ..Run::EMPTY };
    Cut { streaming, most_writes: Set::count_ones(streaming) as i32 + most_touched }
}
