//! The map of memory, and the video registers in it.

use std::ops::Range;

pub const EWRAM: Range<u32> = 0x0200_0000..0x0204_0000;
pub const IWRAM: Range<u32> = 0x0300_0000..0x0300_8000;
pub const PALETTE: Range<u32> = 0x0500_0000..0x0500_0400;
pub const VRAM: Range<u32> = 0x0600_0000..0x0601_8000;
pub const OAM: Range<u32> = 0x0700_0000..0x0700_0400;
pub const CARTRIDGE: Range<u32> = 0x0800_0000..0x0A00_0000;
pub const SAVE: Range<u32> = 0x0E00_0000..0x0E01_0000;
/// The memory that a script can read. Its registers end with IME.
pub const READABLE: [Range<u32>; 8] =
    [EWRAM, IWRAM, DISPCNT..DISPCNT + 0x20A, PALETTE, VRAM, OAM, CARTRIDGE, SAVE];

pub const DISPCNT: u32 = 0x0400_0000;
pub const GREENSWP: u32 = 0x0400_0002;
pub const BG0CNT: u32 = 0x0400_0008;
pub const BG0HOFS: u32 = 0x0400_0010;
pub const BG2PA: u32 = 0x0400_0020;
pub const WIN0H: u32 = 0x0400_0040;
pub const WIN0V: u32 = 0x0400_0044;
pub const WININ: u32 = 0x0400_0048;
pub const WINOUT: u32 = 0x0400_004A;
pub const MOSAIC: u32 = 0x0400_004C;
pub const BLDCNT: u32 = 0x0400_0050;
pub const BLDALPHA: u32 = 0x0400_0052;
pub const BLDY: u32 = 0x0400_0054;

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

/// If `address` is a half of BG2X, BG2Y, BG3X or BG3Y: its layer (0 for BG2) and its axis (0 for X).
pub fn origin_at(address: u32) -> Option<(usize, usize)> {
    let offset = address.wrapping_sub(BG2PA) as usize;
    (offset < 32 && offset % 16 >= 8).then_some((offset / 16, offset / 4 % 2))
}
