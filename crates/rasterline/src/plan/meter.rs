//! An estimate of what the back end takes from a frame, for a CPU meter.

use super::{
    Plan,
    budget::{LISTED_HALFWORD, LISTED_ROW, LONE_ROW, LOOK, PAGING, SET_UP},
};
use crate::{
    LineTable,
    table::{Kind, VISIBLE, flag},
};

/// What it takes to stage a pair of a block's colours, and to copy a page of sprites.
const STAGING_A_PAIR: i32 = 25;
const COPYING_A_PAGE: i32 = 800;
/// What it takes to fetch a pair of a constant block's.
const FETCHING_A_PAIR: i32 = 10;

impl Plan {
    /// About what showing `table` takes from `top` down, from a game that is waiting for VBlank.
    pub(crate) fn streaming_cycles(&self, table: &LineTable, top: usize) -> u32 {
        let burst = if self.burst.registers == 0 { 0 } else { self.burst.cycles() };
        let mut cycles = burst * (VISIBLE - top.max(self.burst.top.into())) as i32;
        let claims = || table.claims().iter().filter(|claim| !self.burst.carries(claim));
        let mut line = top.max(1);
        while line < VISIBLE {
            // The rows are alike until a claim's writes begin or end.
            let ends = claims().map(|claim| claim.lines.streamed().end);
            let next = ends.filter(|&end| end > line).fold(table.next_edge(line), usize::min);
            let (mut halfwords, mut others, mut singles) = (0, 0, 0);
            for claim in claims().filter(|claim| claim.is_written_on(line)) {
                let load = table.load_of([claim].into_iter());
                let pairs = i32::from(claim.words());
                match claim.kind() {
                    Kind::Multiplexer => others += load.others - PAGING,
                    Kind::SpreadBlock if line == claim.lines.all().start => {
                        let chunks = claim.words().div_ceil(self.chunk.max(1).into());
                        cycles += i32::from(chunks) * 2 * SET_UP + STAGING_A_PAIR * pairs;
                    }
                    Kind::LineBlock => others += 2 * SET_UP + STAGING_A_PAIR * pairs,
                    _ if !claim.lines.streamed().contains(&line) => singles += 1,
                    Kind::ConstantBlock => others += load.others + FETCHING_A_PAIR * (pairs + 4),
                    _ if claim.is(flag::COLOUR) => {
                        (halfwords, others) = (halfwords + 1, others + LOOK)
                    }
                    _ => (halfwords, others) = (halfwords + load.halfwords, others + load.others),
                }
            }
            let row = match (halfwords, others) {
                (0, 0) => 0,
                (1, 0 | LOOK) => LONE_ROW + others,
                (0, ..=SET_UP) => LONE_ROW + others - 15,
                _ => LISTED_ROW + LISTED_HALFWORD * halfwords + others,
            };
            cycles += row * (next - line) as i32;
            cycles += if singles + row == 0 { 0 } else { SET_UP + 2 * LISTED_HALFWORD * singles };
            line = next;
        }
        (cycles + COPYING_A_PAGE * table.pages_from(top) as i32) as u32
    }
}
