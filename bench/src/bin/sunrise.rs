//! A dithered gradient on 160 lines, whose three stops change colour, and whose middle stop moves.
#![no_std]
#![no_main]

use rasterline::prelude::*;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let mut raster = Raster::new();
    for time in (0..128).chain((0..128).rev()).cycle() {
        let light = time / 4;
        let sky = Gradient::dithered(&[
            (0, Colour::rgb(light / 4, light / 2, light)),
            (144 - time, Colour::rgb(light, light / 2, 16)),
            (159, Colour::rgb(31, light, light / 2)),
        ]);

        let mut frame = raster.frame(&mut gfx);
        sky.show(&mut frame, Target::backdrop());
        frame.commit().expect("a gradient fits");
    }
    unreachable!("the days go round for ever")
}
