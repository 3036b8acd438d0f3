//! Screenshot and timing tests for any Game Boy Advance ROM, on mGBA's core. It needs no BIOS file
//! and no display. This is the library behind the program `rasterline`.
//!
//! mGBA paints each line at once, so a write that would tear on a console still gives a perfect
//! picture. The [`Emulator`] therefore times every video write against the beam, and each
//! [`Frame`] reports those that were late, beside the cycles that it took.
//!
//! ```
//! use rasterline_runner::{Audit, Emulator, Keys, Options, Rom};
//!
//! # let words: [u32; 8] = [0xE3A0_0301, 0xE3A0_1405, 0xE3A0_201F, 0xE1C1_20B0, 0xE1C0_00B0,
//! #     0xEAFF_FFFE, 0, 0];
//! # let mut image = vec![0; 192];
//! # image[..4].copy_from_slice(&0xEA00_002E_u32.to_le_bytes());
//! # image.extend(words.iter().flat_map(|word| word.to_le_bytes()));
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("red.gba");
//! # std::fs::write(&path, image).unwrap();
//! let rom = Rom::open(path)?; // a program that makes the screen red
//! let mut gba = Emulator::new(&rom, Options::new().junk(false));
//! let mut audit = Audit::new(&rom);
//! gba.hold(Keys::RIGHT | Keys::A);
//! for _ in 0..60 {
//!     audit.add(&gba.run_frame());
//! }
//! assert!(audit.passed(), "{audit}");
//! assert_eq!(gba.screen().pixel(120, 80), 0x001F);
//! # Ok::<(), rasterline_runner::Error>(())
//! ```

#![deny(missing_docs, unsafe_code)]

mod activity;
mod audit;
mod bios;
mod deadline;
mod emulator;
mod error;
mod faults;
mod file;
mod frame;
mod golden;
mod junk;
mod keys;
mod mgba;
mod profile;
mod recorder;
mod rom;
mod screen;
mod script;
mod sprites;
mod stack;
mod symbols;
mod write;

pub use activity::{Activity, Span};
pub use audit::Audit;
pub use bios::Bios;
pub use emulator::{Emulator, Options, State};
pub use error::Error;
pub use faults::{Faults, Finding};
pub use frame::{Frame, Level, LineState, Log, LogSource};
pub use golden::Goldens;
pub use keys::Keys;
pub use profile::{Cycles, Profile};
pub use rom::Rom;
pub use screen::Screen;
pub use script::{Checks, Script};
pub use sprites::SpriteOverflow;
pub use symbols::Symbol;
pub use write::{Hazard, Write, Writer};

// For the program alone: no part of the API.
#[doc(hidden)]
pub use {
    file::{replace_file, write_png},
    script::Playback,
};

/// Cycles in one line.
pub const LINE_CYCLES: u32 = 1232;
/// Lines in one frame, of which [`Screen::HEIGHT`] are drawn.
pub const FRAME_LINES: u32 = 228;
/// Cycles in one frame.
pub const FRAME_CYCLES: u32 = LINE_CYCLES * FRAME_LINES;
/// The cycle of a line on which its HBlank begins.
pub const HBLANK_START: u32 = 1007;

const VISIBLE_LINES: u32 = Screen::HEIGHT as u32;
/// Cycles from the start of a frame, which is the start of VBlank, to line 0.
const VBLANK_CYCLES: u32 = (FRAME_LINES - VISIBLE_LINES) * LINE_CYCLES;

/// The line, and the cycle within it, that lie `time` cycles into a frame.
fn beam(time: u32) -> (u8, u16) {
    (((time / LINE_CYCLES + VISIBLE_LINES) % FRAME_LINES) as u8, (time % LINE_CYCLES) as u16)
}
