//! A camera that darts about a streamed map at 16 px a frame, and turns by up to 55° a frame.
//! With B held at power-on it sees less far and turns by any angle. With A the map does not wrap.
#![no_std]
#![no_main]

use agb::display::tiled::AffineBackgroundWrapBehaviour::{NoWrap, Wrap};
use agb::display::{Priority, Rgb15};
use agb::fixnum::{Num, Vector2D, num, vec2};
use agb::input::{Button, ButtonController};
use fastrand::Rng;
use rasterline::agb::{Raster, StreamedMap};
use rasterline::art::{AffineMap, Aligned, Palette, Tiles};
use rasterline::effects::{Camera, Fog, Plane};
use rasterline_test_roms::scenarios::course::{SIZE, block, colour};

/// An array whose entries come by a rule.
macro_rules! by_rule {
    ($zero:expr; $len:expr, |$index:ident| $entry:expr) => {{
        let (mut entries, mut $index) = ([$zero; $len], 0);
        while $index < $len {
            entries[$index] = $entry;
            $index += 1;
        }
        entries
    }};
}

static TILES: Aligned<[u8; 253 * 64]> = Aligned(by_rule!(0; 253 * 64, |i| (i / 64) as u8));
static BLOCKS: [u8; 252] = by_rule!(0; 252, |i| i as u8 + 1);
static CELLS: [u16; SIZE[0] * SIZE[1]] =
    by_rule!(0; SIZE[0] * SIZE[1], |i| block(i % SIZE[0], i / SIZE[0]) as u16);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let (mut gfx, input) = (gba.graphics.get(), ButtonController::new());
    (0..256).for_each(|tile| gfx.set_background_palette_colour_256(tile, Rgb15(colour(tile))));
    let tiles = Tiles::in_256_colours(&TILES);
    let map = AffineMap::new(tiles, Palette::new(&[]), BLOCKS.as_chunks().0, SIZE[0], &CELLS);
    let wrap = if input.is_pressed(Button::A) { NoWrap } else { Wrap };
    let (far, sharpest) = if input.is_pressed(Button::B) { (396, 0x8000) } else { (440, 10_012) };

    let (mut ground, mut raster) = (StreamedMap::new(&map, Priority::P3, wrap), Raster::new());
    // So thin a fog shows the ground almost to `far`, and so high a camera has lines near there.
    let (mut camera, fog) = (Camera::new(), Fog::new(far * 7 / 8, far));
    camera.set_height(num!(150));
    let (mut random, mut step) = (Rng::with_seed(1), vec2(0, 0));
    for count in 0.. {
        let at = camera.position().floor();
        if count % 48 == 0 {
            let mut way =
                |at: i32| if at < -200 || (at < 1500 && random.bool()) { 16 } else { -16 };
            step = vec2(way(at.x), way(at.y));
        }
        let turn = [sharpest, -sharpest, random.i32(-sharpest..sharpest)][random.usize(..3)];
        let step: Vector2D<Num<i32, 8>> = step.change_base();
        camera.set_position(camera.position() + step).turn(Num::from_raw(turn));
        ground.follow(&camera, far);

        let mut frame = raster.frame(&mut gfx);
        let layer = ground.show(&mut frame);
        Plane::new(&camera).show(&mut frame, layer);
        fog.show(&mut frame, layer, &camera);
        frame.commit().expect("the effects fit");
    }
    unreachable!()
}
