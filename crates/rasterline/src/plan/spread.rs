//! How blocks of colours that change at a line are spread over the HBlanks from there on.
//!
//! They queue, and the first that is waiting writes one *chunk* in each HBlank. A frame has one size
//! of chunk, the largest that fits on all those lines, and it is the same on both back ends.

use super::{
    budget::{self, Load},
    runs::{Columns, Run, Set},
};
use crate::{
    ColourBlock, LineTable,
    table::{Claim, VISIBLE},
};

/// Each block that has to be spread, with its first line and its pairs of colours.
fn queue(claims: &[Claim]) -> impl Iterator<Item = (&Claim, usize, usize)> + Clone {
    let blocks =
        claims.iter().filter(|claim| claim.shape.key.is_spread() && claim.lines().start > 0);
    blocks.map(|claim| (claim, claim.lines().start, claim.shape.key.words()))
}

/// The pairs in a chunk, beside the handler's `share` of each run; or the first block, and a run
/// that leaves it no time.
#[inline(never)]
pub(super) fn chunk<'a>(
    claims: &'a [Claim],
    columns: &Columns,
    runs: &[Run],
    room: i32,
    share: &dyn Fn(&Run) -> Set,
) -> Result<u8, (&'a Claim, Run)> {
    let (mut first, mut top, mut bottom, mut pairs, mut blocks) = (None, VISIBLE, 0, 0, 0);
    for (claim, line, words) in queue(claims) {
        (top, bottom) = (top.min(line), bottom.max(line));
        (first, pairs, blocks) = (first.or(Some(claim)), pairs + words, blocks + 1);
    }
    let mut chunk = budget::chunk(room);
    let Some(first) = first else { return Ok(chunk as u8) };
    for run in runs.iter().skip_while(|run| run.line() < top) {
        // By here the queue is empty, even if each block's last chunk is one pair.
        let lines = run.line().saturating_sub(bottom + blocks - 1);
        if run.line() >= VISIBLE || lines * chunk >= pairs {
            break;
        }
        chunk = chunk.min(budget::chunk(room - columns.load(claims, share(run)).cycles_to_write()));
        if chunk == 0 {
            return Err((first, *run));
        }
    }
    Ok(chunk as u8)
}

/// Whether chunks of that `size` still fit in `room`.
pub(super) fn leaves_time(
    claims: &[Claim],
    columns: &Columns,
    runs: &[Run],
    room: i32,
    share: &dyn Fn(&Run) -> Set,
    size: u8,
) -> bool {
    columns.driven == 0
        || queue(claims).next().is_none()
        || runs.iter().take_while(|run| run.line() < VISIBLE).all(|run| {
            let fits =
                |load: Load, room| budget::chunk(room - load.cycles_to_write()) >= size.into();
            // Chunks are written only where they would fit without the burst.
            fits(columns.load(claims, share(run)), room)
                || !fits(columns.load(claims, run.written()), budget::MOST_ROOM)
        })
}

impl ColourBlock {
    /// Over how many lines its [`from_line`](Self::from_line) is spread, beside the effects shown so
    /// far: 1 if it all fits one HBlank. It is 0 if the block is not shown, starts on line 0 or above
    /// or below the screen, or does not fit. It is worked out afresh, for a few thousand cycles.
    pub fn spread(self, frame: &impl AsRef<LineTable>) -> i32 {
        let (table, mut runs) = (frame.as_ref(), [Run::EMPTY; _]);
        let claims = table.claims();
        let columns = Columns::of(table, super::cut(claims, &mut runs));
        let Ok(chunk) = chunk(claims, &columns, &runs, budget::MOST_ROOM, &Run::written) else {
            return 0;
        };
        let mut written = [0; crate::table::MAX_CLAIMS];
        for line in 1.. {
            let mut blocks = queue(claims)
                .zip(&mut written)
                .filter(|((.., pairs), written)| **written < *pairs)
                .peekable();
            if blocks.peek().is_none() {
                break;
            }
            if let Some(((claim, start, pairs), written)) =
                blocks.find(|((_, start, _), _)| *start <= line)
            {
                *written += usize::from(chunk);
                if *written >= pairs && claim.register() == self.register() {
                    return (line + 1 - start) as i32;
                }
            }
        }
        0
    }
}
