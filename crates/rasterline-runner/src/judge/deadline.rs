//! By when each write must land.

use std::ops::Range;

use super::sprites::FIRST_SCAN;
use crate::{
    frame::{Hazard, Write},
    hardware::{
        DISPCNT, FORCED_BLANK, FRAME_CYCLES, HBLANK_START, LINE_CYCLES, OAM, PALETTE, VBLANK_CYCLES,
    },
};

/// DISPCNT's bits for the four backgrounds and the sprites.
const LAYERS: u16 = 0x1F00;
/// BG2X and BG2Y, then BG3's. Any write to them restarts the layer's origin.
const ORIGINS: [Range<u32>; 2] = [0x0400_0028..0x0400_0030, 0x0400_0038..0x0400_0040];

/// The starts of lines 226 and 227, in cycles from the frame's start.
const ENABLE_BY: u32 = VBLANK_CYCLES - 2 * LINE_CYCLES;
const RELEASE_BY: u32 = VBLANK_CYCLES - LINE_CYCLES;

/// Judges one frame's writes to the registers and the palette, and those to OAM in VBlank.
#[derive(Clone, Default)]
pub struct Deadlines {
    /// The layers that were switched on after their deadline, under forced blank or not.
    enabled_late: u16,
}

impl Deadlines {
    /// Gives its margin to a write that flipped these bits.
    pub fn judge(&mut self, write: Write, flipped: u16) -> Write {
        let time = write.time();
        let margin = |deadline: u32| deadline as i32 - 1 - time as i32;
        if write.address == DISPCNT
            && time < VBLANK_CYCLES
            && let Some(deadline) = self.switch_on(write, flipped)
        {
            return write.judged(Some(margin(deadline)), Hazard::SpoilsTop);
        }
        let margin = if write.blank {
            None
        } else if OAM.contains(&write.address) {
            // After that, it depends on what the scan is reading.
            (time < FIRST_SCAN).then(|| margin(FIRST_SCAN))
        } else {
            // A colour has 15 bits.
            let bits = if PALETTE.contains(&write.address) { 0x7FFF } else { 0xFFFF };
            let shows = flipped & bits != 0 || ORIGINS.iter().any(|at| at.contains(&write.address));
            Some(margin(next_line(time))).filter(|&margin| margin >= 0 || shows)
        };
        write.judged(margin, Hazard::Tears)
    }

    /// The earlier deadline of a write to DISPCNT in VBlank, if it brings something into view.
    fn switch_on(&mut self, write: Write, flipped: u16) -> Option<u32> {
        let enabled = flipped & write.value & LAYERS;
        if write.time() >= ENABLE_BY {
            self.enabled_late |= enabled;
        }
        let released = flipped & FORCED_BLANK != 0;
        if write.value & FORCED_BLANK != 0 {
            None
        } else if write.blank {
            let layers_are_late = self.enabled_late & write.value != 0;
            let deadline = if layers_are_late { ENABLE_BY } else { RELEASE_BY };
            (released && write.time() >= deadline).then_some(deadline)
        } else {
            (enabled != 0).then_some(ENABLE_BY)
        }
    }
}

/// The start of the first line that mGBA draws with a write made at `time`.
fn next_line(time: u32) -> u32 {
    let start = (time + LINE_CYCLES - HBLANK_START) / LINE_CYCLES * LINE_CYCLES;
    if start == FRAME_CYCLES { FRAME_CYCLES + VBLANK_CYCLES } else { start.max(VBLANK_CYCLES) }
}
