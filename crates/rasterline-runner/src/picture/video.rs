//! The state that a line is drawn from, and a record of the memory that drawing it read.

use crate::hardware::{DISPCNT, OAM, PALETTE, VRAM, oam::Oam};

const VRAM_HALFWORDS: usize = (VRAM.end - VRAM.start) as usize / 2;

/// The video registers and video memory, by halfword.
#[derive(Clone)]
pub struct Video {
    pub registers: [u16; 43],
    pub palette: [u16; 512],
    pub oam: Oam,
    pub vram: Vec<u16>,
}

impl Video {
    pub fn new() -> Self {
        Self { registers: [0; _], palette: [0; _], oam: [0; _], vram: vec![0; VRAM_HALFWORDS] }
    }

    pub fn register(&self, address: u32) -> u16 {
        self.registers[(address - DISPCNT) as usize / 2]
    }

    /// Flips `bits` of the halfword at `address`, which undoes a write or makes it again.
    pub fn flip(&mut self, address: u32, bits: u16) {
        let memory: &mut [u16] = match address {
            _ if PALETTE.contains(&address) => &mut self.palette,
            _ if VRAM.contains(&address) => &mut self.vram,
            _ if OAM.contains(&address) => &mut self.oam,
            _ => &mut self.registers,
        };
        memory[(address & 0xFF_FFFF) as usize / 2] ^= bits;
    }

    /// The byte at `offset` into VRAM. The read is noted in `reads`.
    pub(super) fn byte(&self, offset: usize, reads: &mut Reads) -> u16 {
        self.halfword(offset, reads) >> (offset % 2 * 8) & 0xFF
    }

    /// The halfword that holds `offset` into VRAM. The read is noted in `reads`.
    pub(super) fn halfword(&self, offset: usize, reads: &mut Reads) -> u16 {
        reads.note(offset / 2);
        self.vram[offset / 2]
    }

    /// One of the 512 colours. The read is noted in `reads`.
    pub(super) fn colour(&self, index: u16, reads: &mut Reads) -> u16 {
        reads.note(VRAM_HALFWORDS + usize::from(index));
        self.palette[usize::from(index)] & 0x7FFF
    }
}

/// The state that the hardware carries from line to line, and that no register shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Latches {
    /// The affine origins (x, y) of BG2 and BG3, with 8 fractional bits.
    pub origins: [[i32; 2]; 2],
    pub windows: [WindowLatch; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct WindowLatch {
    /// Whether the line is between the window's top and bottom edges.
    pub is_open: bool,
    /// Whether the line begins inside the window, where the registers would suggest the opposite.
    /// A line begins inside if the line above ended inside, so this follows a change of WINxH.
    pub begins_opposite: bool,
}

/// The halfwords of VRAM, and the colours, that a line was drawn from.
pub struct Reads([u64; (VRAM_HALFWORDS + 512) / 64]);

impl Reads {
    pub fn new() -> Self {
        Self([0; _])
    }

    fn note(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    /// Whether a change at `address` could alter the line. Any register or sprite attribute could.
    pub fn may_depend_on(&self, address: u32) -> bool {
        let place = match (address & 0xFF_FFFF) as usize / 2 {
            halfword if VRAM.contains(&address) => halfword,
            colour if PALETTE.contains(&address) => VRAM_HALFWORDS + colour,
            _ => return true,
        };
        self.0[place / 64] >> (place % 64) & 1 != 0
    }
}
