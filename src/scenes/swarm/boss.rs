//! The moth: one sprite and its mirror image, which wobble line by line when it is hit.

use alloc::vec::Vec;

use agb::display::{Priority, object::Object};
use agb::fixnum::{Num, Vector2D, vec2};
use rasterline::maths::{sin, step_of, turned};
use rasterline::{Look, lines::Sine};

use super::art;
use crate::scene::Frame;

/// The line of its core, about which it bobs.
pub const LINE: i32 = 42;
/// The hits that it takes.
pub const LIFE: u32 = 48;
/// A sprite's width and height.
const SIDE: i32 = 64;
/// The frames of `boss.png` in a beat of the wings. Each shows for 8 frames.
const BEAT: [usize; 8] = [0, 0, 1, 2, 3, 3, 2, 1];
/// Frames for which it wobbles after a hit, and after the last.
const FLINCH: i32 = 32;
const FALL: i32 = 128;
/// The wobble's length in lines, and its period in frames.
const WAVELENGTH: i32 = 32;
const PERIOD: i32 = 16;

pub struct Boss {
    /// Its left and right halves, for each frame of the sheet.
    halves: Vec<[Look; 2]>,
    /// They keep the halves in video memory.
    _objects: Vec<[Object; 2]>,
    core: Vector2D<i32>,
    life: u32,
    /// Frames of wobbling to come.
    reeling: i32,
    /// How far a hit throws its lines, in pixels.
    pub wobble: i32,
}

impl Boss {
    pub fn new() -> Self {
        let halves = art::BOSS.iter().map(|sprite| {
            [false, true].map(|is_right| {
                let mut half = Object::new(sprite);
                half.set_hflip(is_right).set_priority(Priority::P1);
                half
            })
        });
        let _objects: Vec<[Object; 2]> = halves.collect();
        let halves = _objects.iter().map(|halves| halves.each_ref().map(Look::from)).collect();
        Self { halves, _objects, core: hover(0), life: LIFE, reeling: 0, wobble: 6 }
    }

    pub fn column(&self) -> i32 {
        self.core.x
    }

    pub fn life(&self) -> u32 {
        self.life
    }

    /// Whether it has taken its last hit since the last update.
    pub fn has_just_fallen(&self) -> bool {
        self.reeling == FALL
    }

    pub fn update(&mut self, clock: u16) {
        self.core = hover(clock);
        self.reeling = (self.reeling - 1).max(0);
        if self.life == 0 && self.reeling == 0 {
            self.life = LIFE;
        }
    }

    /// Whether a shot hits it, which it then feels.
    pub fn stops(&mut self, shot: Vector2D<i32>) -> bool {
        let offset = shot - self.core;
        let is_hit = self.life > 0 && offset.x.abs() < 48 && offset.y < 20;
        if is_hit {
            self.life -= 1;
            self.reeling = if self.life > 0 { FLINCH } else { FALL };
        }
        is_hit
    }

    pub fn show(&self, frame: &mut Frame, clock: u16) {
        let halves = &self.halves[BEAT[usize::from(clock / 8) % BEAT.len()]];
        let amplitude = Num::new(self.wobble * self.reeling) / FLINCH;
        let phase = turned(Num::new(0), step_of(PERIOD), clock.into());
        let sine = Sine::new(amplitude, phase, step_of(WAVELENGTH));
        for (&half, left) in halves.iter().zip([-SIDE, 0]) {
            let sprite = frame.sprite(half, self.core + vec2(left, -SIDE / 2));
            if self.reeling > 0 {
                sprite.x().write(frame, sprite.lines(), |mut cells| cells.sine(sine));
            }
        }
    }
}

fn hover(clock: u16) -> Vector2D<i32> {
    let swing = |period, reach: i32| {
        (sin(turned(Num::new(0), step_of(period), clock.into())) * reach).round()
    };
    vec2(120 + swing(512, 10), LINE + swing(128, 2))
}
