//! The work of the benchmarks whose lines move, and of their still twins.

use core::ops::Range;

use agb::display::Rgb15;
use rasterline::{Colour, Target, agb::Raster, effects::Wave};

use crate::wave::bars;

/// Each claim's lines.
const LINES: i32 = 32;
/// A claim goes from above the screen to below it, and back.
const TRAVEL: i32 = 160 + LINES + 8;

/// A band of lines that goes up and down the screen, and past both ends.
struct Band {
    top: i32,
    speed: i32,
}

impl Band {
    fn advance(&mut self) -> Range<i32> {
        self.top += self.speed;
        if !(0..TRAVEL).contains(&(self.top + LINES + 4)) {
            self.speed = -self.speed;
        }
        self.top..self.top + LINES
    }
}

/// Runs a wave, a held scroll and a held backdrop, and holds so many more palette entries. All
/// start on the screen, on lines of their own, and if `moves` each then goes at its own speed.
pub fn run<const CLAIMS: usize>(mut gba: agb::Gba, moves: bool) -> ! {
    let mut gfx = gba.graphics.get();
    let background = bars(&mut gfx);
    gfx.set_background_palette_colour_256(0, Rgb15(0x2800));
    let mut raster = Raster::new();
    let mut wave = Wave::new(12, 64);
    let mut bands: [Band; CLAIMS] = core::array::from_fn(|index| {
        let (index, way) = (index as i32, if index % 2 == 0 { 1 } else { -1 });
        let speed = core::hint::black_box(i32::from(moves)) * way * (1 + index % 3);
        Band { top: 4 + index * 45 % 123, speed }
    });
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        let [waving, shifted, coloured @ ..] = &mut bands[..] else { unreachable!() };
        wave.on(waving.advance()).show(&mut frame, layer.scroll_x());
        layer.scroll_y().hold(&mut frame, shifted.advance(), 4);
        for (band, entry) in coloured.iter_mut().zip(0..) {
            Target::background_colour(entry).hold(
                &mut frame,
                band.advance(),
                Colour::hex(0xF8_60_00),
            );
        }
        frame.commit().expect("the effects fit");
        wave.advance(1);
    }
}
