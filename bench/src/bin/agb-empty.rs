//! Baseline: what agb's own frame costs when it shows nothing.
#![no_std]
#![no_main]

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    loop {
        gfx.frame().commit();
    }
}
