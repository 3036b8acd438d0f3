//! The Rasterline cartridge: a scene for each classic raster effect, and a panel to tune it.
#![no_std]
#![no_main]
#![cfg_attr(test, feature(custom_test_frameworks))]
#![cfg_attr(test, reexport_test_harness_main = "test_main")]
#![cfg_attr(test, test_runner(agb::test_runner::test_runner))]

extern crate alloc;

#[allow(dead_code, reason = "the panel is not here yet")]
mod audio;
mod cartridge;
#[allow(dead_code, reason = "the panel is not here yet")]
mod console;
#[allow(dead_code, reason = "the panel is not here yet")]
mod controls;
#[cfg(feature = "music")]
#[allow(dead_code, reason = "the panel is not here yet")]
mod music;
#[allow(dead_code, reason = "the panel is not here yet")]
mod overlay;
mod scene;
mod scenes;
mod sound;
#[allow(dead_code, reason = "the panel is not here yet")]
mod tuner;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    console::reset();
    cartridge::run(&mut gba)
}
