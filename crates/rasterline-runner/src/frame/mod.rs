//! The report of one frame, and its parts.

mod holdup;
mod log;
mod note;
mod overflow;
mod span;
mod write;

pub use self::{
    holdup::{Holdup, HoldupKind},
    log::{Level, Log, LogSource, OVERFLOW},
    note::Note,
    overflow::SpriteOverflow,
    span::{Activity, Span},
    write::{Hazard, Write, Writer},
};
use crate::hardware::DISPCNT;

/// What happened in one frame.
///
/// A frame begins as VBlank begins, on cycle 0 of line 160, and ends with line 159. It thus holds
/// a game's work from the moment it wakes, and then the picture that the VBlank set up. Frame 0 is
/// short: the BIOS hands over on line 126.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// Its number, from 0 at power-on.
    pub number: u64,
    /// Cycles in which the CPU ran, interrupts included.
    pub cpu_cycles: u32,
    /// The part of `cpu_cycles` spent in interrupts.
    pub interrupt_cycles: u32,
    /// Cycles in which DMA held the bus, whether or not the CPU was halted.
    pub dma_cycles: u32,
    /// Whether the program fell behind the display, in either of two ways.
    ///
    /// - It was still at work when the frame ended: it neither halted on any of lines 0–159, nor
    ///   was found spinning in a loop that changes nothing on lines 152–159.
    /// - Its main loop woke in this frame after sleeping through one to three, as it does if it
    ///   waits for VBlank twice. Those are frames in which it did not read the buttons or, in a
    ///   program that does not read them, did not write to video.
    pub lagged: bool,
    /// Whether any line was drawn outside forced blank, after the program had set DISPCNT.
    pub has_picture: bool,
    /// Every write that has a [`Write::hazard`], in order, even one that [is
    /// harmless](Write::is_harmless). A window's edge that the beam misses is listed in each frame
    /// that it spoils, though it may have been written in an earlier one.
    pub late_writes: Vec<Write>,
    /// The smallest [`Write::margin`], leaving out harmless writes. `None` if none had a deadline.
    pub margin: Option<i32>,
    /// The visible lines in whose HBlank a register or colour was written, in order. A write in
    /// line N's HBlank shows on line N + 1.
    pub lines_written: Vec<u8>,
    /// The lines with more sprites than the hardware can draw.
    pub sprite_overflows: Vec<SpriteOverflow>,
    /// Whether a series of HBlank writes changed a sprite from line to line. A console shows each such change
    /// one line lower than mGBA does, which is no fault.
    pub sprites_lag_a_line: bool,
    /// The other ways in which a console draws this frame's effects a little differently.
    pub notes: Vec<Note>,
    /// The fewest bytes since power-on between the stack and the code, statics and heap in
    /// IWRAM. Below 0 it is a [crash](Self::crash). `None` unless the program is an ELF file, with
    /// its stack above those.
    pub stack_left: Option<i32>,
    /// The program's debug log, and the first 16 of mGBA's complaints, in order.
    pub logs: Vec<Log>,
    /// Every write to a video register, the palette or OAM, with [`Options::writes`](crate::Options::writes).
    pub writes: Vec<Write>,
    /// Every write to tiles and maps, with [`Options::vram`](crate::Options::vram).
    pub vram_writes: Vec<Write>,
    /// What the console did on every cycle, with [`Options::spans`](crate::Options::spans).
    pub spans: Vec<Span>,
    /// The state in which each line was drawn, with [`Options::lines`](crate::Options::lines).
    pub lines: Vec<LineState>,
    /// The samples played from sound FIFOs A and B, with [`Options::audio`](crate::Options::audio).
    pub audio: [Vec<i8>; 2],
    /// The address and cycles of each instruction run, with
    /// [`Options::instructions`](crate::Options::instructions).
    pub instructions: Vec<(u32, u32)>,
    /// When agb's test harness started or stopped its clock, in cycles since power-on.
    pub clock_marks: Vec<u64>,
}

impl Frame {
    /// The load: all cycles but those spent halted with no DMA running.
    pub fn cycles(&self) -> u32 {
        self.cpu_cycles + self.dma_cycles
    }

    /// The lines that the program wrote to mGBA's debug log.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        self.logs.iter().filter(|log| log.source == LogSource::Program).map(|log| &*log.text)
    }

    /// mGBA's warnings and errors, and the program's signs of a [crash](Self::crash).
    pub fn errors(&self) -> impl Iterator<Item = &Log> {
        self.logs.iter().filter(|log| log.source == LogSource::Mgba || log.is_crash())
    }

    /// The line that shows that the program has crashed or panicked: a fatal one, or else what agb
    /// logs as a panic begins, a second before its fatal line.
    pub fn crash(&self) -> Option<&Log> {
        self.logs.iter().filter(|log| log.is_crash()).min_by_key(|log| log.level != Level::Fatal)
    }

    /// Lists a write in `late_writes` if it is late, and otherwise counts it towards `margin`.
    pub(crate) fn add_margin(&mut self, write: Write) {
        match write.margin() {
            Some(..0) => self.late_writes.push(write),
            Some(margin) => {
                self.margin = Some(self.margin.map_or(margin, |least| least.min(margin)))
            }
            None => {}
        }
    }

    pub(crate) fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// The video registers and palette with which mGBA drew one line. A late write counts here as if
/// it had been on time, so check [`Frame::late_writes`] too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineState {
    pub(crate) registers: [u16; 43],
    /// The 256 background colours, then the 256 sprite colours.
    pub palette: [u16; 512],
    /// OAM by halfword, as mGBA draws the line from it. A console reads it a line sooner.
    pub oam: [u16; 512],
    /// The affine origins (x, y) of BG2 and BG3 on this line, with 8 fractional bits: as last
    /// written, plus PB and PD for each line since.
    pub origins: [[i32; 2]; 2],
}

impl LineState {
    /// The register at `address`, less the bits that the hardware lacks (a scroll has nine).
    ///
    /// # Panics
    /// Unless `address` is from `0x0400_0000` to `0x0400_0054`.
    pub fn register(&self, address: u32) -> u16 {
        self.registers[address.wrapping_sub(DISPCNT) as usize / 2]
    }
}
