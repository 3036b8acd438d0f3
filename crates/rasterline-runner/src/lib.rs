//! Screenshot and timing tests for any Game Boy Advance ROM, on mGBA's core. It needs no BIOS file
//! and no display. This is the library behind the program `rasterline`.
//!
//! mGBA paints each line at once, so a write that would tear on a console still gives a perfect
//! picture. The [`Emulator`] therefore times every video write against the beam, and each
//! [`Frame`] reports those that were late, beside the cycles that it took. An [`Audit`] fails on
//! the ones that a player could see, and counts the others.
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

// Each folder imports only from those above it in this list.
mod files;

mod hardware;

mod frame;
mod mgba;

mod picture;
mod program;

mod judge;

mod console;
mod report;

mod script;

pub use console::{Emulator, Options, State};
pub use files::Error;
pub use frame::{
    Activity, Frame, Hazard, Holdup, HoldupKind, Level, LineState, Log, LogSource, Note, Span,
    SpriteOverflow, Write, Writer,
};
pub use hardware::{FRAME_CYCLES, FRAME_LINES, HBLANK_START, Keys, LINE_CYCLES, Screen};
pub use program::{Bios, Rom, Save, Symbol};
pub use report::{Audit, Cycles, Faults, Finding, Goldens, Profile};
pub use script::{Checks, Script};

// These are for the program `rasterline` alone, and are no part of the API.
#[doc(hidden)]
pub use {
    files::{replace_file, write_png},
    script::Playback,
};
