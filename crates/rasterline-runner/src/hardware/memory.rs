//! The map of memory, and the video registers in it.

use std::ops::Range;

pub const EWRAM: Range<u32> = 0x0200_0000..0x0204_0000;
pub const IWRAM: Range<u32> = 0x0300_0000..0x0300_8000;
pub const PALETTE: Range<u32> = 0x0500_0000..0x0500_0400;
pub const VRAM: Range<u32> = 0x0600_0000..0x0601_8000;
pub const OAM: Range<u32> = 0x0700_0000..0x0700_0400;
pub const CARTRIDGE: Range<u32> = 0x0800_0000..0x0A00_0000;

pub const DISPCNT: u32 = 0x0400_0000;
/// DISPCNT's bit for forced blank.
pub const FORCED_BLANK: u16 = 0x80;

/// A name for each halfword from DISPCNT on. A dash is one that does not shape the picture.
const REGISTERS: [&str; 43] = [
    "DISPCNT", "GREENSWP", "-", "-", "BG0CNT", "BG1CNT", "BG2CNT", "BG3CNT", "BG0HOFS", "BG0VOFS",
    "BG1HOFS", "BG1VOFS", "BG2HOFS", "BG2VOFS", "BG3HOFS", "BG3VOFS", "BG2PA", "BG2PB", "BG2PC",
    "BG2PD", "BG2X_L", "BG2X_H", "BG2Y_L", "BG2Y_H", "BG3PA", "BG3PB", "BG3PC", "BG3PD", "BG3X_L",
    "BG3X_H", "BG3Y_L", "BG3Y_H", "WIN0H", "WIN1H", "WIN0V", "WIN1V", "WININ", "WINOUT", "MOSAIC",
    "-", "BLDCNT", "BLDALPHA", "BLDY",
];

/// `address` with its mirror folded away, if a write to it shapes the picture.
pub fn video_address(address: u32) -> Option<u32> {
    match address >> 24 {
        4 => register_name(address).map(|_| address),
        // Each repeats every kibibyte.
        5 | 7 => Some(address & 0x0700_03FF),
        // Of each 128 KiB, the last 32 repeat the 32 before.
        6 => Some(address & if address & 0x1_0000 == 0 { 0x0600_FFFF } else { 0x0601_7FFF }),
        _ => None,
    }
}

/// The name of the video register at `address`.
pub fn register_name(address: u32) -> Option<&'static str> {
    REGISTERS.get(address.wrapping_sub(DISPCNT) as usize / 2).copied().filter(|&name| name != "-")
}
