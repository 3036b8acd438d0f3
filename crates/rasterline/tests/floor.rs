//! The floor's table against a floating-point model.

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::{
    Layer, LineTable,
    effects::Floor,
    fixnum::{Num, num},
};

/// Rounding to a pixel, and a little for the fixed point.
const TOLERANCE: f64 = 0.52;

/// Each line's offset, with the layer scrolled as a game would scroll it.
fn offsets(floor: &Floor, view: i32) -> Vec<Option<i32>> {
    let (layer, mut table) = (Layer::new(1, (136 + floor.camera.floor(), view)), LineTable::new());
    floor.show(&mut table, layer);
    table.check().unwrap();
    (0..160).map(|line| layer.scroll_x().value(&table, line)).collect()
}

#[test]
fn the_fighting_stage_moves_at_its_rates() {
    let rate = |row: i32| (1035.5 + 13.83 * f64::from(row)) / 1024.0;
    let rates: Vec<u16> = (0..64).map(|row| (rate(row) * 1024.0).round() as u16).collect();
    let mut floor = Floor::from_rates(96, &rates);
    for camera in -72..=72 {
        floor.camera = camera.into();
        let offsets = offsets(&floor, 0);
        assert_eq!(offsets[..96], [None; 96]);
        for row in 0..64 {
            let shift = f64::from(camera + offsets[96 + row as usize].unwrap());
            assert!((shift - f64::from(camera) * rate(row)).abs() < 0.55, "{camera}, row {row}");
        }
    }
}

#[test]
fn a_floor_off_the_screen_or_without_rows_claims_nothing() {
    let floor = Floor::new(96..160, num!(1), num!(2));
    for view in [160, -64, i32::MAX, i32::MIN] {
        assert_eq!(offsets(&floor, view), [None; 160]);
    }
    assert_eq!(offsets(&Floor::from_rates(96, &[]), 0), [None; 160]);
}

#[test]
fn a_single_row_takes_its_rate() {
    let mut floor = Floor::from_rates(5, &[3072]);
    floor.camera = num!(4);
    assert_eq!(offsets(&floor, 0)[4..7], [None, Some(8), None]);
    assert_eq!([4, 5, 6].map(|row| floor.shift_at(row)), [4, 12, 4]);
}

#[test]
#[should_panic(expected = "power of two")]
fn an_endless_floor_refuses_a_period_that_the_camera_cannot_wrap() {
    let _ = Floor::new(96..160, num!(1), num!(2)).endless(48);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_line_takes_the_rate_of_the_row_that_it_shows(
        (top, rows, view) in (-50..250, 2..200, -100..200),
        (first, last) in (0..8192, 0..8192),
        camera in -200 * 1024..200 * 1024,
    ) {
        let mut floor = Floor::new(top..top + rows, Num::from_raw(first), Num::from_raw(last));
        floor.camera = Num::from_raw(camera);
        for (offset, row) in offsets(&floor, view).into_iter().zip(view..) {
            prop_assert_eq!(offset, (top..top + rows).contains(&row).then(|| floor.offset_at(row)));
            if let Some(offset) = offset {
                let along = f64::from(row - top) / f64::from(rows - 1);
                let rate = (f64::from(first) + f64::from(last - first) * along) / 1024.0;
                let exact = f64::from(camera) / 1024.0 * rate;
                prop_assert!((f64::from((camera >> 10) + offset) - exact).abs() < TOLERANCE + 0.03);
            }
        }
    }

    #[test]
    fn an_endless_floor_shows_what_an_unbounded_one_would(
        camera in prop_oneof![any::<i32>(), Just(i32::MAX), Just(i32::MIN), Just(32 << 10)],
    ) {
        let mut floor = Floor::new(0..48, num!(1), Num::from_raw(1024 + 32 * 47)).endless(64);
        floor.camera = Num::from_raw(camera);
        for (offset, row) in offsets(&floor, 0).into_iter().zip(0..48) {
            let period = f64::from(64 + 2 * row);
            let shift = f64::from(((camera >> 10) + offset.unwrap()) as i16);
            let repeats = (f64::from(camera) / 1024.0 * period / 64.0 - shift) / period;
            prop_assert!((repeats - repeats.round()).abs() * period < TOLERANCE);
            prop_assert!(shift.abs() <= period / 2.0);
        }
    }

    #[test]
    fn a_projected_point_stays_on_its_pixel_of_the_picture(
        (x, camera) in (-200 * 1024..200 * 1024, -72 * 1024..72 * 1024),
        row in 96..160,
    ) {
        let mut floor = Floor::new(96..160, num!(1), num!(2));
        let column = floor.project(Num::from_raw(x), row);
        let exact = f64::from(x) / 1024.0 * (1.0 + f64::from(row - 96) / 63.0);
        prop_assert!((f64::from(column) - exact).abs() < TOLERANCE);

        floor.camera = Num::from_raw(camera);
        let scroll = floor.camera.floor() + offsets(&floor, 0)[row as usize].unwrap();
        prop_assert_eq!(floor.project(Num::from_raw(x), row) + scroll, column);
    }
}
