//! Random cases for each table loop that has assembly. On the host, its Rust twin runs instead.

use fastrand::Rng;
use rasterline::effects::{Camera, Easing, FlashRing, Glow, Plane, Strip, Wave};
use rasterline::fixnum::{Num, vec2};
use rasterline::{Affine, AffineLayer, Layer, LineTable};

pub const CASES: u64 = 300;

/// Fills a table with a case, and gives a hash of every bit of it.
pub type Case = fn(&mut Rng, &mut LineTable) -> u32;

pub const LOOPS: [(&str, Case); 3] = [("wave", wave), ("plane", plane), ("strip", strip)];

fn hash(values: impl Iterator<Item = i32>) -> u32 {
    values.fold(1, |hash, value| (hash ^ value as u32).wrapping_mul(0x0100_0193).rotate_left(5))
}

fn lines(random: &mut Rng) -> core::ops::Range<i32> {
    let start = random.i32(-40..160);
    start..start + random.i32(0..240)
}

fn wave(random: &mut Rng, table: &mut LineTable) -> u32 {
    let scroll = Layer::new(1, (random.i32(..), 0)).scroll_x();
    let mut wave = Wave::new(Num::from_raw(random.i32(-0x1_0000..0x1_0000)), 1).on(lines(random));
    (wave.phase, wave.step) = (Num::from_raw(random.i32(..)), Num::from_raw(random.i32(..)));
    wave.show(table, scroll);
    hash((0..160).map(|line| scroll.value(table, line).unwrap_or(i32::MIN)))
}

fn plane(random: &mut Rng, table: &mut LineTable) -> u32 {
    let layer = AffineLayer::new(2, Affine::IDENTITY);
    let mut camera = Camera::new();
    camera
        .set_position(vec2(Num::from_raw(random.i32(..)), Num::from_raw(random.i32(..))))
        .set_yaw(Num::from_raw(random.i32(..)))
        .set_height(Num::from_raw(random.i32(0..0x1_0100)))
        .set_field_of_view(Num::from_raw(random.i32(0x1000..0x6000)))
        .set_pitch(Num::from_raw(random.i32(-0x1000..0x2100)));
    Plane::new(&camera).within(lines(random)).show(table, layer);
    let rows = (0..160).filter_map(|line| layer.affine().value(table, line));
    hash(rows.flat_map(|Affine { matrix, origin }| {
        let [a, b, c, d] = [matrix.a, matrix.b, matrix.c, matrix.d].map(|n| n.to_raw().into());
        [a, b, c, d, origin.x.to_raw(), origin.y.to_raw()]
    }))
}

fn strip(random: &mut Rng, _: &mut LineTable) -> u32 {
    static SPECKLES: Glow = {
        let (mut shape, mut pixel) = ([[0; 32]; 16], 0);
        while pixel < 512 {
            shape[pixel / 32][pixel % 32] = (pixel * 97 % 128 + 128) as u8;
            pixel += 1;
        }
        Glow::new(&shape, Easing::Linear)
    };
    let mut strip = Strip::new();
    for _ in 0..random.u32(1..12) {
        let mut flashes = FlashRing::new();
        for _ in 0..random.u32(..4) {
            flashes.hit();
            flashes.advance(random.u32(..9));
        }
        strip.add(random.i32(16..=240), &flashes, &SPECKLES);
    }
    hash((0..32).flat_map(|column| {
        let (mut upper, mut lower) = ([0; 16], [0; 16]);
        strip.write_tiles(column, [&mut upper, &mut lower]);
        upper.into_iter().chain(lower).map(|word| word as i32)
    }))
}
