//! The emulated console, which runs a program and reports each frame.

mod emulator;
mod junk;
mod options;
mod recorder;
mod state;

pub use self::{emulator::Emulator, options::Options, state::State};
