//! Row maps, against their formulas in floating point.

use std::f64::consts::{PI, TAU};

use rasterline::prelude::*;

fn real<const N: usize>(number: Num<i32, N>) -> f64 {
    f64::from(number.to_raw()) / f64::from(1 << N)
}

fn flat(u: f64) -> f64 {
    (u + 1.0) / 2.0
}

fn round(u: f64) -> f64 {
    u.asin() / PI + 0.5
}

/// The row that each line of a plain layer shows.
fn rows_shown(map: &RowMap, scroll: i32) -> Vec<i32> {
    let (mut frame, layer) = (LineTable::new(), Layer::new(1, (0, scroll)));
    map.show(&mut frame, layer);
    ALL_LINES.map(|line| line + scroll + layer.scroll_y().value(&frame, line).unwrap()).collect()
}

#[test]
fn each_preset_shows_the_row_of_its_formula() {
    let mut random = fastrand::Rng::with_seed(13);
    for case in 0..3000 {
        let (first, count) = (random.i32(0..200), random.i32(1..=256));
        let (rows, centre, size) = (first..first + count, random.i32(-40..200), random.i32(1..150));
        let (phase, twist) =
            (Angle::from_raw(random.i32(..)), Angle::from_raw(random.i32(-900..900)));
        let (rolled, cos, own) = (real(phase), (real(phase) * TAU).cos(), f64::from(count));
        let lines = f64::from(size);
        // The map, its height, its angle at the top, the turns down the shape, and its curve.
        let (mut map, height, start, turns, along): (_, _, _, _, fn(f64) -> f64) = match case % 8 {
            0 => (RowMap::stretch(rows, centre, size), lines, rolled, 1.0, flat),
            1 => (RowMap::stretch(rows, centre, -size), -lines, rolled, 1.0, flat),
            2 => (RowMap::roll(rows, centre), own, rolled, 1.0, flat),
            3 => (RowMap::flip(rows, centre), own * cos, 0.0, 1.0, flat),
            4 => (RowMap::squeeze(rows, centre), own * (1.0 + cos) / 2.0, 0.0, 1.0, flat),
            5 => (RowMap::cylinder(rows, centre, size), 2.0 * lines, rolled, 0.5, round),
            6 => (RowMap::globe(rows, vec2(9, centre), size), 2.0 * lines, rolled, 1.0, round),
            _ => (RowMap::twister(rows, twist), 160.0, rolled, 0.0, flat),
        };
        map.phase = phase;
        for (line, row) in (0..).zip(rows_shown(&map, random.i32(-300..300))) {
            assert_eq!(map.row_at(line).unwrap_or(-1), row);
            // A row is right if the formula gives it within a third of a line of the line's middle.
            let [upper, lower] =
                [0.17, 0.83].map(|within| 2.0 * (f64::from(line - map.centre.y) + within) / height);
            let (low, high) = (upper.min(lower), upper.max(lower));
            if row == -1 {
                assert!(
                    low < -1.0 || high > 1.0 || height.abs() < 1.3,
                    "{map:?}: line {line} is blank"
                );
                continue;
            }
            assert!(low < 1.0 && high > -1.0, "{map:?}: line {line} is outside the shape");
            assert!((first..first + count).contains(&row));
            let [from, to] = [low, high].map(|u| {
                own * (start
                    + real(map.twist) * f64::from(line)
                    + turns * along(u.clamp(-1.0, 1.0)))
            });
            let past = (f64::from(row - first) - (from - 0.02).floor()).rem_euclid(own);
            assert!((from - 0.02).floor() + past <= to + 0.02, "{map:?}: line {line}, row {row}");
        }
    }
}

#[test]
fn a_stretch_by_a_whole_number_repeats_each_row_evenly() {
    for times in 1..=8 {
        let map = RowMap::stretch(0..160, 80 * times, 160 * times);
        assert_eq!(rows_shown(&map, 0), Vec::from_iter(ALL_LINES.map(|line| line / times)));
    }
}

#[test]
fn a_globes_picture_fills_its_circle() {
    for (radius, centre) in [(64, vec2(120, 80)), (20, vec2(30, 150)), (80, vec2(200, 60))] {
        let (mut frame, layer) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY));
        let globe = RowMap::globe(0..128, centre, radius);
        globe.show(&mut frame, layer);
        for line in ALL_LINES {
            let Affine { matrix, origin } = layer.affine().value(&frame, line).unwrap();
            let (step, left) = (f64::from(matrix.a.to_raw()) / 256.0, real(origin.x));
            let picture = 0.0..f64::from(2 * radius);
            let shown = Vec::from_iter(
                (0..WIDTH).filter(|&x| picture.contains(&(left + step * f64::from(x)))),
            );
            let below = f64::from(line - centre.y) + 0.5;
            let half = (f64::from(radius * radius) - below * below).sqrt();
            assert_eq!(origin.y.floor(), globe.row_at(line).unwrap_or(-1));
            assert_eq!(shown.is_empty(), half.is_nan(), "line {line}");
            if let [first, .., last] = shown[..] {
                let edges = [-half, half].map(|to| (f64::from(centre.x) + to).clamp(0.0, 240.0));
                assert!((f64::from(first) - edges[0]).abs() <= 1.0, "line {line}: {first}");
                assert!((f64::from(last + 1) - edges[1]).abs() <= 1.0, "line {line}: {last}");
            }
        }
    }
}

#[test]
fn a_games_own_shape_gets_u_and_sets_the_row_and_the_width() {
    let (mut frame, layer) = (LineTable::new(), AffineLayer::new(3, Affine::IDENTITY));
    let mut map = RowMap::stretch(100..200, 80, 100);
    map.width = num!(2);
    map.show_with(&mut frame, layer, |u| Slice::new(u * u).narrowed((u + 2).change_base()));
    for line in 30..130 {
        let (u, shown) =
            ((f64::from(line) - 79.5) / 50.0, layer.affine().value(&frame, line).unwrap());
        assert!((real(shown.origin.y) + 0.5 - 100.0 * (1.0 + u * u)).abs() < 0.53, "line {line}");
        assert!((f64::from(shown.matrix.a.to_raw()) / 256.0 - (u + 2.0) / 2.0).abs() < 0.01);
    }
}

#[test]
fn two_maps_share_a_layer_and_no_field_overflows() {
    let (mut frame, layer) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY));
    let mut wild = RowMap::flip(0..1024, i32::MIN);
    (wild.height, wild.width, wild.centre.x) =
        (Num::from_raw(i32::MIN), Num::from_raw(0), i32::MAX);
    wild.on(0..40).show(&mut frame, layer);
    RowMap::globe(0..128, vec2(120, 100), 60).on(40..160).show(&mut frame, layer);
    assert!(frame.check().is_ok());
    assert_eq!(wild.on(0..40).row_at(40), None);
}
