//! What a row costs: the one model by which frames are accepted, and DMA is chosen.
//!
//! The figures are the cycle counts that stand beside the handler's instructions.

use crate::table::{Claim, Kind, flag};

/// The most cycles that may pass from the HBlank flag to a row's last store. The HBlank is 225
/// long. The rest is kept for what can hold the handler up: a slow instruction, a masked section,
/// the sound's DMA.
const BUDGET: i32 = 128;
/// From the flag to the first write of a listed row.
const ENTRY: i32 = 45;
/// The cycles that a row's writes may take.
pub(crate) const ROOM: i32 = BUDGET - ENTRY;
/// A row whose writes take no more than this can be set up within the line before it.
pub(super) const QUICK_TO_SET_UP: i32 = 52;
/// The start of an interrupt, for which the CPU waits anyway. A burst of DMA has it for free.
pub(super) const FREE_FOR_DMA: i32 = 10;

/// An affine layer whose column is in IWRAM, and one whose column is in EWRAM.
pub(crate) const AFFINE: i32 = 22;
pub(crate) const SLOW_AFFINE: i32 = 42;
/// Two halfwords, or one.
pub(crate) const PAIR: i32 = 10;
/// A multiplexer may copy a page of sprites while any row is being set up, and the heaviest rows
/// take most of a line for that. So every row is kept this much lighter.
pub(super) const PAGING: i32 = 30;

/// Before it writes a palette entry, the handler looks whether the game has set it. A look takes
/// so many cycles, and a row whose writes and looks pass `LOOKING_ROOM` stops the game instead.
pub(crate) const LOOK: i32 = 10;
pub(crate) const LOOKING_ROOM: i32 = 110;

/// All that an interrupt takes from the game: for a row of one register, and for a listed row before
/// its writes. Then what each halfword adds to a listed row, and what it takes to set a row up.
pub(super) const LONE_ROW: i32 = 67;
pub(super) const LISTED_ROW: i32 = 89;
pub(super) const LISTED_HALFWORD: i32 = 19;
pub(super) const SET_UP: i32 = 300;

/// A row of a block of colours: its start, each three pairs, and one or two more.
pub(super) const fn block(pairs: usize) -> i32 {
    let (threes, ones) = ((pairs / 3) as i32, (pairs % 3) as i32);
    12 + 12 * threes + if ones == 0 { 0 } else { 5 + 6 * ones }
}

/// The most pairs of colours that fit in `room`, with time for any fewer too.
pub(super) fn most_pairs(room: i32) -> usize {
    static PAIRS: [u8; ROOM as usize + 1] = {
        let (mut most, mut room, mut pairs) = ([0; _], 0, 0);
        while room <= ROOM {
            while block(pairs + 1) <= room {
                pairs += 1;
            }
            most[room as usize] = pairs as u8;
            room += 1;
        }
        most
    };
    PAIRS.get(room as usize).map_or(0, |&pairs| pairs.into())
}

/// The writes in one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub(super) halfwords: i32,
    /// The cycles that its affine layers, its blocks and a multiplexer take.
    pub(super) others: i32,
}

impl Load {
    /// Adds a write of `claim`. A block that is spread adds nothing, as it takes what is left.
    #[inline]
    pub(super) fn add(&mut self, claim: &Claim, is_fast_affine: impl FnOnce() -> bool) {
        if !claim.is(flag::AFFINE | flag::DRIVEN) {
            self.halfwords += 1;
            return;
        }
        self.others += match claim.kind() {
            Kind::SpreadBlock => 0,
            Kind::LineBlock | Kind::ConstantBlock => block(claim.words().into()),
            Kind::Multiplexer => PAGING,
            _ if is_fast_affine() => AFFINE,
            _ => SLOW_AFFINE,
        }
    }

    /// What its writes take of an HBlank.
    pub(super) fn cycles(self) -> i32 {
        self.others + PAIR * ((self.halfwords + 1) >> 1)
    }

    /// The most halfwords that fit beside its other writes.
    pub(super) fn most_halfwords(self) -> i32 {
        (ROOM - self.others).max(0) / PAIR * 2
    }
}
