//! The runner's tests. They assemble their own tiny ROMs, so they need no GBA toolchain.

mod asm;
mod cartridge;
mod causes;
mod commands;
mod console;
mod crashes;
mod files;
mod harness;
mod load;
mod memory;
mod outputs;
mod screens;
mod scripts;
mod sight;
mod sprites;
mod stack;
mod states;
mod stored;
mod timing;
mod verdicts;
mod workspace;
