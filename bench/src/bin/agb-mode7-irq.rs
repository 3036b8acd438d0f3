//! Baseline: mode 7 through agb's `add_interrupt_handler`.
#![no_std]
#![no_main]

use agb::external::critical_section::CriticalSection;
use agb::interrupt::{Interrupt, add_interrupt_handler};
use rasterline_bench::baseline::{self, Rows};

#[unsafe(link_section = ".iwram.baseline_rows")]
static ROWS: Rows<[u32; 4]> = Rows::new([0; 4]);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = baseline::plane(&mut gfx);
    let mut next_table = baseline::flights();
    let on_hblank = |_: CriticalSection| ROWS.write_next_line(baseline::BG2_AFFINE);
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
