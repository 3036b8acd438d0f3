//! The cartridge's hardware layer: what agb has no safe call for. All its `unsafe` is here.

mod bg0;
mod clock;
#[cfg(feature = "music")]
pub mod sound;

use core::ops::Range;

use voladdress::{Safe, VolAddress};

pub use bg0::{Bg0, MapRow, TILES, Tile};
pub use clock::Clock;

type Register = VolAddress<u16, Safe, Safe>;

const fn register(offset: usize) -> Register {
    // SAFETY: this module passes only the offsets of halfword registers, and gives none of them a
    // value that starts a DMA.
    unsafe { VolAddress::new(0x0400_0000 + offset) }
}

const DISPCNT: Register = register(0x000);
const BG0CNT: Register = register(0x008);
const SOUNDCNT_X: Register = register(0x084);
const DMA_CONTROL: [Register; 4] =
    [register(0x0BA), register(0x0C6), register(0x0D2), register(0x0DE)];
const TIMER_CONTROL: [Register; 4] =
    [register(0x102), register(0x106), register(0x10A), register(0x10E)];
const IE: Register = register(0x200);
const IF: Register = register(0x202);

const FORCED_BLANK: u16 = 1 << 7;

/// The offsets of the video registers after DISPCNT, without VCOUNT and the unused 0x4E.
const VIDEO_REGISTERS: [Range<usize>; 3] = [0x02..0x06, 0x08..0x4E, 0x50..0x56];

/// Video memory that agb shows without having written it: the blank tile, and everything after the
/// background tiles, where it keeps its free list. Then the palettes and the sprite attributes.
const UNWRITTEN_MEMORY: [Range<usize>; 4] = [
    0x0600_0000..0x0600_0040,
    0x0600_8000..0x0601_8000,
    0x0500_0000..0x0500_0400,
    0x0700_0000..0x0700_0400,
];

/// Puts the console as a cold boot leaves it, whatever a flash cart's menu left behind. The screen
/// stays blank until the first commit. Call it before anything else.
pub fn reset() {
    DISPCNT.write(FORCED_BLANK);
    IE.write(0);
    for control in TIMER_CONTROL.into_iter().chain(DMA_CONTROL).chain([SOUNDCNT_X]) {
        control.write(0);
    }
    for offset in VIDEO_REGISTERS.into_iter().flat_map(|offsets| offsets.step_by(2)) {
        register(offset).write(0);
    }
    IF.write(u16::MAX);
    for memory in UNWRITTEN_MEMORY {
        // SAFETY: nothing has been put in this memory yet. It is cleared in whole words, as video
        // memory needs.
        unsafe { (memory.start as *mut u32).write_bytes(0, memory.len() / 4) };
    }
}
