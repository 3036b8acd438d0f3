//! Worlds of square cells that are larger than a hardware map: scrolling over one, and walking on it.
//!
//! Nothing here touches the hardware or claims a line, so it works with any runtime.

mod grid;
mod streamer;
mod walker;

pub use grid::{CellSize, Grid};
pub use streamer::Streamer;
pub use walker::{Direction, Stride, Walker};
