//! Undoes what a flash cart's menu, or an emulator that skips the BIOS, leaves behind.

use core::ops::Range;

use super::{
    engine::unmask_cpu,
    handler::STATE,
    registers::{DISPSTAT, IE, IF, interrupt, raise},
};

const FORCED_BLANK: u16 = 1 << 7;

/// The offsets of the four timers' and the four DMA channels' controls, and of the sound's switch.
const SWITCHES: [usize; 9] = [0x102, 0x106, 0x10A, 0x10E, 0xBA, 0xC6, 0xD2, 0xDE, 0x84];
/// The offsets of the video registers after DISPCNT, without VCOUNT and the unused 0x4E.
const VIDEO_REGISTERS: [Range<usize>; 3] = [0x02..0x06, 0x08..0x4E, 0x50..0x56];

/// Video memory that agb may show without having written it: the blank tile, the maps and the
/// sprites' tiles, the palettes, and the sprite attributes. The other background tiles hold its
/// list of those that are free.
const UNWRITTEN_MEMORY: [Range<usize>; 4] = [
    0x0600_0000..0x0600_0040,
    0x0600_8000..0x0601_8000,
    0x0500_0000..0x0500_0400,
    0x0700_0000..0x0700_0400,
];

/// Puts the console as a cold boot leaves it. Make it the first line of `main`.
///
/// A flash cart's menu starts a game with its own pictures still in video memory, where agb's blank
/// tile shows them as noise, and perhaps with timers, DMA and sound still running. This clears and
/// stops them all, and any that the game has set up already. The screen then stays white until the
/// first commit.
///
/// # Panics
/// If there is a [`Raster`](crate::Raster).
#[track_caller]
pub fn clean_up(_: &mut agb::Gba) {
    assert!(STATE.runtime.get() == 0, "call clean_up before making a Raster");
    // SAFETY: these are halfword registers, and none is given a value that starts anything.
    let write =
        |offset, value| unsafe { ((0x0400_0000 + offset) as *mut u16).write_volatile(value) };
    write(0, FORCED_BLANK);
    IE.write(0);
    let video = VIDEO_REGISTERS.into_iter().flat_map(|offsets| offsets.step_by(2));
    SWITCHES.into_iter().chain(video).for_each(|offset| write(offset, 0));
    for memory in UNWRITTEN_MEMORY {
        // SAFETY: agb lends out no reference to this memory, and its allocators there take zeros
        // for an empty list. It is cleared in whole words, as video memory needs.
        unsafe { (memory.start as *mut u32).write_bytes(0, memory.len() / 4) };
    }
    IF.write(u16::MAX);
    // agb switches VBlank on only once, and may have done so already.
    DISPSTAT.write(raise::VBLANK);
    IE.write(interrupt::VBLANK);
    unmask_cpu();
}
