//! The emulated tests, a module a subject. `cargo xtask test` builds the ROMs that they run.

mod backdrop;
mod cartridge;
mod engine;
mod examples;
mod field;
mod floor;
mod panel;
#[path = "../../roms/src/scenarios/mod.rs"]
#[allow(dead_code, reason = "only the ROMs overrun")]
mod scenarios;
mod scenery;
mod shooter;
mod timing;
mod twins;
mod wobble;
