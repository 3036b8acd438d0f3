//! Baseline: the wave through agb's `add_interrupt_handler`, whose writes are late.
#![no_std]
#![no_main]

use rasterline_bench::{
    baseline::{self, Rows},
    wave,
};

static ROWS: Rows<u16> = Rows::empty();

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = wave::bars(&mut gfx);
    let mut next_table = baseline::waves();
    let _handler = ROWS.stream(baseline::BG0_SCROLL);
    loop {
        let mut frame = gfx.frame();
        background.show(&mut frame);
        let table = next_table();
        frame.commit();
        ROWS.replace(table);
    }
}
