//! Seeded work that a ROM does on the target, and that `tests/emulated` repeats on the host.

pub mod constants;
pub mod course;
pub mod game;
pub mod habits;
pub mod shuffle;
pub mod sprites;
pub mod twins;
pub mod veils;
