//! A land of 4,096 px a side, streamed through the affine map. Left and Right turn, and A flies at
//! 16 px a frame.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

use agb::display::{Priority, tiled::AffineBackgroundWrapBehaviour};
use agb::fixnum::num;
use agb::input::{Button, ButtonController};
use rasterline::agb::{Raster, StreamedMap};
use rasterline::art::{AffineMap, Aligned, Palette, Tiles};
use rasterline::effects::{Camera, Fog, Plane};
use rasterline::{Angle, maths::sin};

/// How far ahead the ground shows.
const FAR: i32 = 440;

/// A game's map would come from `rasterline-assets`. After the blank tile, each has one colour.
static TILES: Aligned<[u8; 9 * 64]> = Aligned({
    let (mut bytes, mut i) = ([0; 9 * 64], 0);
    while i < bytes.len() {
        bytes[i] = (i / 64) as u8;
        i += 1;
    }
    bytes
});

/// The sky, then two shades each of sea, sand, grass and forest.
static PALETTE: Palette = Palette::new(&[
    (0, 0x7F34),
    (1, 0x6DC4),
    (2, 0x7205),
    (3, 0x433C),
    (4, 0x4B7D),
    (5, 0x22AA),
    (6, 0x26EC),
    (7, 0x19C5),
    (8, 0x1E06),
]);

static BLOCKS: [[u8; 4]; 4] = [[1, 2, 2, 1], [3, 4, 4, 3], [5, 6, 6, 5], [7, 8, 8, 7]];

/// Islands, from a height that is the sum of a wave across and a wave down.
fn land() -> AffineMap {
    let wave = |at: i32, turns: i32| sin(Angle::from_raw(256 * at * turns)).to_raw();
    let heights: [i32; 256] = core::array::from_fn(|at| wave(at as i32, 3) + wave(at as i32, 11));
    let mut cells = Vec::with_capacity(256 * 256);
    for down in heights {
        cells.extend(
            heights.iter().map(|across| ((across + down + 0x4000) >> 13).clamp(0, 3) as u16),
        );
    }
    AffineMap::new(Tiles::in_256_colours(&TILES), PALETTE, &BLOCKS, 256, cells.leak())
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let (mut gfx, map) = (gba.graphics.get(), land());
    map.palette().load(&mut gfx);
    let mut ground = StreamedMap::new(&map, Priority::P3, AffineBackgroundWrapBehaviour::Wrap);
    let (mut raster, mut input) = (Raster::new(), ButtonController::new());
    let (mut camera, fog) = (Camera::new(), Fog::new(200, FAR));
    camera.set_pitch(num!(0.03));
    loop {
        input.update();
        let speed = if input.is_pressed(Button::A) { num!(16) } else { num!(3) };
        camera.turn(Angle::from_raw(300 * input.x_tri() as i32)).travel(speed);
        ground.follow(&camera, FAR);

        let mut frame = raster.frame(&mut gfx);
        let layer = ground.show(&mut frame);
        Plane::new(&camera).show(&mut frame, layer);
        fog.show(&mut frame, layer, &camera);
        frame.commit().expect("the effects fit");
    }
}
