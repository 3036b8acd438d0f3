//! The player's car: how it drives, and steers itself.

use agb::fixnum::{Num, num};
use rasterline::art::RoadObject;

use super::{art::COURSE, billboards::PLAYER};
use crate::scene::{Sound, Sounds};

/// The frames that it takes to reach full lock.
pub const FULL_LOCK: i32 = 8;
/// Past this many pixels from the road's middle a wheel is on the verge, and it can go no further
/// than the second.
const VERGE: i32 = 124;
const LIMIT: i32 = 232;
/// The most km/h that the verge allows.
const ROUGH_SPEED: i32 = 70;
/// The frames for which a crash throws it in the air.
const HOP: i32 = 24;

#[derive(Clone, Copy)]
pub struct Controls {
    /// From `-FULL_LOCK`, to the left, to `FULL_LOCK`.
    pub lock: i32,
    pub accelerates: bool,
    pub brakes: bool,
}

pub struct Car {
    pub position: Num<i32, 8>,
    pub x: Num<i32, 8>,
    pub lock: i32,
    /// In km/h, as `speed` is.
    pub top_speed: i32,
    speed: Num<i32, 8>,
    /// What a knock still adds to `x` in a frame.
    slide: Num<i32, 8>,
    airborne: i32,
    /// The frames for which its tyres have been squealing.
    skid: u32,
}

/// A frame's steps at so many km/h.
pub fn travel(speed: i32) -> Num<i32, 8> {
    Num::from_raw((speed * 5 + 8) >> 4)
}

impl Car {
    pub fn new(position: Num<i32, 8>) -> Self {
        let (x, speed, slide) = (num!(0), num!(0), num!(0));
        Self { position, x, lock: 0, top_speed: 240, speed, slide, airborne: 0, skid: 0 }
    }

    pub fn speed(&self) -> i32 {
        self.speed.round()
    }

    pub fn object(&self) -> RoadObject {
        RoadObject { position: self.position, x: self.x.round() as i16, kind: PLAYER }
    }

    /// Runs a frame, and returns the steps that it covered.
    pub fn drive(&mut self, controls: Controls, sounds: &mut Sounds) -> Num<i32, 8> {
        self.lock += (controls.lock - self.lock).signum();
        self.speed = (self.speed + self.acceleration(controls)).max(num!(0));
        let (speed, throw) = (self.speed(), self.throw());
        // A pixel a frame for each two of lock, once it is moving well.
        let steering = Num::from_raw(self.lock * speed.min(64) * 2);
        self.x = (self.x + steering + throw + self.slide).clamp(Num::new(-LIMIT), Num::new(LIMIT));
        self.slide = self.slide * 7 / 8;
        self.airborne = (self.airborne - 1).max(0);

        let is_cornering = throw.abs() > num!(3) && self.lock * throw.floor() < -12;
        self.skid =
            if is_cornering || (controls.brakes && speed > 160) { self.skid + 1 } else { 0 };
        if self.skid % 24 == 1 {
            sounds.play(Sound::Skid);
        }
        // Four gears, each of which climbs to a higher note than the last.
        sounds.engine(45 + speed as u32 / 4 + (speed - (speed / 64).min(3) * 64) as u32 * 3 / 4);

        self.position = COURSE.wrap(self.position + travel(speed));
        travel(speed)
    }

    fn acceleration(&self, controls: Controls) -> Num<i32, 8> {
        let most =
            if self.is_on_verge() { ROUGH_SPEED.min(self.top_speed) } else { self.top_speed };
        let spare = Num::new(most) - self.speed;
        if controls.brakes {
            num!(-2.5)
        } else if !controls.accelerates {
            spare.clamp(num!(-2), num!(-0.5))
        } else {
            spare.clamp(num!(-2), num!(1.5) - self.speed / 256)
        }
    }

    /// The pixels by which a frame of this bend throws it to the right.
    fn throw(&self) -> Num<i32, 8> {
        let squared = Num::from_raw((self.speed() * self.speed() * 3) >> 9);
        -COURSE.step_at(self.position).curve() * squared
    }

    /// What would keep it `lane` pixels right of the road's middle.
    pub fn controls_for(&self, lane: i32) -> Controls {
        let wanted = ((Num::new(lane) - self.x) / 8).clamp(num!(-6), num!(6)) - self.throw() * 2;
        let lock = wanted.round().clamp(-FULL_LOCK, FULL_LOCK);
        Controls { lock, accelerates: self.throw().abs() < num!(3.4), brakes: false }
    }

    /// It has run into the back of a vehicle that is at `x` and doing `speed`.
    pub fn bump(&mut self, x: i32, speed: i32, sounds: &mut Sounds) {
        self.speed = Num::new(speed * 3 / 4);
        self.slide = if self.x.floor() < x { num!(-3) } else { num!(3) };
        self.airborne = HOP / 2;
        sounds.play(Sound::Bump);
    }

    /// It has hit something by the road, and is thrown back toward the middle.
    pub fn crash(&mut self, sounds: &mut Sounds) {
        self.speed /= 8;
        self.slide = -self.x / 14;
        self.airborne = HOP;
        sounds.play(Sound::Blast);
    }

    pub fn raises_dust(&self) -> bool {
        self.skid > 0 || (self.is_on_verge() && self.speed() > 10)
    }

    /// How many pixels it is off the ground.
    pub fn hop(&self, clock: u8) -> i32 {
        let is_shaken = self.is_on_verge() && self.speed() > 10 && clock & 2 == 0;
        self.airborne * (HOP - self.airborne) / 16 + i32::from(is_shaken)
    }

    fn is_on_verge(&self) -> bool {
        self.x.abs() > Num::new(VERGE)
    }
}
