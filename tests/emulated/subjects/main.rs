//! The emulated tests, a module a subject. `cargo xtask test` builds the ROMs that they run.

mod art;
mod backdrop;
mod c;
mod cartridge;
mod check;
mod constants;
mod curtain;
mod editions;
mod engine;
mod examples;
mod existing;
mod field;
mod flash;
mod floor;
mod gallery;
mod game;
mod ground;
mod habits;
mod history;
mod manual;
mod maps;
mod memory;
mod mode_split;
mod outside;
mod panel;
mod plane;
mod racing;
mod road;
#[path = "../../roms/src/scenarios/mod.rs"]
#[allow(dead_code, reason = "only the ROMs overrun")]
mod scenarios;
mod scenery;
mod shooter;
mod sprites;
mod stored;
mod sunset;
mod swarm;
mod timing;
mod transitions;
mod twins;
mod water;
mod wobble;
