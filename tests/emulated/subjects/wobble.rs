//! The `wobble` scene against a host rendering in floating point.

use std::f64::consts::PI;

use rasterline_assets::Image;

use crate::backdrop::{Backdrop, art, enter, roundings, sample};

#[derive(Clone, Copy)]
struct Model {
    amplitude: (f64, f64),
    speed: f64,
    band: i32,
    step: f64,
    stripe: i32,
    /// Counts from the top, over a scroll of 6 px a frame, with entries 8 to 15 cycling.
    warps: bool,
}

const INFERNO: Model = Model {
    amplitude: (27.0, 24.0),
    speed: 2.5,
    band: 16,
    step: PI / 19.9,
    stripe: 2,
    warps: false,
};
const RIPPLE: Model = Model { step: PI / 6.0, ..INFERNO };

impl Model {
    /// Whether the screen is the picture as it should be after so many frames.
    fn matches(&self, picture: &Image, backdrop: &Backdrop, frames: i32, cycled: &[u16]) -> bool {
        (0..160).all(|line| {
            let y0 = line / self.stripe * self.stripe;
            let taper = 1.0 - 4.0 * (f64::from(y0) / 160.0 - 0.5).powi(2);
            let bands = (160.0 / f64::from(self.band)).ceil() as i32;
            let band = if self.warps { y0 / self.band } else { bands - 1 - y0 / self.band };
            let t = f64::from(frames) * self.speed / 59.7275 + self.step * f64::from(band);
            let scroll = if self.warps { -6 * frames } else { 0 };

            roundings(self.amplitude.1 * (2.0 * t + PI).sin() * taper).any(|down| {
                let source = (y0 + down).clamp(0, 160 - self.stripe) + line - y0;
                let y = (source + scroll).rem_euclid(256);
                roundings(self.amplitude.0 * t.sin() * taper).any(|right| {
                    backdrop.shows(line, |x| {
                        let x = (8 + x - right).rem_euclid(256);
                        match picture.index(x as usize, y as usize) {
                            Some(entry @ 8..) if self.warps => {
                                Some(cycled[(usize::from(entry) + frames as usize / 4) % 8])
                            }
                            _ => sample(picture, x, y),
                        }
                    })
                })
            })
        })
    }

    /// Finds the scene's age from its first frame, then follows it for a whole turn.
    fn check(&self, variant: usize, name: &str) {
        let picture = art(&format!("wobble/{name}"));
        let mut cycled = [0; 8];
        for (x, y) in (0..256).flat_map(|x| (0..160).map(move |y| (x, y))) {
            if let Some(entry @ 8..16) = picture.index(x, y) {
                cycled[usize::from(entry) - 8] = picture.colour(x, y).unwrap();
            }
        }
        let mut console = enter("wobble", variant);
        let mut ages: Vec<_> = (0..80).collect();
        for frames in 0..155 {
            let backdrop = Backdrop::of(&console);
            ages.retain(|age| self.matches(&picture, &backdrop, age + frames, &cycled));
            assert!(!ages.is_empty(), "frame {frames} is not the model's");
            let frame = console.frame();
            assert!(!frame.lagged && frame.lines_written.len() >= 159);
        }
        assert_eq!(ages.len(), 1);
    }
}

#[test]
fn inferno() {
    INFERNO.check(0, "fire");
}

#[test]
fn gentle() {
    Model { amplitude: (14.0, 2.0), speed: 2.6, step: 0.0, ..INFERNO }.check(1, "ruins");
}

#[test]
fn ripple() {
    RIPPLE.check(2, "storm");
}

#[test]
fn fine() {
    Model { band: 8, stripe: 1, ..RIPPLE }.check(3, "reactor");
}

#[test]
fn bold() {
    Model { band: 24, stripe: 4, ..RIPPLE }.check(4, "magma");
}

#[test]
fn warp() {
    Model { amplitude: (20.0, 12.0), band: 4, stripe: 1, warps: true, ..INFERNO }.check(5, "warp");
}
