//! A five-sided window turns and swells over a darkened picture.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use agb::{display::WinIn, fixnum::num};
use rasterline::{
    Angle, Window,
    agb::Raster,
    effects::Polygon,
    maths::{cos, sin},
};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let background = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let mut angle: Angle = num!(0);
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        // Blending acts only outside the window.
        frame.blend().darken(num!(0.75)).enable_background(layer).enable_backdrop();
        frame.windows().win_in(WinIn::Win0).enable_background(layer);
        frame.windows().win_out().enable_background(layer).enable_blending();

        let radius = 70 + (sin(angle * 2) * 30).round();
        let corners = [0, 1, 2, 3, 4].map(|corner| {
            let toward = angle + Angle::new(1) / 5 * corner;
            (120 + (cos(toward) * radius).round(), 80 + (sin(toward) * radius).round())
        });
        Polygon::new(corners).show(&mut frame, Window::W0);
        frame.commit().expect("the effects fit");
        angle = Angle::from_raw((angle + Angle::new(1) / 240).frac());
    }
}
