//! The harness of the tests in `subjects/`: it finds the ROMs that `cargo xtask test` built, and
//! runs them in a [`Console`] that audits every frame.

mod console;
pub mod roms;

pub use console::{CHANGE_FRAMES, Console};

/// The cartridge's scenes, in the order in which R visits them.
pub const SCENES: [&str; 8] =
    ["floor", "plane", "wobble", "ground", "flash", "field", "shooter", "sunset"];
