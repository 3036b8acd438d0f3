//! Baseline: mode 7 through agb's `HBlankDma`.
#![no_std]
#![no_main]

use agb::dma::HBlankDma;
use rasterline_bench::baseline;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = baseline::plane(&mut gfx);
    let mut next_table = baseline::flights();
    let mut table = [[0; 4]; 160];
    loop {
        next_table(&mut table);
        let mut frame = gfx.frame();
        let id = background.show(&mut frame);
        HBlankDma::new(id.transform_dma(), baseline::as_matrices(&table)).show(&mut frame);
        frame.commit();
    }
}
