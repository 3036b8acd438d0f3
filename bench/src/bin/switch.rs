//! The sunset's 23 claims, with effects that come and go, and changes of back end.
#![no_std]
#![no_main]

#[agb::entry]
fn main(gba: agb::Gba) -> ! {
    rasterline_bench::switch::run(gba, true)
}
