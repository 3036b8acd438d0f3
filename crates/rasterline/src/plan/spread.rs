//! How blocks of colours that change at a line are spread over the HBlanks from there on.
//!
//! The blocks queue, and the first that is waiting writes one *chunk* of its colours in each HBlank.
//! A frame has one size of chunk, the largest that fits on all those lines.

use super::{
    budget::{self, ROOM},
    check::too_heavy,
};
use crate::{
    ColourBlock, Error, LineTable,
    error::Beside,
    table::{Claim, Kind, MAX_CLAIMS, VISIBLE},
};

/// The blocks that have to be spread. One that starts on line 0 is loaded whole in VBlank.
fn queue(table: &LineTable) -> impl Iterator<Item = &Claim> {
    table.claims().iter().filter(|claim| {
        claim.kind() == Kind::SpreadBlock && (1..VISIBLE).contains(&claim.lines.start())
    })
}

/// The pairs of colours in a chunk, or an error if some line leaves no time for one pair.
pub(super) fn chunk(table: &LineTable) -> Result<u8, Error> {
    let (mut first, mut top, mut bottom, mut pairs, mut blocks) = (None, VISIBLE, 0, 0, 0);
    for claim in queue(table) {
        let line = claim.lines.start();
        (top, bottom) = (top.min(line), bottom.max(line));
        (first, pairs, blocks) =
            (first.or(Some(claim)), pairs + usize::from(claim.words()), blocks + 1);
    }
    let Some(first) = first else { return Ok(0) };
    let (mut chunk, mut line) = (budget::most_pairs(ROOM), top);
    // The queue is empty by the line on which this ends, even if each block's last chunk is one pair.
    while line < VISIBLE && line.saturating_sub(bottom + blocks - 1) * chunk < pairs {
        let (mut load, next) = table.row_at(line);
        chunk = chunk.min(budget::most_pairs(ROOM - load.cycles()));
        if chunk == 0 {
            load.others += budget::block(1);
            let beside = Beside::of(table.written_on(line).chain([first]));
            return Err(too_heavy(first, line, load).beside(beside));
        }
        line = next;
    }
    Ok(chunk as u8)
}

impl ColourBlock {
    /// Over how many lines its [`from_line`](Self::from_line) is spread, beside the effects shown so
    /// far: 1 if it all fits one HBlank. It is 0 if the block is not shown, starts on line 0 or above
    /// or below the screen, or does not fit. It is worked out afresh, for a few thousand cycles.
    pub fn spread(self, frame: &impl AsRef<LineTable>) -> i32 {
        let table = frame.as_ref();
        let Ok(chunk @ 1..) = chunk(table) else { return 0 };
        let mut written = [0; MAX_CLAIMS];
        for line in 1.. {
            let unfinished = |(claim, written): &(&Claim, &mut u16)| **written < claim.words();
            let mut blocks = queue(table).zip(&mut written).filter(unfinished).peekable();
            if blocks.peek().is_none() {
                break;
            }
            if let Some((claim, written)) = blocks.find(|it| it.0.lines.start() <= line) {
                *written += u16::from(chunk);
                if *written >= claim.words() && claim.register == self.register() {
                    return (line + 1 - claim.lines.start()) as i32;
                }
            }
        }
        0
    }
}
