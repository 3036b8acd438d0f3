//! Baseline: mode 7 through agb's `add_interrupt_handler`, whose writes are late.
#![no_std]
#![no_main]

use agb::display::tiled::AffineMatrixBackground;
use rasterline_bench::baseline::{self, Rows};

static ROWS: Rows<AffineMatrixBackground> = Rows::empty();

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = baseline::plane(&mut gfx);
    let mut next_table = baseline::flights();
    let _handler = ROWS.stream(baseline::BG2_AFFINE);
    loop {
        let mut frame = gfx.frame();
        background.show(&mut frame);
        let table = next_table();
        frame.commit();
        ROWS.replace(table);
    }
}
