//! An estimate of what the back end takes from a frame, for a CPU meter.

use core::ops::Range;

use super::{
    Plan,
    budget::{LISTED_HALFWORD, LISTED_ROW, LONE_ROW, LOOK, SET_UP},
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
        // How each row differs from the one above: in its halfwords, and 256 times its other cycles. Then
        // 1 if the handler sets it up, and 2 for each write that is for its line alone.
        let (mut changes, mut edges) = ([0_i32; VISIBLE + 1], [0_u8; VISIBLE + 1]);
        for claim in table.claims() {
            let (Range { start, end }, streamed) = (claim.lines.all(), claim.lines.streamed());
            let (load, pairs) = (table.load_of([claim].into_iter()), i32::from(claim.words()));
            let (halfwords, others) = match claim.kind() {
                _ if claim.is(flag::MERGED) || self.burst.carries(claim) => continue,
                Kind::Multiplexer => continue,
                Kind::SpreadBlock => {
                    if (top.max(1)..VISIBLE).contains(&start) {
                        let chunks = claim.words().div_ceil(self.chunk.max(1).into());
                        cycles += i32::from(chunks) * 2 * SET_UP + STAGING_A_PAIR * pairs;
                    }
                    continue;
                }
                Kind::LineBlock => (0, 2 * SET_UP + STAGING_A_PAIR * pairs),
                Kind::ConstantBlock => (0, load.others + FETCHING_A_PAIR * (pairs + 4)),
                _ if claim.is(flag::COLOUR) => (1, LOOK),
                _ => (load.halfwords, load.others),
            };
            if !streamed.is_empty() {
                changes[streamed.start] += halfwords + (others << 8);
                changes[streamed.end] -= halfwords + (others << 8);
                edges[streamed.start] |= 1;
                edges[streamed.end] |= 1;
            }
            edges[start] += 2 * u8::from(!streamed.contains(&start));
            edges[end] += 2 * u8::from(!claim.is(flag::CONTINUED));
        }
        let (mut sum, mut row) = (0, 0);
        for (line, &edge) in edges[..VISIBLE].iter().enumerate() {
            if edge != 0 {
                sum += changes[line];
                row = match (sum & 0xFF, sum >> 8) {
                    (0, 0) => 0,
                    (1, others @ (0 | LOOK)) => LONE_ROW + others,
                    (0, others @ ..=SET_UP) => LONE_ROW + others - 15,
                    (halfwords, others) => LISTED_ROW + LISTED_HALFWORD * halfwords + others,
                };
            }
            if line >= top.max(1) {
                let singles = i32::from(edge >> 1);
                cycles += row;
                if edge != 0 && singles + row != 0 {
                    cycles += SET_UP + 2 * LISTED_HALFWORD * singles;
                }
            }
        }
        (cycles + COPYING_A_PAGE * table.pages_from(top) as i32) as u32
    }
}
