//! What the boss fires. A ring and a spiral are one thing: a circle of bullets, every so often.

use agb::fixnum::{Num, num, vec2};
use rasterline::Angle;
use rasterline::lines::{quick_sin, quotient};

use super::bullets::{Bullets, Tint};
use crate::scene::{Sound, Sounds};

/// A volley of this many bullets is heard.
const LOUD: i32 = 32;
const QUARTER_TURN: u32 = 1 << 30;

/// Each variant's two patterns. The panel tunes the second.
pub const ATTACKS: [[Pattern; 2]; 3] = [
    [Pattern::new(Tint::Pink, 52, 32, 8), Pattern::new(Tint::Gold, 9, 4, 11).in_bursts(6, 2)],
    [
        Pattern::new(Tint::Blue, 8, 4, 11).in_bursts(9, 2),
        Pattern::new(Tint::Pink, 8, 4, -11).in_bursts(9, 2),
    ],
    [
        Pattern { petals: 6, ..Pattern::new(Tint::Gold, 60, 40, 80) },
        Pattern::new(Tint::Blue, 9, 4, -10).in_bursts(6, 2),
    ],
];

#[derive(Clone, Copy)]
pub struct Pattern {
    tint: Tint,
    /// Bullets in a volley, evenly round the circle.
    pub count: i32,
    /// Frames from one volley to the next.
    period: u8,
    /// How far each volley is turned from the last, clockwise.
    pub twist: Angle,
    /// In pixels a frame, once the bullets have slowed.
    pub speed: Num<i32, 8>,
    /// How often round the circle the speed swells by an eighth.
    petals: u32,
    /// So many volleys are fired, and so many skipped, which leaves gaps to fly through.
    burst: (u8, u8),
    /// Frames since the last volley, its place in the burst, and its direction, of 2³² a turn.
    waited: u8,
    volley: u8,
    aim: u32,
}

impl Pattern {
    /// The `twist` is in 1024ths of a turn.
    const fn new(tint: Tint, count: i32, period: u8, twist: i32) -> Self {
        let (twist, speed, burst) = (Num::from_raw(64 * twist), num!(0.5), (1, 0));
        Self { tint, count, period, twist, speed, petals: 0, burst, waited: 0, volley: 0, aim: 0 }
    }

    const fn in_bursts(self, fired: u8, skipped: u8) -> Self {
        Self { burst: (fired, skipped), ..self }
    }

    pub fn update(&mut self, column: i32, bullets: &mut Bullets, sounds: &mut Sounds) {
        self.waited += 1;
        if self.waited < self.period {
            return;
        }
        self.waited = 0;
        self.aim = self.aim.wrapping_add_signed(self.twist.to_raw() << 16);
        let (fired, skipped) = self.burst;
        if self.volley < fired {
            self.fire(column, bullets);
            if self.count >= LOUD {
                sounds.play(Sound::Volley);
            }
        }
        self.volley = if self.volley + 1 < fired + skipped { self.volley + 1 } else { 0 };
    }

    fn fire(&self, column: i32, bullets: &mut Bullets) {
        let Self { count, speed, petals, aim, .. } = *self;
        let step = (quotient(1 << 24, count) as u32) << 8;
        let velocities = (0..count as u32).map(move |index| {
            let round = index * step;
            // With no petals, this sine is 0.
            let swell = quick_sin(round.wrapping_mul(petals)).to_raw() >> 3;
            let speed = (speed.to_raw() * ((1 << 14) + swell)) >> 8;
            let part = |phase| Num::from_raw((quick_sin(phase).to_raw() * speed + (1 << 19)) >> 20);
            let heading = aim.wrapping_add(round);
            vec2(part(heading.wrapping_add(QUARTER_TURN)), part(heading))
        });
        bullets.fire(column, self.tint, velocities);
    }
}
