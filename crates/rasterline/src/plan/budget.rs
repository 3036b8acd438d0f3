//! What a row costs, and whether it fits in an HBlank.
//!
//! The figures are the cycle counts written beside the handler's instructions.

/// The most cycles that may pass from the HBlank flag to a row's last store. The HBlank is 225
/// long; the rest is kept for what can hold the handler up: a slow instruction, a masked section,
/// the sound DMA.
const BUDGET: i32 = 130;

/// The interrupt's delay, and the BIOS's way to the vector.
const ENTRY: i32 = 33;
/// Of that, the part for which the CPU would be waiting anyway, so that a burst has it for free.
const DELAY: i32 = 10;
/// From the handler's first instruction to the first write of a row that has several.
const START: i32 = 8 + 6;
/// The BIOS's work on the way in, and its loop back to sleep when the game is waiting.
const BIOS: i32 = 20 + 22;

/// An affine layer whose column is in IWRAM, and one in EWRAM.
const AFFINE: i32 = 22;
pub(super) const SLOW_AFFINE: i32 = 42;
/// A halfword that is written straight from its column.
const DIRECT: i32 = 11;
/// Two halfwords that were fetched during the line before, and the fetch.
const STAGED_PAIR: i32 = 10;
const STAGING: i32 = 25;

pub(super) const fn first_affine(spares_iwram: bool) -> i32 {
    if spares_iwram { SLOW_AFFINE } else { AFFINE }
}

/// A row of a block of colours: its start, each three pairs, and one or two more.
pub(super) const fn block(pairs: usize) -> i32 {
    let (threes, ones) = ((pairs / 3) as i32, (pairs % 3) as i32);
    12 + 12 * threes + if ones == 0 { 0 } else { 5 + 6 * ones }
}

/// The most pairs of colours that fit in `room`, with time for any fewer too.
pub(super) fn chunk(room: i32) -> usize {
    static CHUNKS: [u8; MOST_ROOM as usize + 1] = {
        let (mut chunks, mut room, mut pairs) = ([0; _], 0, 0);
        while room <= MOST_ROOM {
            while block(pairs + 1) <= room {
                pairs += 1;
            }
            chunks[room as usize] = pairs as u8;
            room += 1;
        }
        chunks
    };
    CHUNKS.get(room as usize).map_or(0, |&pairs| pairs.into())
}

/// A multiplexer may copy a page while any row is being set up, and the heaviest rows take most of a
/// line for that. So every row is kept this much lighter, though its HBlank would have the time.
pub(super) const PAGING: u8 = 30;

pub(crate) const MOST_ROOM: i32 = room(0);

/// About what it takes to set the handler up for another run of rows, and for each of its columns.
pub(super) const START_OF_A_RUN: u32 = 200;
pub(super) const LISTING: u32 = 25;
/// And to stage a pair of a block's colours.
pub(super) const STAGING_A_PAIR: u32 = 25;

/// The cycles that a row's writes may take, beside a burst of so many.
pub(super) const fn room(burst: i32) -> i32 {
    BUDGET - ENTRY - START - if burst > DELAY { burst - DELAY } else { 0 }
}

/// The writes in one row.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub(super) halfwords: i32,
    /// The cycles that its other writes take.
    pub(super) wide: i32,
}

impl Load {
    /// The most halfwords that fit in `room` beside the other writes.
    pub(super) fn most_halfwords(self, room: i32) -> i32 {
        (room - self.wide).max(0) / STAGED_PAIR * 2
    }

    #[inline(always)]
    pub(super) fn fits(self, room: i32) -> bool {
        self.cycles_to_write() <= room
    }

    /// The least that its writes can take of an HBlank.
    #[inline(always)]
    pub(super) fn cycles_to_write(self) -> i32 {
        self.wide + STAGED_PAIR * ((self.halfwords + 1) >> 1)
    }

    /// All that one row takes from a game that is waiting for VBlank.
    pub(super) fn cycles(self, room: i32) -> u32 {
        let listed = START + self.wide;
        let in_handler = match (self.halfwords, self.wide) {
            (0, 0) => return 0,
            (1, 0) => 8 + 7 + 12,
            (0, AFFINE | SLOW_AFFINE) => 8 + self.wide - 11 + 14,
            (count, wide) if wide + DIRECT * count <= room => listed + DIRECT * count + 18,
            (count, _) => listed + (STAGED_PAIR + STAGING) * ((count + 1) >> 1) + 21,
        };
        (BIOS + in_handler) as u32
    }
}
