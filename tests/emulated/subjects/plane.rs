//! The `plane` scene against a pinhole camera in floating point, and its objects and laps.

use std::f64::consts::TAU;

use rasterline_assets::Image;
use rasterline_emulated::Console;
use rasterline_runner::{Frame, Keys, Options};

use crate::backdrop::{Backdrop, art, channels};
use crate::panel;

const FOCAL: f64 = 165.0;
const HEIGHT: f64 = 48.0;
const HORIZON: i32 = 66;

/// The flight as the scene's rules give it.
#[derive(Clone, Copy, Default)]
struct Flight {
    x: f64,
    y: f64,
    yaw: f64,
    bank: i32,
}

impl Flight {
    fn step(&mut self, turn: i32) {
        self.bank += (12 * turn - self.bank).signum();
        self.yaw += f64::from(16 * self.bank) / 65536.0 * TAU;
        (self.x, self.y) = (self.x + 2.0 * self.yaw.sin(), self.y - 2.0 * self.yaw.cos());
    }

    /// Where the ray through a pixel meets the ground.
    fn ground_at(&self, x: f64, line: f64) -> (f64, f64) {
        let (dip, level) = f64::from(80 - HORIZON).atan2(FOCAL).sin_cos();
        let reach = HEIGHT / (FOCAL * dip + (line - 80.0) * level);
        let (right, ahead) = (reach * (x - 120.0), reach * (FOCAL * level - (line - 80.0) * dip));
        let (sin, cos) = self.yaw.sin_cos();
        (self.x + right * cos + ahead * sin, self.y + right * sin - ahead * cos)
    }

    /// Whether each pixel of the ground is, through its line's fog, a texel within a pixel of the
    /// model's. Nearer the horizon than this, a pixel covers many texels.
    fn is_shown(&self, console: &Console, frame: &Frame, [ground, air]: &[Image; 2]) -> bool {
        let backdrop = Backdrop::of(console);
        (HORIZON + 24..160).rev().all(|line| {
            let air = channels(air.colour(0, (160 + line - HORIZON) as usize).unwrap());
            let clear = i32::from(frame.lines[line as usize].register(0x0400_0052) & 31);
            backdrop.all(line, |x, shown| {
                let (x, y) = self.ground_at(x.into(), line.into());
                [0.0, -0.7, 0.7].iter().any(|dx| {
                    [0.0, -0.7, 0.7].iter().any(|dy| {
                        let [x, y] =
                            [x + dx, y + dy].map(|at| at.floor().rem_euclid(256.0) as usize);
                        let texel = channels(ground.colour(x, y).unwrap());
                        (0..3).all(|c| {
                            ((texel[c] * clear + air[c] * (16 - clear)) / 16 - channels(shown)[c])
                                .abs()
                                <= 1
                        })
                    })
                })
            })
        })
    }
}

#[test]
fn the_plain_is_the_models_flying_straight_and_turning() {
    let mut console = Console::scene("plane", 0, Options::new().lines(true));
    panel::set(&mut console, 8, Keys::RIGHT, 1); // No objects.
    let pictures = [art("plane/plain/ground"), art("plane/plain/air")];
    let frame = console.frame();
    let mut flight = Flight::default();
    // The map repeats, so this finds the flight's age but for whole maps.
    assert!((0..128).any(|_| {
        flight.step(0);
        flight.is_shown(&console, &frame, &pictures)
    }));

    let mut last_turn = 0;
    for (keys, turn) in [(Keys::NONE, 0), (Keys::RIGHT, 1), (Keys::LEFT, -1), (Keys::LEFT, -1)] {
        console.hold(keys);
        for _ in 0..50 {
            // A press shows on the frame after it.
            flight.step(std::mem::replace(&mut last_turn, turn));
            let frame = console.frame();
            assert!(flight.is_shown(&console, &frame, &pictures), "frame {}", frame.number);
            assert!(!frame.lagged && frame.lines_written.len() >= 159);
        }
    }
}

#[test]
fn the_plain_shows_24_objects_at_once_and_six_of_them_tall() {
    let mut console = Console::scene("plane", 0, Options::new());
    let mut full = 0;
    for count in 0..1200 {
        console.hold(if count % 400 < 100 { Keys::RIGHT } else { Keys::NONE });
        console.frame_undrawn();
        // Less the hero and the shadow. Art gets a sprite over 32 px only if it is larger than that.
        let sprites = Backdrop::of(&console).sprites;
        let tall = sprites.iter().filter(|[_, lines]| lines.len() > 32).count() - 1;
        full += u32::from(sprites.len() - 2 >= 24 && tall >= 6);
    }
    assert!(full > 900, "only on {full} frames");
}

#[test]
fn left_alone_the_kart_drives_laps() {
    let (mut console, figures) =
        (Console::scene("plane", 1, Options::new()), art("plane/kart/figures"));
    for lap in 1..=3_usize {
        console.wait(if lap == 1 { 300 } else { 1900 });
        let screen = console.screen();
        let mut pixels = (0..16).flat_map(|y| (4..12).map(move |x| (x, y)));
        let shows = |(x, y): (usize, usize)| {
            figures.colour(16 * lap + x, y).is_none_or(|ink| ink == screen.pixel(36 + x, 5 + y))
        };
        assert!(pixels.all(shows), "lap {lap}");
    }
    assert_eq!(console.audit().lag_frames, 0);
}
