//! What is plugged into the console, read from files and checked.

mod bios;
mod rom;
mod save;
mod statics;
mod symbols;

pub use self::{bios::Bios, rom::Rom, save::Save, statics::Statics, symbols::Symbol};
