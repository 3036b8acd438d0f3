//! Four balls: one wobbles, one stretches, one has a band of another's palette, and one is pinched.
#![no_std]
#![no_main]

#[path = "common/ball.rs"]
mod ball;

use agb::display::object::Size;
use rasterline::{Look, Matrix, agb::Raster, effects::Wave};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let objects = [[31, 6, 10], [8, 14, 31]].map(|colour| ball::load(Size::S64x64, colour));
    let [red, blue] = objects.each_ref().map(Look::from);
    let mut raster = Raster::new();
    let mut wave = Wave::new(5, 40);
    loop {
        let mut frame = raster.frame(&mut gfx);
        let ball = frame.sprite(red, (36, 10));
        ball.x().drive(&mut frame, ball.lines(), |line| wave.offset_at(line));

        let ball = frame.sprite(blue, (140, 10));
        ball.y().drive(&mut frame, 4..80, |line| wave.offset_at(line));

        let ball = frame.sprite(blue, (36, 86));
        let to_red = red.palette() - blue.palette();
        let band = |line| if wave.offset_at(line) > 2 { to_red } else { 0 };
        ball.palette().drive(&mut frame, ball.lines(), band);

        let matrix = frame.sprite_matrix(Matrix::IDENTITY);
        let ball = frame.sprite(red.affine(matrix.index(), false), (140, 86));
        matrix.a().drive(&mut frame, ball.lines(), |line| 50 + 10 * wave.offset_at(line));

        frame.commit().expect("the effects fit");
        wave.advance(raster.elapsed());
    }
}
