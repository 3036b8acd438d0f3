//! Baseline: the wave through agb's `HBlankDma`.
#![no_std]
#![no_main]

use agb::dma::HBlankDma;
use rasterline_bench::{baseline, wave};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = wave::bars(&mut gfx);
    let mut next_table = baseline::waves();
    let mut table = [0; 160];
    loop {
        next_table(&mut table);
        let mut frame = gfx.frame();
        let id = background.show(&mut frame);
        HBlankDma::new(id.x_scroll_dma(), &table).show(&mut frame);
        frame.commit();
    }
}
