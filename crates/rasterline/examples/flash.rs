//! Flashes that add to each other and to the sky behind them. A starts one in the middle.
#![no_std]
#![no_main]

use agb::display::Priority;
use agb::input::{Button, ButtonController};
use rasterline::agb::{Raster, StripLayer};
use rasterline::effects::{Easing, FlashRing, Glow, Gradient, Strip};
use rasterline::{Colour, Target};

/// The top half of a disc that is brightest in the middle.
static GLOW: Glow = {
    let (mut shape, mut pixel) = ([[0; 32]; 16], 0);
    while pixel < 32 * 16 {
        let (x, y) = (2 * (pixel % 32) - 31, 2 * (pixel / 32) - 31);
        let light: i32 = 255 - (x * x + y * y) / 4;
        shape[pixel as usize / 32][pixel as usize % 32] = if light > 0 { light as u8 } else { 0 };
        pixel += 1;
    }
    Glow::new(&shape, Easing::Cosine)
};
static SKY: Gradient = Gradient::new(&[(0, Colour::rgb(1, 1, 6)), (159, Colour::rgb(14, 4, 14))]);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    for (entry, colour) in Strip::palette(Colour::rgb(31, 24, 16)).into_iter().enumerate() {
        gfx.set_background_palette_colour_256(entry, colour.into());
    }
    let mut layer = StripLayer::new(Priority::P0, (40, 80), 160);
    let mut lanes = [FlashRing::new(); 7];
    let (mut raster, mut input) = (Raster::new(), ButtonController::new());
    for count in (0..lanes.len() * 4).cycle() {
        input.update();
        lanes.iter_mut().for_each(|lane| lane.advance(raster.elapsed()));
        if count % 4 == 0 {
            lanes[count / 4].hit();
        }
        if input.is_just_pressed(Button::A) {
            lanes[3].hit();
        }

        let mut strip = Strip::new();
        for (lane, centre) in lanes.iter().zip((20..).step_by(20)) {
            strip.add(centre, lane, &GLOW);
        }
        let mut frame = raster.frame(&mut gfx);
        layer.show(&mut frame, &strip);
        SKY.show(&mut frame, Target::backdrop());
        frame.commit().expect("the effects fit");
    }
    unreachable!("the count goes round for ever")
}
