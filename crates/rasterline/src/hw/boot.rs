//! Undoes what a flash cart's menu, or an emulator that skips the BIOS, leaves behind.

use core::ops::Range;

use agb::interrupt::Interrupt;

use super::{
    agb::has_handler,
    engine::{is_installed, masked, unmask_cpu},
    registers::{DISPSTAT, IE, IF, VCOUNT, interrupt, raise},
};

const FORCED_BLANK: u16 = 1 << 7;

/// The offsets of the four timers' and the four DMA channels' controls, and of the sound's switch.
const SWITCHES: [usize; 9] = [0x102, 0x106, 0x10A, 0x10E, 0xBA, 0xC6, 0xD2, 0xDE, 0x84];
/// The offsets of the video registers after DISPCNT, without VCOUNT and the unused 0x4E.
const VIDEO_REGISTERS: [Range<usize>; 3] = [0x02..0x06, 0x08..0x4E, 0x50..0x56];

/// Video memory that agb may show without having written it: the blank tile, the maps and the
/// sprites' tiles, the palettes, and the sprite attributes. The other background tiles hold its
/// list of those that are free.
const UNWRITTEN_MEMORY: [Range<usize>; 4] =
    [BLANK_TILE, 0x0600_8000..0x0601_8000, 0x0500_0000..0x0500_0400, 0x0700_0000..0x0700_0400];

/// The blank tile, which agb shows wherever a background has no other, and never writes.
const BLANK_TILE: Range<usize> = 0x0600_0000..0x0600_0040;
/// The offset of GREENSWP, which agb never writes. Nor does it write MOSAIC, but that shows only where the
/// game or an effect asks for a mosaic.
const GREEN_SWAP: usize = 0x02;
/// The bits of DISPCNT that it never writes: the bitmap's page, and HBlank's freedom from sprites.
const UNWRITTEN_BITS: u16 = 0x0030;

fn register(offset: usize) -> voladdress::VolAddress<u16, voladdress::Safe, voladdress::Safe> {
    // SAFETY: this file names only halfword registers, and gives none a value that starts anything.
    unsafe { voladdress::VolAddress::new(0x0400_0000 + offset) }
}

fn clear(memory: Range<usize>) {
    // SAFETY: agb lends out no reference to this memory, and its allocators there take zeros for an
    // empty list. It is cleared in whole words, as video memory needs.
    unsafe { (memory.start as *mut u32).write_bytes(0, memory.len() / 4) };
}

/// Undoes what a menu has left, as far as that can be told from what the game has set up.
pub(crate) fn tidy() {
    use Interrupt::*;
    while register(0).read() & FORCED_BLANK == 0 && !(160..220).contains(&VCOUNT.read()) {}
    clear(BLANK_TILE);
    register(GREEN_SWAP).write(0);
    register(0).write(register(0).read() & !UNWRITTEN_BITS);
    let others = [Timer0, Timer1, Timer2, Timer3, Serial, Dma0, Dma1, Dma2, Dma3, Keypad, Gamepak];
    // An interrupt that has no handler is left off. Timer 1's is the mixer's, which has DMA 1 and 2.
    let has_mixer = others.map(has_handler)[1];
    let channels: &[usize] = if has_mixer { &[0xBA, 0xDE] } else { &[0xBA, 0xC6, 0xD2, 0xDE] };
    channels.iter().for_each(|&offset| register(offset).write(0));
    if !has_handler(VCounter) {
        masked(|| DISPSTAT.write(DISPSTAT.read() & !raise::VCOUNT));
    }
}

/// Whether the game has an HBlank handler, before there is an engine. Finding out adds one for a
/// moment. On a slow cartridge agb's dispatcher takes over a line, so that one must never be called.
pub(crate) fn has_hblank_handler() -> bool {
    masked(|| has_handler(Interrupt::HBlank))
}

/// Puts the whole console as a cold boot leaves it. If you call it, make it the first line of `main`.
///
/// A flash cart's menu starts a game with its own leftovers in video memory and the registers.
/// [`Raster::new`](crate::agb::Raster::new) clears those that it can tell from the game's own. This
/// also clears the palette and stops the timers and the sound, and it does so before a screen that is
/// shown without a `Raster`. The screen then stays white until the first commit.
///
/// # Panics
/// If there is a [`Raster`](crate::Raster).
#[track_caller]
pub fn clean_up(_: &mut agb::Gba) {
    assert!(!is_installed(), "call clean_up before making a Raster");
    let write = |offset, value| register(offset).write(value);
    write(0, FORCED_BLANK);
    IE.write(0);
    let video = VIDEO_REGISTERS.into_iter().flat_map(|offsets| offsets.step_by(2));
    SWITCHES.into_iter().chain(video).for_each(|offset| write(offset, 0));
    UNWRITTEN_MEMORY.into_iter().for_each(clear);
    IF.write(u16::MAX);
    // agb switches VBlank on only once, and may have done so already.
    DISPSTAT.write(raise::VBLANK);
    IE.write(interrupt::VBLANK);
    unmask_cpu();
}
