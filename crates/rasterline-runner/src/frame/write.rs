use std::fmt;

use super::Holdup;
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

/// How a [`Write`] can spoil a console's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hazard {
    /// It changes a register, a colour, a tile or a map entry in the middle of a line.
    Tears,
    /// It enables a layer on line 226 or 227, or ends forced blank on 227: too late for line 0.
    SpoilsTop,
    /// It changes a sprite just as the hardware's scan of OAM reads it.
    RacesScan,
    /// It changes a sprite that the scan has read, and is not one of a series on that sprite.
    CutsSprite,
    /// DMA3's video capture made it. A console runs that as the line begins, and mGBA in HBlank.
    Captured,
    /// It puts a window's edge where the beam does not meet it. A console then leaves the window
    /// open or closed, and mGBA goes by the register.
    MissesEdge,
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Tears => "tears a line",
            Self::SpoilsTop => "spoils the top of the picture",
            Self::RacesScan => "races the sprite scan",
            Self::CutsSprite => "cuts a sprite",
            Self::Captured => "video capture runs while the line is drawn",
            Self::MissesEdge => "the beam misses the window's edge",
        })
    }
}

/// One halfword written to a video register or to video memory, whether or not
/// it changed the value. A 32-bit store is two of these. DISPSTAT does not count as a video register.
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
    /// If an interrupt handler made it late, and something else kept that handler waiting: what.
    pub holdup: Option<Holdup>,
    margin: Option<i32>,
    hazard: Option<Hazard>,
    is_harmless: bool,
}

impl Write {
    /// A write `time` cycles into a frame, with no deadline yet.
    pub(crate) fn new(time: u32, address: u32, value: u16, writer: Writer, blank: bool) -> Self {
        let (line, cycle) = beam(time);
        Self {
            line,
            cycle,
            address,
            value,
            writer,
            blank,
            holdup: None,
            margin: None,
            hazard: None,
            is_harmless: false,
        }
    }

    /// The same write with a margin. It has the `hazard` if that margin is negative.
    pub(crate) fn judged(self, margin: Option<i32>, hazard: Hazard) -> Self {
        Self { margin, hazard: margin.filter(|&margin| margin < 0).map(|_| hazard), ..self }
    }

    /// The same write with a hazard that does not come of being late. One that is late keeps its own.
    pub(crate) fn with_hazard(self, hazard: Hazard) -> Self {
        if self.hazard.is_some() {
            self
        } else {
            Self { margin: None, hazard: Some(hazard), ..self }
        }
    }

    /// The same write, marked as one that no player could see.
    pub(crate) fn harmless(self) -> Self {
        Self { is_harmless: true, ..self }
    }

    /// Cycles from its frame's start.
    pub(crate) fn time(&self) -> u32 {
        let line = (u32::from(self.line) + FRAME_LINES - VISIBLE_LINES) % FRAME_LINES;
        line * LINE_CYCLES + u32::from(self.cycle)
    }

    /// Cycles to spare before its deadline, which for most is the next visible line. A write on
    /// cycle 1231 then has 0, and a late one a negative margin: -1 on cycle 0.
    ///
    /// It is `None` if the write has no deadline: under forced blank, and during the picture for
    /// the value already there, a sprite that is not being drawn, or VRAM that is not on show.
    pub fn margin(&self) -> Option<i32> {
        self.margin
    }

    /// How it can spoil a console's picture, if it is late or misses a window's edge.
    pub fn hazard(&self) -> Option<Hazard> {
        self.hazard
    }

    /// Whether it is late, but makes no difference that a player could see.
    pub fn is_harmless(&self) -> bool {
        self.is_harmless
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
        }
        if let Some(hazard) = self.hazard.filter(|&hazard| hazard != Hazard::Tears) {
            write!(f, " ({hazard})")?;
        }
        match self.writer {
            Writer::Cpu(address) => write!(f, ", at {address:#010x}"),
            Writer::Dma(channel) => write!(f, ", by DMA{channel}"),
        }
    }
}
