//! The twin of `switch`, which keeps its effects and its back end.
#![no_std]
#![no_main]

#[agb::entry]
fn main(gba: agb::Gba) -> ! {
    rasterline_bench::switch::run(gba, false)
}
