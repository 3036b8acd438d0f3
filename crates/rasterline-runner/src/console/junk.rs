//! The state in which a flash cart's menu leaves the console.

use std::ops::Range;

use crate::{
    hardware::{DISPCNT, EWRAM, IWRAM, OAM, PALETTE, VRAM},
    mgba::Core,
};

/// BG0CNT to MOSAIC, and the three blend registers. The halfword between them is unused.
const REGISTERS: [Range<u32>; 2] = [0x0400_0008..0x0400_004E, 0x0400_0050..0x0400_0056];

/// Fills all memory and the video registers with noise, the same on every run.
pub fn scatter(core: &mut Core) {
    let mut noise = 0x2545_F491_u32;
    for memory in [EWRAM, IWRAM, PALETTE, VRAM, OAM].into_iter().chain(REGISTERS) {
        for address in memory.step_by(2) {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            core.write(address, (noise >> 16) as u16);
        }
    }
    // Mode 1, with every layer and window on.
    core.write(DISPCNT, 0xFF01);
    // DISPSTAT: all three interrupts requested, the last on line 77.
    core.write(DISPCNT + 4, 0x4D38);
}
