//! A mode 3 bitmap on the `gba` crate. It is BG2, an affine layer, so its origin ripples it by line.
//! A band of green swap slides down it.
#![no_std]
#![no_main]

use gba::prelude::*;
use rasterline::{Affine, Target, effects::Wave, fixnum::vec2, gba::Raster};
use rasterline_gba_examples as _;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    for (y, row) in (0..160).filter_map(|y| Some((y as u16, VIDEO3_VRAM.get_row(y)?))) {
        for (x, pixel) in (0..).zip(row.iter()) {
            pixel.write(Color::from_rgb(x >> 3, (x ^ y) & 31, y >> 3));
        }
    }
    let mut raster = Raster::new();
    let (mut wave, mut band) = (Wave::new(5, 40), 0);
    loop {
        let mut frame = raster.frame();
        let bitmap = frame.affine_background(2, Affine::IDENTITY);
        // Below line 100 it mirrors what is above, as water would.
        bitmap.origin().drive(&mut frame, 100..160, |line| {
            vec2(wave.offset_at(line).into(), (199 - line).into())
        });
        Target::green_swap().hold(&mut frame, band - 16..band, true);
        frame.commit().expect("the effects fit");
        DISPCNT.write(DisplayControl::new().with_video_mode(VideoMode::_3).with_show_bg2(true));
        wave.advance(raster.elapsed());
        band = (band + 1) % 176;
    }
}
