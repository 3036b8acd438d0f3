//! The wobble's table against a floating-point model.

use std::f64::consts::{PI, TAU};

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::{
    Layer, LineTable,
    effects::{Edge, Wobble},
    fixnum::{Num, vec2},
    maths::Angle,
};

/// Rounding to a pixel, and a little for the fixed point.
const TOLERANCE: f64 = 0.6;

fn radians(angle: Angle) -> f64 {
    f64::from(angle.to_raw()) / 65536.0 * TAU
}

/// How far a line moves right, and which line it shows, before rounding.
fn model(wobble: &Wobble, line: i32) -> (f64, f64) {
    let stripe = i32::from(wobble.stripe);
    let y0 = f64::from(line / stripe * stripe);
    let taper = (1.0 - 4.0 * (y0 / 160.0 - 0.5).powi(2)).max(0.0);
    let band = match (f64::from(wobble.band_height), wobble.counted_from) {
        (0.0, _) => 0.0,
        (height, Edge::Top) => (y0 / height).floor(),
        (height, Edge::Bottom) => (160.0 / height).ceil() - 1.0 - (y0 / height).floor(),
    };
    let t = radians(wobble.phase) + radians(wobble.step) * band;
    let down = f64::from(wobble.amplitude.y) * (2.0 * t + radians(wobble.vertical_phase)).sin();
    let source = (y0 + down * taper).clamp(0.0, f64::from(160 - stripe));
    (f64::from(wobble.amplitude.x) * t.sin() * taper, source + f64::from(line % stripe))
}

fn assert_matches_the_model(wobble: &Wobble) {
    let (layer, mut table) = (Layer::new(2, (8, -300)), LineTable::new());
    wobble.show(&mut table, layer);
    table.check().unwrap();
    for line in 0..160 {
        let [x, y] = [layer.scroll_x(), layer.scroll_y()].map(|to| to.value(&table, line).unwrap());
        let (right, source) = model(wobble, line);
        assert!((f64::from(-x) - right).abs() < TOLERANCE, "line {line} of {wobble:?}");
        assert!((f64::from(line + y) - source).abs() < TOLERANCE, "line {line} of {wobble:?}");
        assert!((0..160).contains(&(line + y)));
        assert_eq!(wobble.offset_at(line), vec2(x, y));
    }
}

#[test]
fn the_presets_have_their_figures_and_match_the_model_for_a_whole_turn() {
    for (mut wobble, amplitude, speed, band_height, step, stripe) in [
        (Wobble::INFERNO, (27, 24), 2.5, 16, PI / 19.9, 2),
        (Wobble::GENTLE, (14, 2), 2.6, 16, 0.0, 2),
        (Wobble::RIPPLE, (27, 24), 2.5, 16, PI / 6.0, 2),
        (Wobble::FINE, (27, 24), 2.5, 8, PI / 6.0, 1),
        (Wobble::BOLD, (27, 24), 2.5, 24, PI / 6.0, 4),
    ] {
        assert_eq!(wobble.amplitude, amplitude.into());
        assert_eq!((wobble.band_height, wobble.stripe), (band_height, stripe));
        assert_eq!((wobble.counted_from, radians(wobble.vertical_phase)), (Edge::Bottom, PI));
        assert!((radians(wobble.step) - step).abs() < 1e-4);
        for frame in 0..160 {
            let error = radians(wobble.phase) - (f64::from(frame) * speed / 59.7275) % TAU;
            assert!(error.abs() < 2e-4, "frame {frame} of {wobble:?}");
            assert_matches_the_model(&wobble);
            wobble.advance(1);
        }
    }
}

#[test]
fn the_phase_keeps_time_for_an_hour_either_way_and_over_lag_frames() {
    const FRAMES: u32 = 215_000;
    for sign in [1, -1] {
        let mut stepped = Wobble::INFERNO;
        stepped.speed *= sign;
        let mut leapt = stepped;
        (0..FRAMES).for_each(|_| stepped.advance(1));
        leapt.advance(FRAMES);
        assert_eq!(stepped, leapt);
        let exact = (f64::from(sign) * 2.5 * f64::from(FRAMES) / 59.7275).rem_euclid(TAU);
        assert!((radians(stepped.phase) - exact).abs() < 0.002);
    }
}

#[test]
fn values_out_of_range_act_as_the_nearest_in_range() {
    for (given, meant) in [((0, i32::MAX), (1, 255)), ((200, i32::MIN), (4, -255))] {
        let [given, meant] = [given, meant].map(|(stripe, amplitude)| {
            let mut wobble = Wobble::RIPPLE;
            (wobble.stripe, wobble.amplitude) = (stripe, vec2(amplitude, amplitude));
            (0..160).map(|line| wobble.offset_at(line)).collect::<Vec<_>>()
        });
        assert_eq!(given, meant);
    }
    assert_eq!([-1, 160].map(|line| Wobble::RIPPLE.offset_at(line)), [vec2(0, 0); 2]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_parameters_match_the_model(
        amplitude in (-255..=255, -255..=255),
        band_height in prop_oneof![0..6u8, any::<u8>()],
        stripe in 1..=4u8,
        from_top: bool,
        angles: [i32; 3],
    ) {
        let mut wobble = Wobble::INFERNO;
        (wobble.amplitude, wobble.band_height, wobble.stripe) = (amplitude.into(), band_height, stripe);
        wobble.counted_from = if from_top { Edge::Top } else { Edge::Bottom };
        [wobble.phase, wobble.step, wobble.vertical_phase] = angles.map(Num::from_raw);
        assert_matches_the_model(&wobble);
    }
}
