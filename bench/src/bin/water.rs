//! A moving water line, with no sound.
#![no_std]
#![no_main]

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    rasterline_bench::water::run(gba.graphics.get(), || ())
}
