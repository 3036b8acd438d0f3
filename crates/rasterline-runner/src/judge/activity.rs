//! Who has the bus on each cycle of a frame.

use crate::{
    frame::{Activity, Frame, Span},
    hardware::{FRAME_CYCLES, LINE_CYCLES, VBLANK_CYCLES, beam},
};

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
