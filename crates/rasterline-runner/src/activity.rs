//! Who has the bus on each cycle of a frame.

use crate::{FRAME_CYCLES, Frame, LINE_CYCLES, VBLANK_CYCLES, beam};

/// What the console is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// The CPU runs the main program.
    #[default]
    Program,
    /// The CPU runs an interrupt handler, or the BIOS around one.
    Interrupt,
    /// This DMA channel holds the bus.
    Dma(u8),
    /// The CPU is halted.
    Halted,
}

/// A stretch of one line spent on one [`Activity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The line, 0–227.
    pub line: u8,
    /// Its first cycle within the line.
    pub cycle: u16,
    /// Its length in cycles.
    pub cycles: u16,
    /// What went on.
    pub activity: Activity,
}

/// Shares a frame's cycles out among the activities. Times count from the frame's start.
#[derive(Clone, Default)]
pub struct Tracker {
    /// Cycles before this are accounted for.
    pub cursor: u32,
    pub keep_spans: bool,
    /// What the CPU does whenever DMA lets it.
    pub cpu: Activity,
    /// The last DMA channel to run, and when it lets go of the bus.
    pub dma: (u8, u32),
}

impl Tracker {
    /// Accounts for the cycles up to `time`. Call it before changing the state.
    pub fn advance(&mut self, time: u32, frame: &mut Frame) {
        self.spend(time.min(self.dma.1), Activity::Dma(self.dma.0), frame);
        self.spend(time, self.cpu, frame);
    }

    pub fn end_frame(&mut self, frame: &mut Frame) {
        self.advance(FRAME_CYCLES, frame);
        self.cursor = 0;
        self.dma.1 = self.dma.1.saturating_sub(FRAME_CYCLES);
    }

    fn spend(&mut self, until: u32, activity: Activity, frame: &mut Frame) {
        let Some(cycles @ 1..) = until.checked_sub(self.cursor) else { return };
        match activity {
            Activity::Program => frame.cpu_cycles += cycles,
            Activity::Interrupt => {
                frame.cpu_cycles += cycles;
                frame.interrupt_cycles += cycles;
            }
            Activity::Dma(_) => frame.dma_cycles += cycles,
            Activity::Halted => frame.lagged &= until <= VBLANK_CYCLES,
        }
        while self.keep_spans && self.cursor < until {
            let (line, cycle) = beam(self.cursor);
            let cycles = (until - self.cursor).min(LINE_CYCLES - u32::from(cycle)) as u16;
            match frame.spans.last_mut() {
                Some(last) if (last.line, last.activity) == (line, activity) => {
                    last.cycles += cycles
                }
                _ => frame.spans.push(Span { line, cycle, cycles, activity }),
            }
            self.cursor += u32::from(cycles);
        }
        self.cursor = until;
    }
}
