use std::{fmt, ops::Range};

use crate::{FRAME_LINES, HBLANK_START, LINE_CYCLES, VISIBLE_LINES};

pub const DISPCNT: u32 = 0x0400_0000;
pub const PALETTE: Range<u32> = 0x0500_0000..0x0500_0400;
pub const VRAM: Range<u32> = 0x0600_0000..0x0601_8000;
pub const OAM: Range<u32> = 0x0700_0000..0x0700_0400;

/// A name for each halfword from DISPCNT on. A dash is one that does not shape the picture.
const REGISTERS: [&str; 43] = [
    "DISPCNT", "GREENSWP", "-", "-", "BG0CNT", "BG1CNT", "BG2CNT", "BG3CNT", "BG0HOFS", "BG0VOFS",
    "BG1HOFS", "BG1VOFS", "BG2HOFS", "BG2VOFS", "BG3HOFS", "BG3VOFS", "BG2PA", "BG2PB", "BG2PC",
    "BG2PD", "BG2X_L", "BG2X_H", "BG2Y_L", "BG2Y_H", "BG3PA", "BG3PB", "BG3PC", "BG3PD", "BG3X_L",
    "BG3X_H", "BG3Y_L", "BG3Y_H", "WIN0H", "WIN1H", "WIN0V", "WIN1V", "WININ", "WINOUT", "MOSAIC",
    "-", "BLDCNT", "BLDALPHA", "BLDY",
];

/// What made a [`Write`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    /// The instruction at this address.
    Cpu(u32),
    /// This DMA channel.
    Dma(u8),
}

/// One halfword written to a video register or to video memory, whether or not
/// it changed the value. A 32-bit store is two of these. DISPSTAT is no video register here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Write {
    /// The line on which it landed: 0–159 are drawn, 160–227 are VBlank.
    pub line: u8,
    /// The cycle within that line, 0–1231.
    pub cycle: u16,
    /// Where it went, with mirrors folded away.
    pub address: u32,
    /// What was written.
    pub value: u16,
    /// What wrote it.
    pub writer: Writer,
    /// Whether it landed under forced blank, or before the program first set DISPCNT.
    pub blank: bool,
}

/// The plain form of `address`, if a write to it shapes the picture.
pub fn video_address(address: u32) -> Option<u32> {
    match address >> 24 {
        4 => register(address).map(|_| address),
        // Each repeats every kibibyte.
        5 | 7 => Some(address & 0x0700_03FF),
        // Of each 128 KiB, the last 32 repeat the 32 before.
        6 => Some(address & if address & 0x1_0000 == 0 { 0x0600_FFFF } else { 0x0601_7FFF }),
        _ => None,
    }
}

fn register(address: u32) -> Option<&'static str> {
    REGISTERS.get(address.wrapping_sub(DISPCNT) as usize / 2).copied().filter(|&name| name != "-")
}

impl Write {
    /// Cycles to spare before the next visible line, or `None` under forced blank or in VRAM. A write on cycle
    /// 1231 has 0. A late write has a negative margin: -1 on cycle 0 of a visible line.
    pub fn margin(&self) -> Option<i32> {
        let (line, cycle) = (u32::from(self.line), u32::from(self.cycle));
        let since_line_0 = (line * LINE_CYCLES + cycle) as i32;
        let deadline = if line < VISIBLE_LINES && OAM.contains(&self.address) {
            0
        } else if line < VISIBLE_LINES && cycle < HBLANK_START {
            line
        } else if line + 1 < VISIBLE_LINES {
            line + 1
        } else {
            FRAME_LINES
        };
        let has_deadline = !self.blank && !VRAM.contains(&self.address);
        has_deadline.then_some((deadline * LINE_CYCLES) as i32 - 1 - since_line_0)
    }

    /// By how many cycles it missed its deadline, if it did.
    pub fn cycles_late(&self) -> Option<u32> {
        self.margin().filter(|&margin| margin < 0).map(i32::unsigned_abs)
    }

    /// What it wrote to: `BG0HOFS`, `BG_PALETTE[17]`, `OBJ_PALETTE[3]` or `OAM[5].attr1`.
    pub fn target(&self) -> String {
        let index = (self.address & 0x3FF) / 2;
        match register(self.address) {
            Some(name) => name.to_owned(),
            None if VRAM.contains(&self.address) => {
                format!("VRAM[{:#x}]", self.address - VRAM.start)
            }
            None if OAM.contains(&self.address) => format!("OAM[{}].attr{}", index / 4, index % 4),
            None if index < 256 => format!("BG_PALETTE[{index}]"),
            None => format!("OBJ_PALETTE[{}]", index - 256),
        }
    }

    /// Whether it set a register or a colour in the HBlank of a visible line.
    pub(crate) fn is_in_hblank(&self) -> bool {
        u32::from(self.line) < VISIBLE_LINES
            && u32::from(self.cycle) >= HBLANK_START
            && !OAM.contains(&self.address)
    }
}

impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "line {}, cycle {}: {} = {:#06x}",
            self.line,
            self.cycle,
            self.target(),
            self.value
        )?;
        if let Some(late) = self.cycles_late() {
            write!(f, ", {late} cycles late")?;
        }
        match self.writer {
            Writer::Cpu(address) => write!(f, ", at {address:#010x}"),
            Writer::Dma(channel) => write!(f, ", by DMA{channel}"),
        }
    }
}
