//! Chooses the burst that leaves a frame cheapest.
//!
//! While claims only move, the choice stands, until the handler has twice as much left to stream.

use super::{Burst, FastRows, Set, outline::Outline, runs::members};
use crate::{
    LineTable, Register,
    table::{Claim, Place, chain},
};

/// About what the handler takes for a line that has a halfword, what a second adds to that, and what
/// each of them takes.
const LINE_CYCLES: i32 = 51;
const LISTING_CYCLES: i32 = 23;
const WRITE_CYCLES: i32 = 11;
/// About what it takes to interleave a cell and for DMA to carry it, in IWRAM; what EWRAM adds; and
/// what it takes to start on that.
const FAST_CELL_CYCLES: i32 = 7;
const SLOW_CELL_CYCLES: i32 = 4;
const WEAVING_CYCLES: i32 = 800;

/// A streamed column. From the top: its register, its number, and the lines of it that vary, of which
/// summed claims' count twice.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Stream(u32);

impl Stream {
    #[inline(always)]
    fn of(claims: &[Claim], column: usize) -> Self {
        let claim = &claims[column];
        let lines = match claim.is_last() {
            true => varying_lines(claim),
            false => chain(claims, column).map(varying_lines).sum(),
        };
        Self(u32::from(claim.register().0) << 21 | (column << 16 | lines) as u32)
    }

    #[inline(always)]
    fn register(self) -> Register {
        Register((self.0 >> 21) as u16)
    }

    #[inline(always)]
    fn column(self) -> usize {
        self.0 as usize >> 16 & 31
    }

    #[inline(always)]
    fn lines(self) -> i32 {
        (self.0 as u16).into()
    }

    /// Its lines, of which an affine layer's count thrice.
    #[inline(always)]
    fn weight(self) -> i32 {
        if self.register().is_affine() { 3 * self.lines() } else { self.lines() }
    }
}

/// The lines that a frame's columns stream.
#[derive(Clone, Copy)]
struct Work {
    total: i32,
    longest: i32,
}

impl Work {
    /// About what the handler takes if it is `spared` so many, and the rest lie within each other.
    #[inline(always)]
    fn cycles(self, spared: i32) -> i32 {
        let rest = self.total - spared;
        let lines = rest.min(self.longest);
        WRITE_CYCLES * rest + LINE_CYCLES * lines + LISTING_CYCLES * lines.min(rest - lines)
    }
}

/// Sets `burst` to the best for a table with these `streaming` columns.
#[inline(always)]
pub(super) fn choose(burst: &mut Burst, table: &LineTable, streaming: Set, fast: &mut FastRows) {
    burst.clear();
    if streaming & streaming.wrapping_sub(1) != 0 {
        best_of_several(burst, table, streaming, fast);
    } else if let Some(column) = members(streaming).next() {
        alone(burst, table, column);
    }
}

/// Gives `burst` the lines to which its claims have moved, and says whether it is still a good one.
#[inline(always)]
pub(super) fn follow(burst: &mut Burst, table: &LineTable, streaming: Set) -> bool {
    let others = streaming & !burst.set;
    burst.set != 0
        && (others == 0 || lines_of(table.claims(), others) <= 2 * usize::from(burst.left) + 16)
        && fit(burst, table)
}

#[inline(never)]
fn lines_of(claims: &[Claim], columns: Set) -> usize {
    let claims = claims.iter().filter(|claim| columns >> claim.column & 1 != 0);
    claims.map(varying_lines).sum()
}

#[inline(always)]
fn varying_lines(claim: &Claim) -> usize {
    claim.shape.lines.varying().end - claim.shape.lines.varying().start
}

/// Gives `burst` its columns' lines and chores, and says whether DMA can carry them.
#[inline(never)]
fn fit(burst: &mut Burst, table: &LineTable) -> bool {
    let (column, mut others) = (usize::from(burst.column), burst.set);
    let mut run = Outline::of(table, column);
    others ^= 1 << column;
    if others != 0 {
        run = members(others).fold(run, |run, column| run.join(Outline::of(table, column)));
    }
    let Outline { start, end, chores } = run.for_dma(burst.first);
    (burst.start, burst.end, burst.chores) = (start, end, chores);
    chores & Outline::UNFIT == 0
}

/// Sets `burst` to one column, if DMA can carry that.
#[inline(always)]
fn alone(burst: &mut Burst, table: &LineTable, column: usize) {
    let (first, place) = (table.claim_of(column).register(), table.claim_of(column).place());
    // An affine row goes by words. From EWRAM, a word takes 7 cycles and a halfword 4.
    burst.cycles = 2 + match (first.is_affine(), place.is_fast()) {
        (true, true) => 4 * 2,
        (true, false) => 4 * 7,
        (false, true) => 2,
        (false, false) => 4,
    };
    (burst.set, burst.first, burst.columns, burst.place) = (1 << column, first, 1, place);
    burst.column = column as u8;
    if !fit(burst, table) {
        burst.clear();
    }
}

#[inline(never)]
fn best_of_several(burst: &mut Burst, table: &LineTable, streaming: Set, fast: &mut FastRows) {
    let (claims, mut streams) = (table.claims(), [Stream(0); 16]);
    let streams = list(&mut streams, claims, streaming);
    // `registers` has a bit for each, which it shares with others.
    let (mut registers, mut best, mut most, mut total) = (0_u32, Stream(0), 0, 0);
    for &stream in &*streams {
        (registers, total) = (registers | 1 << (stream.register().0 & 31), total + stream.weight());
        if stream.weight() > most {
            (best, most) = (stream, stream.weight());
        }
    }
    alone(burst, table, best.column());
    if burst.set == 0 {
        return choose(burst, table, streaming & !(1 << best.column()), fast);
    }
    burst.left = (total - most) as u16;
    let horizontal_scrolls = registers & 0x5500;
    if registers & registers.rotate_left(1) | horizontal_scrolls & horizontal_scrolls >> 2 != 0 {
        let work = Work { total, longest: best.lines() };
        best_run(burst, table, streams, work, work.cycles(most), fast);
    }
}

#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn list<'a>(streams: &'a mut [Stream; 16], claims: &[Claim], streaming: Set) -> &'a mut [Stream] {
    let mut count = 0;
    for column in members(streaming) {
        let Some(stream) = streams.get_mut(count) else { break };
        (*stream, count) = (Stream::of(claims, column), count + 1);
    }
    &mut streams[..count]
}

/// Sets `burst` to a run of several `streams`, if one takes fewer cycles than `to_beat`.
#[inline(never)]
fn best_run(
    burst: &mut Burst,
    table: &LineTable,
    streams: &mut [Stream],
    work: Work,
    mut to_beat: i32,
    fast: &mut FastRows,
) {
    sort(streams);
    for mut rest in streams.chunk_by(|first, next| next.register().0 - first.register().0 <= 2) {
        let all =
            if rest.len() > 1 { rest.iter().map(|stream| stream.lines()).sum() } else { continue };
        while let [first, others @ ..] = rest
            && work.cycles(all) + WEAVING_CYCLES + FAST_CELL_CYCLES * all < to_beat
        {
            rest = extend(burst, table, *first, others, work, &mut to_beat, fast);
        }
    }
}

/// Tries each run that starts at `first`, and returns the `rest` of the streams, after the longest.
#[inline(never)]
fn extend<'a>(
    burst: &mut Burst,
    table: &LineTable,
    first: Stream,
    mut rest: &'a [Stream],
    work: Work,
    to_beat: &mut i32,
    fast: &mut FastRows,
) -> &'a [Stream] {
    let (mut outline, (spare, widest)) = (Outline::of(table, first.column()), table.spare_room());
    let (mut set, mut count, mut bridge, mut spared) = (1 << first.column(), 1, 0, first.lines());
    while let [next, others @ ..] = rest {
        let lane = next.register().0 - first.register().0;
        if lane == count + 1 && bridge == 0 && can_bridge(table, first.register().plus(count)) {
            bridge = count as u8;
        } else if lane != count {
            break;
        }
        if usize::from(lane) >= widest.min(Burst::WIDEST.into()) || next.register().is_affine() {
            break;
        }
        let joined = outline.join(Outline::of(table, next.column()));
        if joined.chores & Outline::UNFIT != 0 {
            break;
        }
        (rest, outline, set, count) = (others, joined, set | 1 << next.column(), lane + 1);
        spared += next.lines();

        let (Outline { start, end, chores }, columns) =
            (outline.for_dma(first.register()), count as u8);
        let cells = i32::from(count) * i32::from(end - start);
        let mut cycles = work.cycles(spared) + WEAVING_CYCLES + FAST_CELL_CYCLES * cells;
        let (mut place, mut row) = (Place::NONE, 2 + 2 * columns);
        if cycles < *to_beat && columns > fast.columns() {
            (place, row, cycles) = (spare, 2 + 4 * columns, cycles + SLOW_CELL_CYCLES * cells);
        }
        if cycles < *to_beat {
            let (first, column) = (first.register(), first.column() as u8);
            let left = (work.total - spared) as u16;
            *burst = Burst {
                set,
                first,
                left,
                column,
                columns,
                place,
                start,
                end,
                cycles: row,
                chores,
                bridge,
            };
            *to_beat = cycles;
        }
    }
    rest
}

/// By register. They mostly are in order already.
#[inline(never)]
fn sort(streams: &mut [Stream]) {
    for next in 1..streams.len() {
        let (stream, mut at) = (streams[next], next);
        while at > 0 && streams[at - 1] > stream {
            (streams[at], at) = (streams[at - 1], at - 1);
        }
        streams[at] = stream;
    }
}

/// Whether a burst may pass over a register that is not streamed, by writing the game's value to it.
#[inline(never)]
fn can_bridge(table: &LineTable, register: Register) -> bool {
    table.noted(register).is_some()
        && !(table.may_claim(register) && table.claims_on(register).next().is_some())
}
