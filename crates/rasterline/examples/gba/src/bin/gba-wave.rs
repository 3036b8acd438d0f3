//! A wave and a gradient on the `gba` crate, whose own interrupt handler sets the pace.
#![no_std]
#![no_main]

use gba::prelude::*;
use rasterline::{
    Colour, Target,
    effects::{Gradient, Wave},
    gba::Raster,
};

static SKY: Gradient = Gradient::new(&[(0, Colour::rgb(2, 4, 16)), (159, Colour::rgb(28, 12, 10))]);
static VBLANKS: GbaCell<u16> = GbaCell::new(0);

extern "C" fn on_interrupt(flags: IrqBits) {
    if flags.vblank() {
        VBLANKS.write(VBLANKS.read().wrapping_add(1));
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    rasterline_gba_examples::load_bars();
    RUST_IRQ_HANDLER.write(Some(on_interrupt));
    let mut raster = Raster::new();
    let mut wave = Wave::new(8, 64);
    loop {
        let mut frame = raster.frame();
        let layer = frame.background(0, (i32::from(VBLANKS.read()), 0));
        wave.show(&mut frame, layer.scroll_x());
        SKY.show(&mut frame, Target::backdrop());
        frame.commit().expect("the effects fit");
        // It is now VBlank, the time for the game's own registers.
        DISPCNT.write(DisplayControl::new().with_show_bg0(true));
        wave.advance(raster.elapsed());
    }
}
