//! What is plugged into the console, read from files and checked.

mod bios;
mod rom;
mod statics;
mod symbols;

pub use self::{bios::Bios, rom::Rom, statics::Statics, symbols::Symbol};
