//! A dusk sky from one palette entry, in a table built at compile time.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use rasterline::{Colour, Target, agb::Raster, effects::Gradient};

static DUSK: Gradient = Gradient::dithered(&[
    (0, Colour::hex(0x28_28_80)),
    (36, Colour::hex(0xA0_50_A0)),
    (62, Colour::hex(0xF8_90_60)),
    (90, Colour::hex(0xF8_E8_88)),
]);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let mut background = valley::load(&mut gfx);
    let mut raster = Raster::new();

    loop {
        let mut frame = raster.frame(&mut gfx);
        frame.background(&background);
        DUSK.show(&mut frame, Target::backdrop());
        frame.commit().expect("the effects fit");
        background.set_scroll_pos(background.scroll_pos() + (1, 0).into());
    }
}
