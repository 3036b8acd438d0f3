//! Hundreds of bullets, shown through a multiplexer.

use alloc::{boxed::Box, vec::Vec};
use core::hint::cold_path;

use agb::display::object::Object;
use agb::fixnum::{Num, Vector2D, vec2};
use rasterline::{Look, Multiplexer, WIDTH, lines::in_iwram};

use super::{art, bar, boss};
use crate::scene::{Frame, Tuner};
use crate::scenes::sprites::centred;

/// The most that there can be.
const CAPACITY: usize = 432;
/// The most entries of OAM that the bullets take.
const ENTRIES: u8 = 118;
/// A line's sprite cycles that are kept for all those, and so that the hardware has read the boss's
/// entries before the HBlank in which its wobble is written.
const OTHERS_CYCLES: u16 = 464;
/// A bullet is the middle 6×6 pixels of its sprite, so it shows until its middle is 3 px outside.
const SPRITE: i32 = 8;
const MARGIN: i32 = 2;
/// A bullet starts this many frames of flight from the boss's core, at three times its speed.
const HEAD_START: u32 = 32;
/// The frames over which it slows. That keeps the bullets thin where they are born.
const BRAKING: u32 = 64;
/// The side of the square, at the ship's middle, that a bullet's middle must enter to hit.
const HIT: i32 = 4;
const HIT_BITS: u32 = (256 * HIT as u32 - 1) * 0x1_0001;

/// The frames of `bullets.png`.
#[derive(Clone, Copy)]
pub enum Tint {
    Pink,
    Blue,
    Gold,
}

/// Two words that are never written again, as work RAM is slow: its place follows from its age.
#[derive(Clone, Copy)]
struct Bullet {
    /// [Packed](packed), so that one multiplication serves both ways.
    velocity: u32,
    /// From the top: the clock at its birth, in 16 bits, and its first column and its tint, in 8.
    birth: u32,
}

pub struct Bullets {
    all: Vec<Bullet>,
    limit: usize,
    clock: u16,
    multiplexer: Box<Multiplexer<CAPACITY>>,
    entries: u8,
    left_out: usize,
    /// They keep the tiles and the palette in video memory.
    sprites: Vec<Object>,
}

impl Bullets {
    pub fn new() -> Self {
        let sprites: Vec<_> = art::BULLETS.iter().map(|art| centred(art, vec2(0, 0))).collect();
        Self {
            all: Vec::with_capacity(CAPACITY),
            limit: CAPACITY,
            clock: 0,
            multiplexer: multiplexer(ENTRIES, &sprites),
            entries: ENTRIES,
            left_out: 0,
            sprites,
        }
    }

    /// How many are on the screen.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// How many of them the last frame had no room for.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// Adds a volley from the boss's core, in this `column`, unless it would pass the limit.
    pub fn fire(
        &mut self,
        column: i32,
        tint: Tint,
        velocities: impl ExactSizeIterator<Item = Vector2D<Num<i32, 8>>>,
    ) {
        if self.all.len() + velocities.len() <= self.limit {
            let (first, count) = (self.all.len(), velocities.len());
            let birth = u32::from(self.clock) << 16 | ((column + MARGIN) as u32) << 8 | tint as u32;
            self.all.resize(first + count, Bullet { velocity: 0, birth });
            let volley = &mut self.all[first..];
            in_iwram(move || {
                for (bullet, velocity) in volley.iter_mut().zip(velocities) {
                    bullet.velocity = packed(velocity);
                }
            });
        }
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    /// Hands each bullet to the multiplexer, or drops it if it has left. Says whether one hits `ship`.
    pub fn fly(&mut self, ship: Vector2D<i32>) -> bool {
        // The ones below keep the subtraction of a birth from borrowing.
        let now = u32::from(self.clock) << 16 | 0xFFFF;
        self.clock = self.clock.wrapping_add(1);
        let target = packed((ship + vec2(MARGIN - HIT / 2, -boss::LINE - HIT / 2)).change_base());
        let (mut remaining, mut has_hit) = (self.all.len(), false);
        let (count, hit) = (&mut remaining, &mut has_hit);
        let mut rest = self.all.iter_mut();
        self.multiplexer.add_all(core::iter::from_fn(move || {
            let bullet = rest.next()?;
            loop {
                let (place, tint) = (bullet.place(now), bullet.birth as u8);
                let x = i32::from((place >> 8) as u8) - MARGIN;
                let y = (place as i32 >> 24) + boss::LINE;
                if is_within(x, WIDTH) && is_within(y, bar::TOP) {
                    if place.wrapping_sub(target) & !HIT_BITS == 0 {
                        cold_path();
                        *hit = true;
                    }
                    return Some((x - SPRITE / 2, y - SPRITE / 2, tint.into()));
                }
                cold_path();
                *count -= 1;
                *bullet = *rest.next_back()?;
            }
        }));
        self.all.truncate(remaining);
        has_hit
    }

    pub fn show(&mut self, frame: &mut Frame) {
        self.left_out = self.multiplexer.show(frame);
    }

    pub fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("bullets", &mut self.limit, 0..=CAPACITY, 24, "");
        if tuner.number("OAM entries", &mut self.entries, 38..=ENTRIES, 8, "") {
            self.multiplexer = multiplexer(self.entries, &self.sprites);
        }
    }
}

impl Bullet {
    /// Its middle, [packed], from the left margin and the boss's line.
    #[inline(always)]
    fn place(self, now: u32) -> u32 {
        let age = now.wrapping_sub(self.birth) >> 16;
        let braking = BRAKING.saturating_sub(age);
        // In frames at its last speed.
        let flight = HEAD_START + BRAKING + age - braking * braking / BRAKING;
        self.velocity.wrapping_mul(flight).wrapping_add(self.birth & 0xFF00)
    }
}

/// A vector with 16 bits each way, y above x. Sums and multiples of these are packed too.
#[inline(always)]
fn packed(vector: Vector2D<Num<i32, 8>>) -> u32 {
    ((vector.y.to_raw() << 16) + vector.x.to_raw()) as u32
}

/// Whether a bullet shows on a side of the screen of this length.
#[inline(always)]
fn is_within(middle: i32, side: i32) -> bool {
    (middle + MARGIN) as u32 <= (side + 2 * MARGIN) as u32
}

/// The box comes first, so that the compiler can build its 3 KiB there and not on the stack.
#[inline(never)]
fn multiplexer(entries: u8, sprites: &[Object]) -> Box<Multiplexer<CAPACITY>> {
    let looks: Vec<_> = sprites.iter().map(Look::from).collect();
    Box::write(Box::new_uninit(), Multiplexer::new(&looks).at_most(entries).leaving(OTHERS_CYCLES))
}
