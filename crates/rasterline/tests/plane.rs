//! Mode 7 against a pinhole camera in floating point.

use std::f64::consts::TAU;

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::art::Scaled;
use rasterline::effects::{Billboard, Camera, Fog, Plane, Scenery, Sky};
use rasterline::fixnum::{Num, num, vec2};
use rasterline::{Affine, AffineLayer, Layer, LineTable, Target};

const MAP: AffineLayer = AffineLayer::new(2, Affine::IDENTITY);

fn real(number: Num<i32, 8>) -> f64 {
    f64::from(number.to_raw()) / 256.0
}

/// The eye, and its axes: right, down the screen, and forward. Each is (east, south, up).
struct Pinhole {
    eye: [f64; 3],
    axes: [[f64; 3]; 3],
    focal: f64,
}

impl Pinhole {
    fn of(camera: &Camera) -> Self {
        let (focal, yaw) =
            (f64::from(camera.focal_length()), f64::from(camera.yaw().to_raw()) / 65536.0 * TAU);
        let ((sin, cos), (dip, level)) =
            (yaw.sin_cos(), f64::from(80 - camera.horizon()).atan2(focal).sin_cos());
        Self {
            eye: [real(camera.position().x), real(camera.position().y), real(camera.height())],
            axes: [
                [cos, sin, 0.0],
                [-sin * dip, cos * dip, -level],
                [sin * level, -cos * level, -dip],
            ],
            focal,
        }
    }

    /// Where it sees a point, and how far that is along its axis.
    fn project(&self, point: [f64; 3]) -> [f64; 3] {
        let [right, down, ahead] =
            self.axes.map(|axis| (0..3).map(|i| axis[i] * (point[i] - self.eye[i])).sum::<f64>());
        [120.0 + self.focal * right / ahead, 80.0 + self.focal * down / ahead, ahead]
    }
}

fn camera() -> impl Strategy<Value = Camera> {
    let position = [-0x100_0000..0x100_0000, -0x100_0000..0x100_0000];
    (position, 0..0x1_0000, 0x1000..0x8000, -0x800..0x1800, 0x2400..0x4800).prop_map(
        |([x, y], yaw, height, pitch, view)| {
            let mut camera = Camera::new();
            camera
                .set_position(vec2(Num::from_raw(x), Num::from_raw(y)))
                .set_yaw(Num::from_raw(yaw));
            *camera
                .set_height(Num::from_raw(height))
                .set_field_of_view(Num::from_raw(view))
                .set_pitch(Num::from_raw(pitch))
        },
    )
}

/// The map position that the hardware shows at a pixel.
fn shown(table: &LineTable, x: i32, line: i32) -> Option<[f64; 3]> {
    let Affine { matrix, origin } = MAP.affine().value(table, line)?;
    let along =
        |start, step: Num<i16, 8>| real(start) + f64::from(x) * f64::from(step.to_raw()) / 256.0;
    Some([along(origin.x, matrix.a), along(origin.y, matrix.c), 0.0])
}

fn steps() -> [Scaled<(i32, i32)>; 4] {
    [(8, 32), (16, 64), (32, 128), (64, 256)]
        .map(|(side, scale)| Scaled::new((side, side), scale, (side / 2, side)))
}

#[test]
fn the_field_of_view_and_the_pitch_set_the_lens_and_the_horizon() {
    for (view, pitch) in [(60.0, 0.0), (72.0, 10.0), (100.0, -20.0), (45.0, 30.0)] {
        let turns = |degrees: f64| Num::from_raw((degrees / 360.0 * 65536.0) as i32);
        let camera = *Camera::new().set_field_of_view(turns(view)).set_pitch(turns(pitch));
        let focal = 120.0 / (view / 2.0).to_radians().tan();
        assert!((f64::from(camera.focal_length()) - focal).abs() < 0.6);
        assert!((f64::from(80 - camera.horizon()) - focal * pitch.to_radians().tan()).abs() < 0.9);
    }
}

#[test]
fn a_slow_flight_never_steps_back() {
    let (mut camera, mut table) = (*Camera::new().set_yaw(num!(0.1)), LineTable::new());
    let mut last = [[f64::MIN, f64::MAX, 0.0]; 3];
    for _ in 0..2000 {
        table.clear();
        Plane::new(camera.travel(Num::from_raw(1))).show(&mut table, MAP);
        let now =
            [(0, 85), (120, 120), (239, 159)].map(|(x, line)| shown(&table, x, line).unwrap());
        assert!(now.iter().zip(last).all(|(now, last)| now[0] >= last[0] && now[1] <= last[1]));
        last = now;
    }
    assert!((real(camera.position().x) - 2000.0 / 256.0 * (0.1 * TAU).sin()).abs() < 0.01);
}

#[test]
fn after_a_day_of_flight_the_picture_is_that_of_the_first_map() {
    let mut far = *Camera::new().set_yaw(num!(0.3));
    (0..60 * 3600 * 24).for_each(|_| _ = far.travel(num!(8)));
    let within_map = |at: Num<i32, 8>| Num::from_raw(at.to_raw() & 0x3_FFFF);
    let near =
        *far.clone().set_position(vec2(within_map(far.position().x), within_map(far.position().y)));
    let [far, near] = [far, near].map(|camera| {
        let mut table = LineTable::new();
        Plane::new(&camera).show(&mut table, MAP);
        let rows = (81..160).map(|line| MAP.affine().value(&table, line).unwrap());
        Vec::from_iter(
            rows.map(|row| (row.matrix, within_map(row.origin.x), within_map(row.origin.y))),
        )
    });
    assert_eq!(far, near);
}

#[test]
fn a_plane_on_some_lines_claims_them_all() {
    let mut table = LineTable::new();
    Plane::new(&Camera::new()).on(60..140).show(&mut table, MAP);
    assert_eq!(
        [59, 80, 140].map(|line| MAP.affine().value(&table, line)),
        [None, Some(Affine::IDENTITY.lines_down(80)), None]
    );
    Fog::NONE.on(60..140).show(&mut table, MAP, &Camera::new());
    let weight = |line| Target::alpha().value(&table, line).map(|alpha| alpha.weights().0);
    assert_eq!([59, 80, 81, 139, 140].map(weight), [None, Some(0), Some(16), Some(16), None]);
    assert_eq!(MAP.affine().value(&table, 112).unwrap().matrix.a, num!(1));
}

#[test]
fn a_crowded_line_keeps_the_nearest_objects_within_its_budget() {
    let (camera, steps) = (Camera::new(), steps());
    let places = Vec::from_iter((0..100).map(|index| vec2(index % 7 * 9, -300 + index)));
    let mut scenery = Scenery::new(&camera, 1000);
    scenery.reserve(100).stand(Billboard::new(&steps, num!(1.25)), &places);
    let distances = Vec::from_iter(scenery.placed().map(|placed| placed.distance.round()));
    assert_eq!(distances, Vec::from_iter(201..201 + (1210 - 100) / 64));
}

#[test]
fn a_line_pays_two_cycles_for_each_nearer_object_on_other_lines() {
    let camera = Camera::new();
    // 18 sprites of 64 leave 58 cycles.
    let shown_on_line_100 = |elsewhere| {
        let mut scenery = Scenery::new(&camera, 1000);
        (0..elsewhere).for_each(|_| scenery.add_sprite(&(8, 8), vec2(0, 0), false, num!(1.)));
        (0..18).for_each(|_| scenery.add_sprite(&(64, 32), vec2(0, 100), false, num!(2.)));
        scenery.placed().filter(|placed| placed.corner.y == 100).count()
    };
    assert_eq!([29, 30].map(shown_on_line_100), [18, 17]);
}

#[test]
fn an_empty_viewport_shows_no_object() {
    for line in [0, 80, 160] {
        let [whole, empty] = [0..160, line..line].map(|lines| Camera::new().on(lines));
        let (mut first, mut next) = (Scenery::new(&empty, 1000), Scenery::new(&whole, 1000));
        for scenery in [&mut first, next.next_viewport(&empty)] {
            scenery.add_sprite(&(32, 32), vec2(0, line - 16), false, num!(1.));
            assert_eq!(scenery.placed().count(), 0, "line {line}");
        }
    }
}

#[test]
fn a_viewport_leaves_the_cycles_that_the_one_before_takes_of_its_lines() {
    let [upper, lower] = [0..80, 80..160].map(|lines| Camera::new().on(lines));
    let mut scenery = Scenery::new(&upper, 1000);
    (0..10).for_each(|_| scenery.add_sprite(&(64, 32), vec2(0, 70), false, num!(1.)));
    scenery.next_viewport(&lower);
    for top in [90, 128] {
        (0..12).for_each(|_| scenery.add_sprite(&(64, 32), vec2(0, top), false, num!(1.)));
    }
    let shown = |top| scenery.placed().filter(|placed| placed.corner.y == top).count();
    assert_eq!([90, 128].map(shown), [(1210 - 10 * 64) / 64, 12]);
}

#[test]
fn of_several_kinds_the_nearest_48_are_kept_in_order() {
    let (camera, steps) = (Camera::new(), steps());
    let mut scenery = Scenery::new(&camera, 4096);
    for kind in 0..3 {
        let places = Vec::from_iter((0..40).map(|n| vec2(0, -300 - (n * 17 % 40 * 3 + kind) * 10)));
        scenery.stand(Billboard::new(&steps, num!(0.125)), &places);
    }
    let distances = scenery.placed().map(|placed| placed.distance.round());
    assert!(distances.eq((0..48).map(|n| 300 + 10 * n)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each pixel's point of the map is seen by the model within half a pixel of there, allowing
    /// for the quarter of a map pixel that the hardware's eight bits of PA and PC cost.
    #[test]
    fn every_line_shows_the_ground_in_perspective(camera in camera()) {
        let (mut table, model) = (LineTable::new(), Pinhole::of(&camera));
        Plane::new(&camera).show(&mut table, MAP);
        for line in 0..160 {
            prop_assert_eq!(shown(&table, 0, line).is_some(), line > camera.horizon());
            for x in [0, 120, 239].into_iter().filter(|_| line > camera.horizon() + 2) {
                let [seen_x, seen_y, ahead] = model.project(shown(&table, x, line).unwrap());
                let slack = 0.5 + 0.5 * model.focal / ahead;
                prop_assert!((seen_x - f64::from(x)).abs() < slack && (seen_y - f64::from(line)).abs() < slack, "{x} {line}: {seen_x} {seen_y}");
            }
        }
    }

    #[test]
    fn two_viewports_of_one_size_get_the_same_picture_on_their_own_lines(camera in camera(), size in 1..=80i32, gap in 0..80i32, offsets in prop::collection::vec([-200..200, -200..200], 20)) {
        let tops = [0, (size + gap).min(160 - size)];
        let (mut table, sky, steps) = (LineTable::new(), Layer::new(1, (3, 4)), steps());
        let places = Vec::from_iter(offsets.iter().map(|&[x, y]| camera.position().floor() + vec2(x, y)));
        let objects = tops.map(|top| {
            let camera = camera.on(top..top + size);
            Plane::new(&camera).show(&mut table, MAP);
            Fog::new(100, 900).show(&mut table, MAP, &camera);
            Sky::new(512, 95).show(&mut table, sky, &camera);
            let mut scenery = Scenery::new(&camera, 1000);
            scenery.stand(Billboard::new(&steps, num!(0.25)), &places);
            Vec::from_iter(scenery.placed().map(|placed| (*placed.sprite, placed.corner - vec2(0, top), placed.zoom)))
        });
        prop_assert!(table.check().is_ok() && objects[0] == objects[1]);
        let on = |line| {
            let sky_row = sky.scroll_y().value(&table, line).map(|scroll| scroll + line);
            (MAP.affine().value(&table, line), Target::alpha().value(&table, line), sky.scroll_x().value(&table, line), sky_row)
        };
        prop_assert!((0..size).all(|line| on(line) == on(tops[1] + line) && on(line).1.is_some()));
        prop_assert!((size..tops[1]).chain(tops[1] + size..160).all(|line| on(line) == (None, None, None, None)));
        let horizon = camera.horizon() - 80 + size / 2;
        prop_assert!((0..size).all(|line| on(line).0.is_some() == (line > horizon)));
    }

    #[test]
    fn the_footprint_holds_the_ground_that_fog_leaves(camera in camera(), far in 200..700) {
        let mut table = LineTable::new();
        Plane::new(&camera).show(&mut table, MAP);
        Fog::new(far * 7 / 8, far).show(&mut table, MAP, &camera);
        let corners = camera.footprint(far).map(|corner| [corner.x, corner.y].map(f64::from));
        for line in (0..160).filter(|&line| Target::alpha().value(&table, line).unwrap().weights().0 > 0) {
            for [x, y, _] in [0, 239].map(|x| shown(&table, x, line).unwrap()) {
                for side in 0..3 {
                    let ([x0, y0], [x1, y1]) = (corners[side], corners[(side + 1) % 3]);
                    let inside = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / (x1 - x0).hypot(y1 - y0);
                    prop_assert!(inside > -3.0, "line {line}: {inside}");
                }
            }
        }
    }

    #[test]
    fn projection_goes_both_ways(camera in camera(), x in 0..240, y in 0..160, altitude in 0..12i32) {
        let Some(point) = camera.ground_at(vec2(x, y)) else { return Ok(()) };
        let Some(seen) = camera.project(point, altitude.into()) else {
            prop_assert!(y - camera.horizon() < 16, "only what is far off is out of range");
            return Ok(());
        };
        let exact = Pinhole::of(&camera).project([real(point.x), real(point.y), altitude.into()]);
        prop_assert!((real(seen.position.x) - exact[0]).abs() < 0.4 && (real(seen.position.y) - exact[1]).abs() < 0.4);
        prop_assert!(altitude > 0 || seen.position.round() == vec2(x, y));
    }

    #[test]
    fn objects_stand_where_the_model_sees_their_feet(camera in camera(), offsets in prop::collection::vec([-500..500, -500..500], 40)) {
        let (steps, model) = (steps(), Pinhole::of(&camera));
        let places = Vec::from_iter(offsets.iter().map(|&[x, y]| camera.position().floor() + vec2(x, y)));
        let mut scenery = Scenery::new(&camera, 4096);
        scenery.stand(Billboard::new(&steps, num!(0.125)), &places);
        prop_assert!(scenery.placed().map(|placed| placed.distance).is_sorted());
        let feet = Vec::from_iter(scenery.placed().map(|placed| {
            let side = f64::from(placed.sprite.0);
            let (half, drop) = if placed.zoom > num!(1) { (side, side + side / 2.0 * real(placed.zoom)) } else { (side / 2.0, side) };
            [f64::from(placed.corner.x) + half, f64::from(placed.corner.y) + drop]
        }));
        let seen = Vec::from_iter(places.iter().map(|place| model.project([place.x.into(), place.y.into(), 0.0])).filter(|seen| seen[2] > 0.0));
        let near = |foot: &[f64; 2], seen: &[f64; 3]| (foot[0] - seen[0]).abs() < 0.8 && (foot[1] - seen[1]).abs() < 0.8;
        prop_assert!(feet.iter().all(|foot| seen.iter().any(|seen| near(foot, seen))));
        for seen in seen.iter().filter(|[x, y, ahead]| (0.0..240.0).contains(x) && (1.0..160.0).contains(y) && *ahead > 30.0) {
            prop_assert!(feet.iter().any(|foot| near(foot, seen)), "{seen:?} was culled");
        }
    }

    #[test]
    fn fog_thickens_evenly_from_near_to_far(camera in camera(), near in 40..400, far in 600..4000) {
        let (mut table, fog) = (LineTable::new(), Fog::new(near, far));
        fog.show(&mut table, MAP, &camera);
        let (model, rise) = (Pinhole::of(&camera), f64::from(80 - camera.horizon()));
        for line in 0..160 {
            let distance = model.eye[2] * (model.focal.powi(2) + rise * rise) / model.focal / f64::from(line - camera.horizon());
            let clear = (1.0 / distance - 1.0 / f64::from(far)) / (1.0 / f64::from(near) - 1.0 / f64::from(far));
            let exact = if line > camera.horizon() { 16.0 * clear.clamp(0.0, 1.0) } else { 0.0 };
            let (ground, air) = Target::alpha().value(&table, line).unwrap().weights();
            prop_assert!(ground + air == 16 && (f64::from(ground) - exact).abs() < 0.6, "line {line}: {ground} for {exact}");
        }
    }
}
