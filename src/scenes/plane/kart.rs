//! A kart: how it drives, steers itself, and counts its way round the course.

use agb::fixnum::{Num, Vector2D, num, vec2};
use rasterline::maths::{Angle, cos, sin};

use super::art::COURSE;

/// A point of the racing line counts as passed from within this many pixels.
const NEAR: i32 = 64;
/// The frames that it takes to reach full lock.
pub const FULL_LOCK: i32 = 10;
/// The turn in a frame, for each of those frames.
const TURN: Angle = Num::from_raw(36);

pub type Point = Vector2D<Num<i32, 8>>;
/// The racing line, from the finish.
pub type Line = [Vector2D<i32>];

#[derive(Clone, Copy)]
pub struct Kart {
    pub position: Point,
    pub yaw: Angle,
    /// From `-FULL_LOCK`, to the left, to `FULL_LOCK`.
    pub lock: i32,
    speed: Num<i32, 8>,
    /// The point of the racing line that it is making for.
    next: usize,
    /// The times that it has crossed the finish, from behind which it starts.
    pub lap: u32,
}

impl Kart {
    pub fn new(position: Vector2D<i32>) -> Self {
        let position = position.change_base();
        Self { position, yaw: num!(0), lock: 0, speed: num!(0), next: 0, lap: 0 }
    }

    /// A pixel the way that it points.
    pub fn heading(&self) -> Point {
        vec2(sin(self.yaw).change_base(), -cos(self.yaw).change_base::<i32, 8>())
    }

    /// The lock that would follow the racing line, `lane` pixels to its right.
    pub fn lock_for(&self, line: &Line, lane: i32) -> i32 {
        let aim = line.get(self.next + 1).unwrap_or(&line[0]);
        let (way, heading) = (aim.change_base() - self.position, self.heading());
        let right = heading.cross(way).round() + lane;
        let behind = heading.dot(way) < num!(0);
        if behind {
            FULL_LOCK * (right | 1).signum()
        } else {
            (right / 2).clamp(-FULL_LOCK, FULL_LOCK)
        }
    }

    /// Runs a frame toward a lock and a speed, of which grass allows half and a boost gives double.
    /// Returns whether the shore stopped it.
    pub fn drive(&mut self, line: &Line, lock: i32, speed: Num<i32, 8>, slides: bool) -> bool {
        self.lock += (lock - self.lock).signum();
        let (x, y) = cell_of(self.position);
        match COURSE.class(x, y) {
            "boost" => self.speed = speed * 2,
            class => {
                let wanted = if class == "road" { speed } else { speed / 2 };
                self.speed += (wanted - self.speed).clamp(num!(-0.02), num!(0.02));
            }
        }
        let heading = self.heading();
        let mut step = heading * self.speed;
        if slides {
            step += vec2(-heading.y, heading.x) * self.lock / 16;
        } else {
            self.yaw = Num::from_raw((self.yaw + TURN * self.lock).to_raw() & 0xFFFF);
        }
        let stopped = !self.shift(step);
        self.pass_points(line);
        stopped
    }

    /// Moves it, along the shore if that is in the way. Returns whether it was clear.
    pub fn shift(&mut self, step: Point) -> bool {
        let ways = [step, vec2(step.x, num!(0)), vec2(num!(0), step.y)];
        let clear = ways.iter().position(|&way| {
            let (x, y) = cell_of(self.position + way);
            x < COURSE.width() && y < COURSE.height() && !COURSE.blocks(x, y)
        });
        self.position += clear.map_or(vec2(num!(0), num!(0)), |way| ways[way]);
        clear == Some(0)
    }

    /// Rises as it gets further round the course.
    pub fn progress(&self, line: &Line) -> (u32, usize, i32) {
        let left = (line[self.next] - self.position.floor()).magnitude_squared();
        (self.lap, self.next.wrapping_sub(1), -left)
    }

    fn pass_points(&mut self, line: &Line) {
        let before = line[self.next.checked_sub(1).unwrap_or(line.len() - 1)];
        let beyond = self.position.floor() - line[self.next];
        if beyond.magnitude_squared() < NEAR * NEAR && beyond.dot(line[self.next] - before) >= 0 {
            self.lap += u32::from(self.next == 0);
            self.next = if self.next + 1 == line.len() { 0 } else { self.next + 1 };
        }
    }
}

fn cell_of(point: Point) -> (usize, usize) {
    ((point.x.floor() >> 3) as usize, (point.y.floor() >> 3) as usize)
}
