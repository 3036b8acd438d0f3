//! Baseline: the wave through agb's `add_interrupt_handler`.
#![no_std]
#![no_main]

use agb::external::critical_section::CriticalSection;
use agb::interrupt::{Interrupt, add_interrupt_handler};
use rasterline_bench::{
    baseline::{self, Rows},
    wave,
};

#[unsafe(link_section = ".iwram.baseline_rows")]
static ROWS: Rows<u16> = Rows::new(0);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = wave::bars(&mut gfx);
    let mut next_table = baseline::waves();
    let on_hblank = |_: CriticalSection| ROWS.write_next_line(baseline::BG0_SCROLL);
    // SAFETY: the handler does not allocate.
    let _handler = unsafe { add_interrupt_handler(Interrupt::HBlank, on_hblank) };
    loop {
        let mut frame = gfx.frame();
        background.show(&mut frame);
        // SAFETY: this is the main loop.
        unsafe {
            ROWS.write_next_frame(|table| {
                next_table(table);
                frame.commit();
            });
        }
    }
}
