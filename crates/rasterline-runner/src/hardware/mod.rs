//! Facts about the console, which every other folder builds on.

mod beam;
mod keys;
mod memory;
pub mod oam;
mod screen;

pub use self::{beam::*, keys::Keys, memory::*, screen::Screen};
