//! What the examples share: a picture, and a panic handler.
#![no_std]

use core::fmt::Write;

use gba::prelude::*;

/// Puts upright bars on BG0, with the backdrop between them. Call it while the screen is blank.
pub fn load_bars() {
    BG_PALETTE.index(1).write(Color::from_rgb(31, 28, 16));
    CHARBLOCK0_4BPP.index(0).write([0; 8]);
    CHARBLOCK0_4BPP.index(1).write([0x1111_1111; 8]);
    let map = TEXT_SCREENBLOCKS.get_frame(8).expect("there are 32 blocks");
    for y in 0..32 {
        for x in 0..32 {
            map.index(x, y).write(TextEntry::new().with_tile(u16::from(x % 4 == 0)));
        }
    }
    BG0CNT.write(BackgroundControl::new().with_screenblock(8));
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    if let Ok(mut log) = MgbaBufferedLogger::try_new(MgbaMessageLevel::Fatal) {
        let _ = writeln!(log, "{info}");
    }
    loop {
        VBlankIntrWait();
    }
}
