//! A plane's ceiling and its fog, against rays traced in floating point.

use std::f64::consts::TAU;

use fastrand::Rng;
use rasterline::prelude::*;

const MAP: AffineLayer = AffineLayer::new(2, Affine::IDENTITY);

fn real(number: Num<i32, 8>) -> f64 {
    f64::from(number.to_raw()) / 256.0
}

/// A camera, and the altitude of a ceiling above it.
fn any_view(random: &mut Rng) -> (Camera, Num<i32, 8>) {
    let mut camera = Camera::new().on(random.i32(-60..60)..random.i32(100..220));
    camera.set_position(vec2(random.i32(0..500).into(), random.i32(0..500).into()));
    camera.set_yaw(Angle::from_raw(random.i32(..))).set_height(random.i32(4..100).into());
    camera.set_pitch(Angle::from_raw(random.i32(-6000..6000)));
    (camera, camera.height() + random.i32(4..100))
}

/// Where the ray through column `x` of a `line` meets the ceiling.
fn traced(camera: &Camera, altitude: Num<i32, 8>, x: f64, line: f64) -> [f64; 2] {
    let (focal, viewport) = (f64::from(camera.focal_length()), camera.viewport());
    let axis = f64::from((viewport.start + viewport.end) / 2);
    let (sin, cos) = (axis - f64::from(camera.horizon())).atan2(focal).sin_cos();
    let (ahead, up) = (focal * cos - (line - axis) * sin, -focal * sin - (line - axis) * cos);
    let length = real(altitude - camera.height()) / up;
    let (right, ahead) = ((x - 120.0) * length, ahead * length);
    let (sin, cos) = (f64::from(camera.yaw().to_raw()) / 65536.0 * TAU).sin_cos();
    let eye = camera.position();
    [real(eye.x) + right * cos + ahead * sin, real(eye.y) + right * sin - ahead * cos]
}

#[test]
fn a_ceiling_lies_where_rays_meet_it() {
    let mut random = Rng::with_seed(21);
    for _ in 0..400 {
        let ((camera, altitude), mut frame) = (any_view(&mut random), LineTable::new());
        Plane::new(&camera).ceiling(altitude).show(&mut frame, MAP);
        for line in ALL_LINES {
            let shown = MAP.affine().value(&frame, line);
            assert_eq!(shown.is_some(), camera.ceiling_lines().contains(&line));
            let Some(Affine { matrix, origin }) = shown.filter(|_| line < camera.horizon() - 1)
            else {
                continue;
            };
            for x in [0, 120, 239] {
                let steps = [matrix.a, matrix.c].map(|step| f64::from(step.to_raw()) / 256.0);
                let [upper, lower] = [-0.1, 0.1]
                    .map(|off| traced(&camera, altitude, x.into(), f64::from(line) + off));
                for (axis, start) in [origin.x, origin.y].into_iter().enumerate() {
                    let (at, slack) = (
                        real(start) + steps[axis] * f64::from(x),
                        0.6 + (upper[axis] - lower[axis]).abs(),
                    );
                    assert!(
                        (at - (upper[axis] + lower[axis]) / 2.0).abs()
                            <= slack + 0.1 * steps[0].hypot(steps[1]),
                        "{camera:?}: ({x}, {line})"
                    );
                }
            }
        }
    }
}

#[test]
fn a_tunnel_is_the_ceiling_over_the_ground() {
    let (mut random, fog) = (Rng::with_seed(22), Fog::new(90, 700));
    for _ in 0..400 {
        let (camera, altitude) = any_view(&mut random);
        let plane = Plane::new(&camera);
        let sides = [
            (plane, fog),
            (plane.ceiling(altitude), fog.ceiling(altitude)),
            (plane.tunnel(altitude), fog.tunnel(altitude)),
        ];
        let [ground, ceiling, tunnel] = sides.map(|(plane, fog)| {
            let mut frame = LineTable::new();
            plane.show(&mut frame, MAP);
            fog.show(&mut frame, MAP, &camera);
            assert!(frame.check().is_ok());
            frame
        });
        for line in camera.viewport() {
            let alone = if line < camera.horizon() { &ceiling } else { &ground };
            assert_eq!(Target::alpha().value(&tunnel, line), Target::alpha().value(alone, line));
            if line != camera.horizon() {
                assert_eq!(MAP.affine().value(&tunnel, line), MAP.affine().value(alone, line));
            }
        }
    }
}

#[test]
fn a_ceilings_fog_thickens_with_its_distance() {
    let mut random = Rng::with_seed(23);
    for _ in 0..400 {
        let ((camera, altitude), mut frame) = (any_view(&mut random), LineTable::new());
        let (near, far) = (random.i32(30..300), random.i32(400..2000));
        Fog::new(near, far).ceiling(altitude).show(&mut frame, MAP, &camera);
        let (focal, viewport) = (f64::from(camera.focal_length()), camera.viewport());
        let slant = focal.hypot(f64::from((viewport.start + viewport.end) / 2 - camera.horizon()));
        let reach = real(altitude - camera.height()) * slant * slant / focal;
        for line in viewport {
            let nearness = f64::from(camera.horizon() - line) / reach;
            let [near, far] = [near, far].map(|distance| 1.0 / f64::from(distance));
            let exact = 16.0 * ((nearness - far) / (near - far)).clamp(0.0, 1.0);
            let alpha = Target::alpha().value(&frame, line).unwrap();
            let weight = (0..=16).find(|&weight| alpha == Alpha::new(weight, 16 - weight)).unwrap();
            assert!((f64::from(weight) - exact).abs() <= 0.6, "line {line}: {weight} for {exact}");
        }
    }
}
