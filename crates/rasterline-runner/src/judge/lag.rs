//! Finds a main loop that sleeps through a frame, as one does that waits for VBlank twice.
//!
//! The CPU is idle then, so its load shows nothing. What shows is that the loop misses a turn at
//! something that it does once a turn: reading the buttons or, failing that, writing to video.

use crate::frame::Frame;

/// A longer gap is a pause that the program meant, and not a slow loop.
const LONGEST_GAP: u32 = 3;

#[derive(Clone, Default)]
pub struct Pace {
    pub buttons: Habit,
    pub video: Habit,
    /// Whether the program was still at work as the last frame ended.
    overran: bool,
}

/// One thing that the program does outside its interrupt handlers.
#[derive(Clone, Default)]
pub struct Habit {
    pub done_this_frame: bool,
    /// The frames since it was last done; `None` if it never was, or not for a long time.
    gap: Option<u32>,
    /// Whether the program slept through one of those frames.
    slept: bool,
    /// How many times running it has been done after such a sleep.
    slow_turns: u32,
}

impl Pace {
    /// Marks the frame as lagging if it ends a turn of the loop that slept through a frame.
    pub fn end_frame(&mut self, frame: &mut Frame) {
        // A frame that overruns has been counted, and so has the one in which its work ends.
        let is_counted = std::mem::replace(&mut self.overran, frame.lagged) || frame.lagged;
        let (by_buttons, by_video) =
            (self.buttons.end_frame(is_counted), self.video.end_frame(is_counted));
        // A program may write to video only when its picture changes, so one gap there proves little.
        frame.lagged |= if self.buttons.gap.is_some() { by_buttons >= 1 } else { by_video >= 2 };
    }
}

impl Habit {
    /// If it was done in this frame, how many slow turns running that makes. Otherwise 0.
    fn end_frame(&mut self, is_counted: bool) -> u32 {
        if !std::mem::take(&mut self.done_this_frame) {
            self.gap = self.gap.map(|gap| gap + 1).filter(|&gap| gap <= LONGEST_GAP);
            self.slept |= !is_counted;
            return 0;
        }
        self.slow_turns = if self.gap.is_some() && self.slept { self.slow_turns + 1 } else { 0 };
        (self.gap, self.slept) = (Some(0), false);
        self.slow_turns
    }
}
