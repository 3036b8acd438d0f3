//! Twenty claims of 32 lines, which move on every frame, cross, and leave the screen.
#![no_std]
#![no_main]

#[agb::entry]
fn main(gba: agb::Gba) -> ! {
    rasterline_bench::moving::run::<20>(gba, true)
}
