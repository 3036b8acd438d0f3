//! The polygon's window against a test of each pixel's centre.

use std::f64::consts::TAU;

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::{ALL_LINES, LineTable, Span, Target, Window, effects::Polygon};

type Corner = (i32, i32);

fn window<const N: usize>(corners: [Corner; N]) -> Vec<Span> {
    let mut table = LineTable::new();
    Polygon::new(corners).show(&mut table, Window::W1);
    table.check().unwrap();
    let edges = Target::window_columns(Window::W1, Span::EMPTY);
    ALL_LINES.map(|line| edges.value(&table, line).unwrap_or(Span::EMPTY)).collect()
}

/// Whether a ray to the right of the pixel's centre meets an odd number of sides.
fn is_inside(corners: &[Corner], column: i32, line: i32) -> bool {
    let (x, y) = (f64::from(column) + 0.5, f64::from(line) + 0.5);
    let points = corners.iter().map(|&(x, y)| (f64::from(x), f64::from(y)));
    let sides = points.clone().zip(points.cycle().skip(1));
    let met = sides.filter(|&((x0, y0), (x1, y1))| {
        (y0 < y) != (y1 < y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
    });
    met.count() % 2 == 1
}

#[track_caller]
fn assert_is_the_models<const N: usize>(corners: [Corner; N]) {
    for (line, span) in ALL_LINES.zip(window(corners)) {
        let (left, right) = span.bounds();
        let inside = (0..240).filter(|&column| is_inside(&corners, column, line));
        assert!(inside.eq(left..right), "line {line} of {corners:?} is {left}..{right}");
    }
}

fn corner(reach: i32) -> impl Strategy<Value = Corner> {
    (120 - reach..120 + reach, 80 - reach..80 + reach)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(128) })]

    #[test]
    fn triangles_of_every_size(
        corners in prop_oneof![Just(4), Just(200), Just(8000)].prop_flat_map(|reach| [corner(reach), corner(reach), corner(reach)]),
    ) {
        assert_is_the_models(corners);
    }

    #[test]
    fn heptagons_either_way_round(centre in corner(250), radius in 0.0..300.0, turn in 0.0..TAU, way in prop_oneof![Just(1.0), Just(-1.0)]) {
        assert_is_the_models::<7>(std::array::from_fn(|corner| {
            let (sin, cos) = (turn + way * TAU * corner as f64 / 7.0).sin_cos();
            (centre.0 + (cos * radius) as i32, centre.1 + (sin * radius) as i32)
        }));
    }
}

#[test]
fn a_shared_side_through_pixel_centres_gives_each_to_one_polygon() {
    let below = window([(10, 10), (50, 50), (10, 50)]);
    let above = window([(10, 10), (50, 10), (50, 50)]);
    assert_eq!((below[30], above[30]), (Span::new(10, 30), Span::new(30, 50)));
}

#[test]
fn shapes_with_no_area_hold_nothing() {
    let line = [(0, 0), (100, 100), (30, 30)];
    for spans in [window([]), window([(9, 9)]), window([(0, 0), (90, 70)]), window(line)] {
        assert_eq!(spans, [Span::EMPTY; 160]);
    }
}

#[test]
fn the_farthest_corners_do_not_overflow() {
    let (low, high) = (i32::MIN, i32::MAX);
    let everything = window([(low, low), (high, low), (high, high), (low, high)]);
    assert_eq!(everything, [Span::new(0, 240); 160]);
    assert_is_the_models([(-8192, -8192), (8192, 8192), (-8192, 8192)]);
    assert_is_the_models([(-8192, 80), (8192, 81), (8192, -8192)]);
}

#[test]
fn an_hourglass_is_right_although_it_is_not_convex() {
    assert_is_the_models([(20, 10), (200, 10), (40, 150), (220, 150)]);
}
