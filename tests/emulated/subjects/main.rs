//! The emulated tests, a module a subject. `cargo xtask test` builds the ROMs that they run.

mod examples;
