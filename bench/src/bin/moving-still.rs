//! The twin of `moving`, whose lines stay where they are.
#![no_std]
#![no_main]

#[agb::entry]
fn main(gba: agb::Gba) -> ! {
    rasterline_bench::moving::run::<3>(gba, false)
}
