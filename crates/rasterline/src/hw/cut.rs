//! The planner's walk of the edges, in ARM code.

use core::{arch::global_asm, mem::offset_of};

use crate::{
    plan::{CLAIMED, Cut, Run, Runs, STREAMED},
    table::{Claim, Key, MAX_CLAIMS},
};

global_asm!(
    include_str!("cut.s"),
    COLUMN = const offset_of!(Claim, column),
    FIELD = const Key::FIELD,
    CLAIMED = const CLAIMED,
    STREAMED = const STREAMED,
    LAST_RUN = const Run::LAST,
);

const _: () = assert!(size_of::<Claim>() == 16 && offset_of!(Claim, shape) == 0);

/// Does what [`plan::cut`](crate::plan::cut) does, in a fifth of the time.
#[inline(always)]
pub(super) fn cut(claims: &[Claim], runs: &mut Runs) -> Cut {
    unsafe extern "C" {
        fn rasterline_cut(claims: *const (), count: usize, runs: &mut Runs) -> u64;
    }
    assert!(claims.len() <= MAX_CLAIMS);
    // SAFETY: it reads the claims, whose columns are below 32, and writes a run for each of their
    // edges at most, and one more. `Runs` has that room.
    let words = unsafe { rasterline_cut(claims.as_ptr().cast(), claims.len(), runs) };
    Cut { streaming: words as u32, most_writes: (words >> 32) as i32 }
}
