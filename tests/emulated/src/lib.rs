//! The harness of the tests in `subjects/`: it finds the ROMs that `cargo xtask test` built, and
//! runs them in a [`Console`] that audits every frame.

mod allocators;
mod console;
mod quick;
pub mod roms;

pub use allocators::{Allocators, Blocks};
pub use console::{CHANGE_FRAMES, Console, Saved};

/// The cartridge's scenes, in the order in which R visits them, and how many variants each has.
pub const PLACES: [(&str, usize); 13] = [
    ("floor", 2),
    ("plane", 4),
    ("wobble", 6),
    ("ground", 1),
    ("flash", 3),
    ("field", 2),
    ("shooter", 4),
    ("sunset", 1),
    ("water", 2),
    ("swarm", 3),
    ("road", 1),
    ("curtain", 1),
    ("gallery", 4),
];

/// Their names.
pub const SCENES: [&str; PLACES.len()] = {
    let (mut names, mut index) = ([""; _], 0);
    while index < names.len() {
        names[index] = PLACES[index].0;
        index += 1;
    }
    names
};
