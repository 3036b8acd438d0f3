//! A craft of the grand tour: it hovers, so it drifts wide in a bend and bounces off the rails.

use agb::fixnum::{Num, Vector2D, num, vec2};
use rasterline::Angle;

use super::art::SKYWAY;
use super::laps::{Line, Point, Progress, heading};

/// The turn in a frame, for each frame of lock.
const TURN: Angle = Num::from_raw(30);
/// With the camera's swing, this keeps within the 16 px a frame at which the map streams.
const TOP_SPEED: i32 = 12;
/// A point of the racing line counts as passed from within this many pixels.
const NEAR: i32 = 160;
/// How near two craft come before they bump, in pixels.
const ELBOW_ROOM: i32 = 20;

/// What a craft met in a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Met {
    Road,
    Rough,
    Dash,
    Rail,
}

#[derive(Clone, Copy)]
pub struct Craft {
    pub position: Point,
    pub yaw: Angle,
    /// From `-FULL_LOCK`, to the left, to `FULL_LOCK`.
    pub lock: i32,
    /// What its jets are good for. Its velocity follows that, and its nose, a little late.
    pub speed: Num<i32, 8>,
    velocity: Point,
    pub progress: Progress,
}

impl Craft {
    pub fn new(position: Vector2D<i32>) -> Self {
        Self {
            position: position.change_base(),
            yaw: num!(0),
            lock: 0,
            speed: num!(0),
            velocity: Point::default(),
            progress: Progress::default(),
        }
    }

    /// The lock that would follow the racing line, `lane` pixels to its right.
    pub fn lock_for(&self, line: &Line, lane: i32) -> i32 {
        self.progress.lock_for(line, self.position, self.yaw, lane, 8)
    }

    pub fn rank(&self, line: &Line) -> impl Ord + use<> {
        self.progress.rank(line, self.position)
    }

    /// Runs a frame toward a lock and a speed. If it `slides`, the lock moves it sideways.
    pub fn fly(&mut self, line: &Line, lock: i32, speed: Num<i32, 8>, slides: bool) -> Met {
        self.lock += (lock - self.lock).clamp(-2, 2);
        let (x, y) = cell_of(self.position);
        let (met, change) = match SKYWAY.class(x, y) {
            "dash" => (Met::Dash, (speed * 7 / 4 - self.speed).max(num!(0))),
            "rough" => (Met::Rough, (speed / 2 - self.speed).clamp(num!(-0.16), num!(0.04))),
            _ => (Met::Road, (speed - self.speed).clamp(num!(-0.06), num!(0.05))),
        };
        self.speed = (self.speed + change).min(TOP_SPEED.into());

        let nose = heading(self.yaw);
        let mut thrust = nose * self.speed;
        if slides {
            thrust += vec2(-nose.y, nose.x) * self.lock / 4;
        } else {
            self.yaw = Num::from_raw((self.yaw + TURN * self.lock).to_raw() & 0xFFFF);
        }
        self.velocity += (thrust - self.velocity) / 8;
        let is_clear = self.shift(self.velocity);
        if !is_clear {
            self.rebound(line);
        }
        self.progress.pass(line, self.position, NEAR);
        self.progress.fall_back(line, self.position);
        if is_clear { met } else { Met::Rail }
    }

    /// Pushes two craft apart if they touch, and says whether they did.
    pub fn jostle(&mut self, other: &mut Self) -> bool {
        let apart = self.position - other.position;
        let touch = apart.x.abs().max(apart.y.abs()) < ELBOW_ROOM.into();
        if touch {
            self.velocity += apart / 16;
            other.velocity -= apart / 16;
        }
        touch
    }

    /// Moves it unless a rail is in the way, and says whether it did.
    fn shift(&mut self, step: Point) -> bool {
        let (x, y) = cell_of(self.position + step);
        let is_clear = !SKYWAY.blocks(x, y);
        if is_clear {
            self.position += step;
        }
        is_clear
    }

    /// Throws it back toward the racing line, slower, with its nose turned a little from the rail.
    fn rebound(&mut self, line: &Line) {
        let [before, next] = self.progress.stretch(line);
        let along = (next - before).change_base::<Num<i32, 8>>().fast_normalise();
        let is_right = (next - before).cross(self.position.floor() - before) > 0;
        let inward = vec2(along.y, -along.x) * if is_right { 1 } else { -1 };
        self.velocity = along * (self.velocity.dot(along) * 3 / 4) + inward * 3;
        self.speed = self.speed * 13 / 16;
        let nose = heading(self.yaw);
        if nose.dot(inward) < num!(0) {
            self.yaw += TURN * 40 * nose.cross(inward).to_raw().signum();
        }
        if !self.shift(self.velocity) {
            self.shift(inward * 3);
        }
    }
}

fn cell_of(point: Point) -> (usize, usize) {
    ((point.x.floor() >> 4) as usize, (point.y.floor() >> 4) as usize)
}
