use std::fmt;

use crate::hardware::{
    FRAME_LINES, HBLANK_START, LINE_CYCLES, OAM, VISIBLE_LINES, VRAM, beam, register_name,
};

/// What made a [`Write`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Writer {
    /// The instruction at this address.
    Cpu(u32),
    /// This DMA channel.
    Dma(u8),
}

/// What a late [`Write`] does on a console.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hazard {
    /// It changes a register or a colour in the middle of a line.
    Tears,
    /// It enables a layer on line 226 or 227, or ends forced blank on 227: too late for line 0.
    SpoilsTop,
    /// It changes a sprite just as the scan reads it.
    RacesScan,
    /// It changes a sprite that the scan has read, and is no part of a steady effect.
    CutsSprite,
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Tears => "tears a line",
            Self::SpoilsTop => "spoils the top of the picture",
            Self::RacesScan => "races the sprite scan",
            Self::CutsSprite => "cuts a sprite",
        })
    }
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
    margin: Option<i32>,
    hazard: Hazard,
}

impl Write {
    /// A write `time` cycles into a frame, with no deadline yet.
    pub(crate) fn new(time: u32, address: u32, value: u16, writer: Writer, blank: bool) -> Self {
        let (line, cycle) = beam(time);
        Self { line, cycle, address, value, writer, blank, margin: None, hazard: Hazard::Tears }
    }

    /// The same with a margin, and what it does if that is negative.
    pub(crate) fn judged(self, margin: Option<i32>, hazard: Hazard) -> Self {
        Self { margin, hazard, ..self }
    }

    /// Cycles from its frame's start.
    pub(crate) fn time(&self) -> u32 {
        let line = (u32::from(self.line) + FRAME_LINES - VISIBLE_LINES) % FRAME_LINES;
        line * LINE_CYCLES + u32::from(self.cycle)
    }

    /// Cycles to spare before its deadline, which for most is the next visible line. A write on
    /// cycle 1231 then has 0, and a late one a negative margin: -1 on cycle 0.
    ///
    /// It is `None` under forced blank, in VRAM, and for a write during the picture that does no
    /// harm: of the value already there, or to a sprite that is not being drawn.
    pub fn margin(&self) -> Option<i32> {
        self.margin
    }

    /// What it does on a console, if it is late.
    pub fn hazard(&self) -> Option<Hazard> {
        self.cycles_late().map(|_| self.hazard)
    }

    /// By how many cycles it missed its deadline, if it did.
    pub fn cycles_late(&self) -> Option<u32> {
        self.margin().filter(|&margin| margin < 0).map(i32::unsigned_abs)
    }

    /// What it wrote to: `BG0HOFS`, `BG_PALETTE[17]`, `OBJ_PALETTE[3]` or `OAM[5].attr1`.
    pub fn target(&self) -> String {
        let index = (self.address & 0x3FF) / 2;
        match register_name(self.address) {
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
            if self.hazard != Hazard::Tears {
                write!(f, " ({})", self.hazard)?;
            }
        }
        match self.writer {
            Writer::Cpu(address) => write!(f, ", at {address:#010x}"),
            Writer::Dma(channel) => write!(f, ", by DMA{channel}"),
        }
    }
}
