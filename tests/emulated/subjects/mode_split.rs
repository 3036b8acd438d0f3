//! The `mode_split` example against a host rendering: its picture above the split, and below it the
//! chequers that a pinhole camera sees.

use std::f64::consts::TAU;

use rasterline_assets::Image;
use rasterline_emulated::{Console, roms};
use rasterline_runner::Options;

use crate::backdrop::sample;

const FOCAL: f64 = 165.0;
const HEIGHT: f64 = 16.0;
const PITCH: f64 = -0.024 * TAU;
const CHEQUERS: [u16; 2] = [0x368B, 0x3334];
const BG2HOFS: u32 = 0x0400_0018;

/// Where the ray through a pixel meets the ground, after so many of the example's `steps`.
fn ground_at(steps: u16, x: usize, line: usize) -> (f64, f64) {
    // A thousandth of a turn, as 16 bits of fraction have it.
    let yaw_after = |step: u16| f64::from(step) * 65.0 / 65536.0 * TAU;
    let (east, north) = (1..=steps)
        .map(yaw_after)
        .fold((0.0, 0.0), |(east, north), yaw| (east + 0.5 * yaw.sin(), north + 0.5 * yaw.cos()));
    let (down, (dip, level)) = (line as f64 - 80.0, PITCH.sin_cos());
    let reach = HEIGHT / (FOCAL * dip + down * level);
    let (right, ahead) = (reach * (x as f64 - 120.0), reach * (FOCAL * level - down * dip));
    let (sin, cos) = yaw_after(steps).sin_cos();
    (east + right * cos + ahead * sin, right * sin - ahead * cos - north)
}

#[test]
fn slow_bg2_is_the_sky_down_to_the_split_and_the_plane_from_there() {
    let sky =
        Image::open(roms::in_repository("crates/rasterline/examples/common/valley.png")).unwrap();
    let split = (80.0 - FOCAL * PITCH.tan()).round() as usize + 6;
    let mut console = Console::boot(&roms::example("mode_split"), Options::new().lines(true));
    for _ in 0..4 {
        console.wait(50);
        // The sky moves a pixel at each step.
        let steps = console.frame().lines[0].register(BG2HOFS);
        assert!(steps > 20, "the sky stands still");
        let screen = console.screen();
        for (x, line) in (0..160).flat_map(|line| (0..240).map(move |x| (x, line))) {
            let shown = screen.pixel(x, line);
            if line < split {
                let model = sample(&sky, x as i32 + i32::from(steps), line as i32);
                assert_eq!(shown, model.unwrap_or(screen.pixel(0, 0)), "({x}, {line})");
                continue;
            }
            // A pixel near the horizon covers many texels, so either colour may do there.
            let slack = 0.5 + 60.0 / (line + 6 - split).pow(2) as f64 * 8.0;
            let (east, south) = ground_at(steps, x, line);
            let square =
                |(dx, dy): (f64, f64)| ((east + dx) / 16.0).floor() + ((south + dy) / 16.0).floor();
            let around = [-slack, 0.0, slack]
                .into_iter()
                .flat_map(|dx| [-slack, 0.0, slack].map(|dy| (dx, dy)));
            let mut colours =
                around.map(|offset| CHEQUERS[square(offset).rem_euclid(2.0) as usize]);
            assert!(colours.any(|colour| colour == shown), "({x}, {line}) after {steps} steps");
        }
    }
}
