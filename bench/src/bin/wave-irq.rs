//! A moving sine wave on one scroll register, by the interrupt.
#![no_std]
#![no_main]

#[agb::entry]
fn main(gba: agb::Gba) -> ! {
    rasterline_bench::wave::run(gba, rasterline::Backend::Interrupt)
}
