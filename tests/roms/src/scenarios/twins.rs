//! Random cases for each table loop that has assembly. On the host, its Rust twin runs instead.

use core::ops::Range;

use fastrand::Rng;
use rasterline::effects::{Camera, Easing, FlashRing, Glow, Plane, RowMap, Strip, Wave};
use rasterline::fixnum::{Num, num, vec2};
use rasterline::lines::{Cells, Foot, Ramp, Rounding, Sight, Sine, sort};
use rasterline::{
    Affine, AffineLayer, Alpha, Colour, Layer, LineTable, Matrix, Span, Target, Window,
};

pub const CASES: u64 = 300;

/// Fills a table with a case, and gives a hash of every bit of it.
pub type Case = fn(&mut Rng, &mut LineTable) -> u32;

pub const LOOPS: &[(&str, Case)] = &[
    ("wave", wave),
    ("plane", plane),
    ("objects", objects),
    ("strip", strip),
    ("sloped sine", |random, table| {
        let sine = Sine::new(number(random), number(random), number(random));
        let sine = sine.sloped(number(random));
        pass(random, table, |cells, _| cells.sine(sine))
    }),
    ("ramp", |random, table| {
        let ramp = Ramp::<20>::new(random.i32(..), number(random), number(random));
        pass(random, table, |cells, _| cells.ramp(ramp))
    }),
    ("fill", |random, table| {
        let value = random.i32(..);
        pass(random, table, |cells, _| cells.fill(value))
    }),
    ("between", between),
    ("fill rows", fill_rows),
    ("shade", shade),
    ("bend", bend),
    ("cross fade", |random, table| {
        let weight = Ramp::new(80, num!(8), Num::from_raw(random.i32(-6500..6500)));
        Target::alpha().write(table, lines(random), |mut cells| cells.cross_fade(weight));
        let weights = (0..160).filter_map(|line| Target::alpha().value(table, line));
        hash(weights.map(|alpha| {
            (0..=16).position(|n| alpha == Alpha::new(n, 16 - n)).map_or(-1, |n| n as i32)
        }))
    }),
    ("copy", |random, table| pass(random, table, |_, _| ())),
    ("look up", |random, table| {
        let entries = usize::from(random.u8(1..160));
        pass(random, table, |cells, noise| cells.look_up(&noise[..entries], noise))
    }),
    ("scale", |random, table| {
        let factor = number(random);
        pass(random, table, |cells, noise| cells.scale(noise, factor))
    }),
    ("add", |random, table| pass(random, table, |cells, noise| cells.add(&noise[1..]))),
    ("clamp", |random, table| {
        let (low, high) = (random.i16(-900..100), random.i16(-100..900));
        pass(random, table, |cells, _| cells.clamp(low, high))
    }),
    ("alternate", |random, table| pass(random, table, |cells, _| cells.alternate())),
];

fn hash(values: impl Iterator<Item = i32>) -> u32 {
    values.fold(1, |hash, value| (hash ^ value as u32).wrapping_mul(0x0100_0193).rotate_left(5))
}

fn lines(random: &mut Rng) -> Range<i32> {
    let start = random.i32(-40..160);
    start..start + random.i32(0..240)
}

fn number<const FRACTION: usize>(random: &mut Rng) -> Num<i32, FRACTION> {
    Num::from_raw(random.i32(..) >> random.u32(..24))
}

/// Runs a loop on some of a claim's cells, which start as noise. It must leave the others alone.
fn pass(random: &mut Rng, table: &mut LineTable, run: impl Fn(&mut Cells<i32>, &[i16])) -> u32 {
    let scroll = Layer::new(1, (random.i32(..), 0)).scroll_x();
    let mut seed = random.u32(..);
    let noise: [i16; 161] = core::array::from_fn(|_| {
        seed = seed.wrapping_mul(0x0019_660D).wrapping_add(1);
        (seed >> 16) as i16 >> (seed >> 12 & 15)
    });
    let (mut offsets, part) = ([0; 160], lines(random));
    scroll.write(table, 0..160, |mut cells| {
        cells.fill(1);
        cells.part(random.i32(..40)..random.i32(120..170)).copy(&noise);
        run(&mut cells.part(part), &noise);
    });
    scroll.read(table, 0, &mut offsets);
    hash(offsets.into_iter().map(i32::from))
}

fn between(random: &mut Rng, table: &mut LineTable) -> u32 {
    let edges = Target::window_columns(Window::W0, Span::EMPTY);
    let mut side = || Ramp::new(random.i32(0..160), number(random), number::<16>(random) / 64);
    let (one, other) = (side(), side());
    let (mut spans, part) = ([Span::EMPTY; _], lines(random));
    edges.write(table, 0..160, |mut cells| {
        cells.fill(Span::new(1, 2));
        cells.part(part).between(one, other);
    });
    edges.read(table, &mut spans);
    hash(spans.into_iter().flat_map(|span| <[i32; 2]>::from(span.bounds())))
}

fn fill_rows(random: &mut Rng, table: &mut LineTable) -> u32 {
    let map = AffineLayer::new(2, Affine::IDENTITY).affine();
    let [a, b, c, d] = [(); 4].map(|()| Num::from_raw(random.i16(..)));
    let affine =
        Affine { matrix: Matrix { a, b, c, d }, origin: vec2(number(random), number(random)) };
    let lines = lines(random);
    // The line below shows a write past the end.
    map.table(table, lines.end, &[Affine::IDENTITY]);
    map.write(table, lines, |mut rows| rows.fill(affine));
    hash_rows((0..160).filter_map(|line| map.value(table, line)))
}

fn shade(random: &mut Rng, table: &mut LineTable) -> u32 {
    let Range { start, end } = lines(random);
    let [from, to] = [start, end].map(|line| (line, Colour::from_bits(random.u16(..))));
    let rounding = if random.bool() { Rounding::Dithered } else { Rounding::Nearest };
    Target::backdrop().write(table, 0..160, |mut cells| {
        cells.fill(Colour::WHITE);
        cells.shade(from, to, rounding);
    });
    let colours = (0..160).filter_map(|line| Target::backdrop().value(table, line));
    hash(colours.map(|colour| colour.bits().into()))
}

fn bend(random: &mut Rng, table: &mut LineTable) -> u32 {
    let layer = AffineLayer::new(2, Affine::IDENTITY);
    let centre = vec2(random.i32(-300..500), random.i32(-40..200));
    let mut globe =
        RowMap::globe(random.i32(-9..9)..random.i32(9..900), centre, random.i32(-99..99));
    (globe.width, globe.column) = (number(random), number(random));
    (globe.phase, globe.turns, globe.twist) = (number(random), number(random), number(random));
    globe.on(lines(random)).show(table, layer);
    hash_rows((0..160).filter_map(|line| layer.affine().value(table, line)))
}

fn hash_rows(rows: impl Iterator<Item = Affine>) -> u32 {
    hash(rows.flat_map(|Affine { matrix, origin }| {
        let [a, b, c, d] = [matrix.a, matrix.b, matrix.c, matrix.d].map(|n| n.to_raw().into());
        [a, b, c, d, origin.x.to_raw(), origin.y.to_raw()]
    }))
}

fn wave(random: &mut Rng, table: &mut LineTable) -> u32 {
    let scroll = Layer::new(1, (random.i32(..), 0)).scroll_x();
    let mut wave = Wave::new(Num::from_raw(random.i32(-0x1_0000..0x1_0000)), 1).on(lines(random));
    (wave.phase, wave.step) = (Num::from_raw(random.i32(..)), Num::from_raw(random.i32(..)));
    wave.show(table, scroll);
    hash((0..160).map(|line| scroll.value(table, line).unwrap_or(i32::MIN)))
}

fn camera(random: &mut Rng) -> Camera {
    let mut camera = Camera::new();
    camera
        .set_position(vec2(Num::from_raw(random.i32(..)), Num::from_raw(random.i32(..))))
        .set_yaw(Num::from_raw(random.i32(..)))
        .set_height(Num::from_raw(random.i32(0..0x1_0100)))
        .set_field_of_view(Num::from_raw(random.i32(0x1000..0x6000)))
        .set_pitch(Num::from_raw(random.i32(-0x1000..0x2100)));
    camera
}

fn plane(random: &mut Rng, table: &mut LineTable) -> u32 {
    let layer = AffineLayer::new(2, Affine::IDENTITY);
    let (camera, lines) = (camera(random), lines(random));
    let plane = Plane::new(&camera).on(lines);
    if random.bool() { plane } else { plane.tunnel(number(random)) }.show(table, layer);
    hash_rows((0..160).filter_map(|line| layer.affine().value(table, line)))
}

fn objects(random: &mut Rng, _: &mut LineTable) -> u32 {
    let camera = camera(random);
    let mut sight = Sight::new(&camera, random.i32(0..5000));
    if random.bool() {
        sight.repeat_every(1 << random.u32(6..14));
    }
    let mut any = |limit: i32| random.i32(-limit..limit) >> random.u32(..6);
    let centre = camera.position().floor();
    let points: [_; 40] = core::array::from_fn(|_| centre + vec2(any(9000), any(2000)));
    let mut feet = [Foot::default(); 40];
    let seen = sight.project(&points[..random.u8(..=40).into()], &mut feet);
    let mut keys = points.map(|point| point.x as u32);
    sort(&mut keys[random.u8(..=40).into()..]);
    let feet = feet.iter().flat_map(|foot| {
        [foot.x.to_raw(), foot.y.to_raw(), foot.scale.to_raw(), foot.distance.to_raw()]
    });
    hash(feet.chain(keys.map(|key| key as i32)).chain([seen as i32]))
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
