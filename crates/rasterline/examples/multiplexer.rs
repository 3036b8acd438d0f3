//! Four hundred balls turn in a spiral, in 112 entries of OAM.
#![no_std]
#![no_main]

#[path = "common/ball.rs"]
mod ball;

use agb::display::object::Size;
use rasterline::{Angle, Look, Multiplexer, agb::Raster, maths::sin};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let colours = [[31, 6, 10], [31, 22, 2], [4, 28, 14], [8, 14, 31]];
    let objects = colours.map(|colour| ball::load(Size::S8x8, colour));
    let sines: &[_; 256] =
        &core::array::from_fn(|step| sin(Angle::from_raw(256 * step as i32)).to_raw());
    let mut raster = Raster::new();

    let looks = objects.each_ref().map(Look::from);
    let mut balls = Multiplexer::<400>::new(&looks);
    for time in 0.. {
        let mut frame = raster.frame(&mut gfx);
        balls.add_all((0..400).map(move |ball| {
            let (turn, radius) = (ball * 65 + time, 16 + ball as i32 / 4);
            let [x, y] = [turn + 64, turn].map(|turn| (radius * sines[turn % 256]) >> 14);
            (116 + x, 76 + y, ball % 4)
        }));
        let left_out = balls.show(&mut frame);
        frame.commit().expect("the effects fit");
        assert_eq!(left_out, 0);
    }
    unreachable!()
}
