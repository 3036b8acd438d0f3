//! The `swarm` scene in floating point. Times are frames since it began.

use std::f64::consts::TAU;

use rasterline_assets::Image;
use rasterline_runner::Screen;

use crate::backdrop::{art, channels, roundings, sample};

/// The status bar's first line.
pub const BAR: i32 = 148;

struct Pattern {
    tint: usize,
    count: i32,
    period: i32,
    /// In 1024ths of a turn.
    twist: i32,
    petals: i32,
    fired: i32,
    skipped: i32,
}

const RING: Pattern =
    Pattern { tint: 0, count: 52, period: 32, twist: 8, petals: 0, fired: 1, skipped: 0 };
const SPIRAL: Pattern =
    Pattern { tint: 1, count: 8, period: 4, twist: 11, petals: 0, fired: 9, skipped: 2 };
const ATTACKS: [[Pattern; 2]; 3] = [
    [RING, Pattern { tint: 2, count: 9, fired: 6, ..SPIRAL }],
    [SPIRAL, Pattern { tint: 0, twist: -11, ..SPIRAL }],
    [
        Pattern { tint: 2, count: 60, period: 40, twist: 80, petals: 6, ..RING },
        Pattern { count: 9, twist: -10, fired: 6, ..SPIRAL },
    ],
];

#[derive(Clone, Copy, PartialEq)]
enum Distortion {
    Horizontal,
    Interlaced,
    Vertical,
}

const BACKDROPS: [[(&str, Distortion); 2]; 3] = [
    [("comb", Distortion::Vertical), ("ripples", Distortion::Interlaced)],
    [("lattice", Distortion::Horizontal), ("pools", Distortion::Vertical)],
    [("scales", Distortion::Horizontal), ("flames", Distortion::Interlaced)],
];

#[derive(Clone, Copy, Debug)]
pub struct Bullet {
    /// Its pattern, its volley and its place in that.
    pub id: (usize, i32, i32),
    pub tint: usize,
    pub x: f64,
    pub y: f64,
    /// How far fixed point may have moved it, which grows as it flies.
    pub slack: f64,
}

impl Bullet {
    /// Where its sprite's corner may be.
    pub fn corners(self) -> impl Iterator<Item = (i32, i32)> {
        let slack = self.slack;
        let near = move |at: f64| (at - slack).floor() as i32 - 4..=(at + slack).floor() as i32 - 4;
        near(self.x).flat_map(move |x| near(self.y).map(move |y| (x, y)))
    }

    /// Whether it is on the screen however it is rounded.
    pub fn is_surely_shown(self) -> bool {
        self.is_shown(-self.slack)
    }

    fn is_shown(self, slack: f64) -> bool {
        let is_within =
            |at: f64, size: i32| (-2.0 - slack..f64::from(size) + 3.0 + slack).contains(&at);
        is_within(self.x, 240) && is_within(self.y, BAR)
    }
}

struct Layer {
    picture: Image,
    colours: [u16; 15],
    distortion: Distortion,
    wavelength: f64,
    /// Frames in a turn of the wave, and in a turn of the colours.
    period: f64,
    cycle: f64,
    /// Its colours are set on this frame of every four.
    turn: i32,
}

impl Layer {
    /// The scrolls that a line may have.
    fn scrolls(&self, line: i32, time: i32) -> Vec<(i32, i32)> {
        let drift = f64::from(256 - (time % 512 - 256).abs());
        let amplitude = ((4.0 + drift / 32.0) * 4.0).round() / 4.0;
        let step = 1.0 / self.wavelength + drift / 65536.0;
        let s = amplitude * (TAU * (f64::from(time) / self.period + step * f64::from(line))).sin();
        match self.distortion {
            Distortion::Interlaced if line % 2 == 1 => roundings(-s).map(|x| (x, 0)).collect(),
            Distortion::Horizontal | Distortion::Interlaced => {
                roundings(s).map(|x| (x, 0)).collect()
            }
            Distortion::Vertical => {
                roundings(s + drift / 1024.0 * f64::from(line)).map(|y| (0, y)).collect()
            }
        }
    }

    fn colour(&self, x: i32, y: i32, time: i32) -> [i32; 3] {
        let turns =
            (65536.0 / self.cycle).round() / 65536.0 * f64::from(time - (time - self.turn) % 4);
        let entry = self.picture.index(x.rem_euclid(256) as usize, y.rem_euclid(256) as usize);
        channels(self.colours[(usize::from(entry.unwrap()) - 1 + (turns * 15.0) as usize) % 15])
    }
}

pub struct Model {
    variant: usize,
    layers: [Layer; 2],
    boss: Image,
}

impl Model {
    pub fn new(variant: usize) -> Self {
        let layer = |place: usize, wavelength, period, cycle| {
            let (name, distortion) = BACKDROPS[variant][place];
            let (picture, mut colours) = (art(&format!("swarm/{name}")), [0; 15]);
            for (x, y) in (0..256).flat_map(|x| (0..256).map(move |y| (x, y))) {
                colours[usize::from(picture.index(x, y).unwrap()) - 1] =
                    picture.colour(x, y).unwrap();
            }
            Layer {
                picture,
                colours,
                distortion,
                wavelength,
                period,
                cycle,
                turn: 1 + 2 * place as i32,
            }
        };
        let layers = [layer(0, 128.0, 128.0, 120.0), layer(1, 256.0, -256.0, 60.0)];
        Self { variant, layers, boss: art("swarm/boss") }
    }

    /// The bullets that may be on the screen.
    pub fn bullets(&self, time: i32) -> Vec<Bullet> {
        let mut bullets = Vec::new();
        for (which, pattern) in ATTACKS[self.variant].iter().enumerate() {
            let volleys = (1..=time / pattern.period)
                .filter(|volley| (volley - 1) % (pattern.fired + pattern.skipped) < pattern.fired);
            for (volley, index) in volleys.flat_map(|n| (0..pattern.count).map(move |i| (n, i))) {
                let (born, round) =
                    (volley * pattern.period, f64::from(index) / f64::from(pattern.count));
                let swell = (TAU * round * f64::from(pattern.petals)).sin() / 8.0;
                let speed = 0.5 * (1.0 + swell);
                let age = f64::from(time - born);
                let distance = speed * (96.0 + age - (64.0 - age).max(0.0).powi(2) / 64.0);
                let heading = TAU * (round + f64::from(volley * pattern.twist) / 1024.0);
                let (x, _) = core(born);
                bullets.push(Bullet {
                    id: (which, volley, index),
                    tint: pattern.tint,
                    x: f64::from(x) + distance * heading.cos(),
                    y: 42.0 + distance * heading.sin(),
                    slack: distance / 150.0 + if age < 64.0 { 0.6 } else { 0.0 },
                });
            }
        }
        bullets.retain(|bullet| bullet.is_shown(bullet.slack));
        bullets
    }

    /// Whether a line shows the boss over the backdrop in these columns. The boss wobbles by
    /// `wobble` pixels.
    pub fn shows(
        &self,
        screen: &Screen,
        line: i32,
        columns: &[i32],
        time: i32,
        wobble: f64,
    ) -> bool {
        let [front, back] = &self.layers;
        let (core_x, core_y) = core(time);
        let pose = [0, 0, 1, 2, 3, 3, 2, 1][time as usize / 8 % 8];
        // mGBA shows a sprite's values a line above where a console does, so its last line rests.
        let wobble = if line == core_y + 31 { 0.0 } else { wobble };
        let shift = wobble * (TAU * (f64::from(time) / 16.0 + f64::from(line + 1) / 32.0)).sin();
        let is_right = |x: i32, shift: i32, a: (i32, i32), b: (i32, i32)| {
            let shown = screen.pixel(x as usize, line as usize);
            let (across, row) = (x - shift - core_x, line - core_y + 32);
            let column = if across < 0 { 64 + across } else { 63 - across };
            if column >= 0
                && (0..64).contains(&row)
                && let Some(colour) = sample(&self.boss, 64 * pose + column, row)
            {
                return shown == colour;
            }
            let (a, b) =
                (front.colour(x + a.0, line + a.1, time), back.colour(x + b.0, line + b.1, time));
            (0..3)
                .all(|channel| (2 * channels(shown)[channel] - a[channel] - b[channel]).abs() <= 1)
        };
        roundings(shift).any(|shift| {
            front.scrolls(line, time).into_iter().any(|a| {
                let mut scrolls = back.scrolls(line, time).into_iter();
                scrolls.any(|b| columns.iter().all(|&x| is_right(x, shift, a, b)))
            })
        })
    }
}

fn core(time: i32) -> (i32, i32) {
    let swing =
        |period: f64, reach: f64| (reach * (TAU * f64::from(time) / period).sin()).round() as i32;
    (120 + swing(512.0, 10.0), 42 + swing(128.0, 2.0))
}
