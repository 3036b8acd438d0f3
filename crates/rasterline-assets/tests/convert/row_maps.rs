//! A twister's strip and a globe's shading, against their geometry.

use std::f64::consts::TAU;

use rasterline_assets::{GlobeShading, Image, TwisterStrip};

use crate::assert_refused;
use crate::hardware::grid;
use crate::png_file::Drawing;

/// So many faces, each of one colour.
fn faces(count: usize) -> Image {
    Drawing::new(4, count, |_, y| y + 1).rgba("faces.png")
}

#[test]
fn each_row_of_a_strip_shows_the_face_that_a_ray_meets_first() {
    for count in [3, 4, 7] {
        let faces = faces(count);
        let strip = TwisterStrip::new(64, 128).shades(1).draw(&faces).unwrap();
        for (x, row) in grid(64, 128, |x, row| (x, row)) {
            let across = (x as f64 + 0.5) / 32.0 - 1.0;
            // How near the viewer the ray crosses a face, if it does.
            let crossing = |face: usize| {
                let [(from, near), (to, next)] = [-0.5, 0.5].map(|corner| {
                    (TAU * (row as f64 / 128.0 + (face as f64 + corner) / count as f64)).sin_cos()
                });
                let share = (across - from) / (to - from);
                (0.0..1.0).contains(&share).then_some((near + (next - near) * share, face))
            };
            let first = (0..count).filter_map(crossing).max_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(strip.colour(x, row), first.and_then(|(_, face)| faces.colour(0, face)));
        }
    }
}

#[test]
fn a_face_darkens_as_it_turns_from_the_light() {
    let strip = TwisterStrip::new(64, 64).draw(&Image::stack(&[&faces(1); 4]).unwrap()).unwrap();
    let light =
        |x| [0, 5, 10].map(|shift| strip.colour(x, 8).unwrap() >> shift & 31).iter().sum::<u16>();
    assert!(2 * light(16) > 3 * light(48), "{} and {}", light(16), light(48));
}

#[test]
fn a_shadow_deepens_away_from_the_light_and_fills_the_hole_in_the_sky() {
    let shading = GlobeShading::new(40).light(-0.5, 0.0);
    let shadow = shading.draw().unwrap();
    let sky = shading.cut_out(&Drawing::new(96, 96, |_, _| 1).rgba("sky.png"), (48, 48)).unwrap();
    for (x, y) in grid(96, 96, |x, y| (x, y)) {
        let distance = (x as f64 - 47.5).hypot(y as f64 - 47.5);
        assert_eq!(sky.colour(x, y).is_none(), distance < 40.0);
        assert!(distance < 40.0 || shadow.colour(x, y).is_none());
    }
    // The mean blue of a block on the equator, where a clear pixel counts as full.
    let light = |left: usize| -> u16 {
        grid(4, 4, |x, y| shadow.colour(left + x, 46 + y).map_or(31, |colour| colour >> 10))
            .iter()
            .sum()
    };
    assert_eq!(light(28), 16 * 31);
    assert!([28, 60, 68, 76, 82].map(light).is_sorted_by(|a, b| a > b) && light(9) < light(28));
}

#[test]
fn sizes_that_make_no_picture_are_refused() {
    assert_refused(TwisterStrip::new(64, 64).draw(&faces(2)), &["faces.png", "3 to 32 faces"]);
    assert_refused(TwisterStrip::new(60, 64).draw(&faces(4)), &["faces.png", "60x64"]);
    assert_refused(TwisterStrip::new(64, 64).shades(0).draw(&faces(4)), &["0 shades"]);
    assert_refused(GlobeShading::new(0).draw(), &["radius of 0"]);
    assert_refused(GlobeShading::new(9).light(f64::NAN, 0.0).draw(), &["NaN"]);
}
