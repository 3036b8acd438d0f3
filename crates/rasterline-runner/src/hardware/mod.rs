//! Facts about the console, which every other folder builds on.

mod beam;
mod display;
mod keys;
mod memory;
pub mod oam;
mod screen;

pub use self::{beam::*, display::*, keys::Keys, memory::*, screen::Screen};
