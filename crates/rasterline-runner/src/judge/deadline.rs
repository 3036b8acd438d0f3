//! By when each write must land.

use super::sprites::FIRST_SCAN;
use crate::{
    frame::{Hazard, Write},
    hardware::{
        DISPCNT, FORCED_BLANK, FRAME_CYCLES, HBLANK_START, LAYERS_ON, LINE_CYCLES, OAM, PALETTE,
        VBLANK_CYCLES, VISIBLE_LINES, origin_at,
    },
};

/// A layer must be on by the start of line 226 to show on line 0.
const ENABLE_BY: u32 = VBLANK_CYCLES - 2 * LINE_CYCLES;
/// Forced blank must end by the start of line 227.
const RELEASE_BY: u32 = VBLANK_CYCLES - LINE_CYCLES;

/// Judges one frame's writes to the registers and the palette, and those to OAM in VBlank.
#[derive(Clone, Default)]
pub struct Deadlines {
    /// The layers that were switched on after their deadline, under forced blank or not.
    enabled_late: u16,
}

impl Deadlines {
    /// Works out the margin of a write, which changed the bits in `flipped`.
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
            // Once the scan of OAM has begun, `sprites` judges the write.
            (time < FIRST_SCAN).then(|| margin(FIRST_SCAN))
        } else {
            Some(margin(next_line(time)))
                .filter(|&margin| margin >= 0 || has_effect(write, flipped))
        };
        write.judged(margin, Hazard::Tears)
    }

    /// The earlier deadline of a write to DISPCNT in VBlank, if it brings something into view.
    fn switch_on(&mut self, write: Write, flipped: u16) -> Option<u32> {
        let enabled = flipped & write.value & LAYERS_ON;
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

/// Judges a write that video capture made in mGBA's HBlank. A console makes it as far into the line.
pub fn captured(write: Write, flipped: u16) -> Write {
    let is_in_picture = u32::from(write.line) < VISIBLE_LINES && !write.blank;
    match u32::from(write.cycle).checked_sub(HBLANK_START) {
        Some(cycle)
            if is_in_picture && !OAM.contains(&write.address) && has_effect(write, flipped) =>
        {
            write.judged(Some(-1 - cycle as i32), Hazard::Captured)
        }
        _ => write,
    }
}

/// Whether a write changes anything. Any write to BGxX or BGxY restarts the layer's origin.
fn has_effect(write: Write, flipped: u16) -> bool {
    // A colour has 15 bits.
    let bits = if PALETTE.contains(&write.address) { 0x7FFF } else { 0xFFFF };
    flipped & bits != 0 || origin_at(write.address).is_some()
}

/// The start of the first line that mGBA draws with a write made at `time`.
fn next_line(time: u32) -> u32 {
    let start = (time + LINE_CYCLES - HBLANK_START) / LINE_CYCLES * LINE_CYCLES;
    if start == FRAME_CYCLES { FRAME_CYCLES + VBLANK_CYCLES } else { start.max(VBLANK_CYCLES) }
}
