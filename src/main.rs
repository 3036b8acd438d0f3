//! The Rasterline cartridge: a scene for each classic raster effect, and a panel to tune it.
#![no_std]
#![no_main]
#![cfg_attr(test, feature(custom_test_frameworks))]
#![cfg_attr(test, reexport_test_harness_main = "test_main")]
#![cfg_attr(test, test_runner(agb::test_runner::test_runner))]

extern crate alloc;

mod audio;
mod cartridge;
mod colours;
mod console;
mod controls;
#[cfg(feature = "music")]
mod music;
mod overlay;
mod panel;
mod scene;
mod scenes;
mod settings;
mod sound;
mod tuner;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    rasterline::agb::clean_up(&mut gba);
    #[cfg(feature = "multiboot")]
    console::boot_image::give_to_the_heap();
    cartridge::run(&mut gba)
}
