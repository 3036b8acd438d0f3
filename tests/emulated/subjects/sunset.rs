//! The `sunset` scene against a host rendering of its effects' formulas.

use std::collections::HashSet;
use std::f64::consts::TAU;

use rasterline_assets::Image;
use rasterline_emulated::Console;
use rasterline_runner::{Keys, Options};

use crate::backdrop::{Backdrop, art, channels, enter, sample};

struct Model {
    pictures: [Image; 5],
    window: (f64, f64),
    mosaic_and_fade: bool,
}

/// The whole pixels within reach of a value that the effect's table rounds.
fn near(exact: f64) -> impl Iterator<Item = i32> + Clone {
    (exact - 0.56).ceil() as i32..=(exact + 0.56).floor() as i32
}

impl Model {
    fn shows_line(&self, backdrop: &Backdrop, age: i32, line: i32) -> bool {
        let [land, clouds, sun, air, glow] = &self.pictures;
        let (row, depth) = (line.min(207 - line), f64::from(line - 104));
        let sine = |turns: f64| (turns * TAU).sin();

        let ripple = 7.0 * (depth + 16.0) / 96.0
            * sine(f64::from(age) / 64.0 - 12.0 * depth / (depth + 32.0));
        let (phase, along) = (f64::from(age) * 683.0 / 65536.0, f64::from(row) * 5461.0 / 65536.0);
        let waves = 5.0 * sine(phase + along) + 3.0 * sine(3.0 * phase + 1.75 * along);
        let shimmer = 3.0 * f64::from((row - 49).max(0)) / 54.0 * waves / 8.0;
        let wind = 2 * age
            / match row {
                ..28 => 4,
                28..50 => 8,
                50..66 => 16,
                _ => 32,
            };

        let ramp = |from: i32, to: i32, first: i32, last: i32| {
            (f64::from(from) + f64::from((to - from) * (line - first)) / f64::from(last - first))
                .round() as i32
        };
        let top = if self.mosaic_and_fade { 15 } else { 2 };
        let dusk =
            if line < 104 { ramp(top, 2, 0, 103) } else { ramp(4, (top + 3).min(16), 104, 159) };
        let block = if self.mosaic_and_fade && (66..132).contains(&line) {
            ramp(2, 12, 66, 131)
        } else {
            1
        };

        near(if line < 104 { 0.0 } else { ripple }).any(|ripple| {
            near(shimmer).any(|shimmer| {
                backdrop.all(line, |x, shown| {
                    let left = 8 + x / block * block + ripple;
                    let is_disc = sun
                        .index((left + shimmer).rem_euclid(256) as usize, row as usize)
                        == Some(1);
                    let sun = if is_disc {
                        sample(glow, 0, line)
                    } else {
                        sample(sun, left + shimmer, row)
                    };
                    let colour =
                        sample(land, left, row).or(sample(clouds, left + wind, row)).or(sun);
                    let colour = channels(colour.or(sample(air, 0, line)).unwrap());
                    let off_centre = (f64::from(x) + 0.5 - self.window.0)
                        .hypot(f64::from(line) + 0.5 - self.window.1);
                    let dusk = if off_centre <= 56.0 { 0 } else { dusk };
                    (0..3).all(|c| {
                        (colour[c] - colour[c] * dusk / 16 - channels(shown)[c]).abs()
                            <= i32::from(dusk > 0)
                    })
                })
            })
        })
    }
}

#[test]
fn every_line_is_the_models_as_the_window_moves_and_with_the_mosaic_and_fade() {
    let pictures =
        ["land", "clouds", "sun", "air", "glow"].map(|name| art(&format!("sunset/{name}")));
    let mut model = Model { pictures, window: (120.0, 88.0), mosaic_and_fade: false };
    let (mut console, mut ages) = (enter("sunset", 0), Vec::from_iter(0..80));
    for count in 0..140 {
        let backdrop = Backdrop::of(&console);
        ages.retain(|age| (0..160).all(|line| model.shows_line(&backdrop, age + count, line)));
        assert_eq!(ages.len(), 1, "frame {count}");
        // A press shows on the frame after it.
        console.hold(match count {
            ..50 => Keys::RIGHT | Keys::UP,
            70 => Keys::A | Keys::B,
            _ => Keys::NONE,
        });
        if (1..=50).contains(&count) {
            model.window = (model.window.0 + 2.0, (model.window.1 - 2.0).max(0.0));
        }
        model.mosaic_and_fade = count >= 71;
        assert!(!console.frame().lagged);
    }
}

#[test]
fn six_registers_and_a_palette_entry_change_on_one_line() {
    let mut console = Console::scene("sunset", 0, Options::new().lines(true));
    let changes = |console: &mut Console| {
        let lines = console.frame().lines;
        let changed =
            lines.windows(2).filter(|pair| pair[0].palette != pair[1].palette).map(|pair| {
                let addresses = (0x0400_0008..=0x0400_0054).step_by(2);
                addresses
                    .filter(|&at| pair[0].register(at) != pair[1].register(at))
                    .collect::<HashSet<_>>()
                    .len()
            });
        changed.max().unwrap()
    };
    assert!((0..60).all(|_| changes(&mut console) >= 6));
}
