//! The timing of the picture. A frame's time counts from the start of VBlank.

use super::Screen;

/// Cycles in one line.
pub const LINE_CYCLES: u32 = 1232;
/// Lines in one frame, of which [`Screen::HEIGHT`] are drawn.
pub const FRAME_LINES: u32 = 228;
/// Cycles in one frame.
pub const FRAME_CYCLES: u32 = LINE_CYCLES * FRAME_LINES;
/// The cycle of a line on which its HBlank begins.
pub const HBLANK_START: u32 = 1007;

pub const VISIBLE_LINES: u32 = Screen::HEIGHT as u32;
/// Cycles from the start of a frame, which is the start of VBlank, to line 0.
pub const VBLANK_CYCLES: u32 = (FRAME_LINES - VISIBLE_LINES) * LINE_CYCLES;

/// The line, and the cycle within it, that lie `time` cycles into a frame.
pub fn beam(time: u32) -> (u8, u16) {
    (((time / LINE_CYCLES + VISIBLE_LINES) % FRAME_LINES) as u8, (time % LINE_CYCLES) as u16)
}
