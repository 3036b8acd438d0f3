//! Mode 7 on 160 lines, by DMA.
#![no_std]
#![no_main]

#[agb::entry]
fn main(gba: agb::Gba) -> ! {
    rasterline_bench::mode7::run(gba, rasterline::Backend::Dma)
}
