//! The emulated tests, a module a subject. `cargo xtask test` builds the ROMs that they run.

mod backdrop;
mod examples;
mod field;
mod floor;
mod scenery;
mod shooter;
mod wobble;
