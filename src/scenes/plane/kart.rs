//! A kart: how it drives and steers itself.

use agb::fixnum::{Num, Vector2D, num, vec2};
use agb::input::Button;
use rasterline::Angle;

use super::art::COURSE;
use super::laps::{Helm, Line, Point, Progress, heading};
use crate::scene::Input;

/// A point of the racing line counts as passed from within this many pixels.
const NEAR: i32 = 64;
/// The turn in a frame, for each frame of lock.
const TURN: Angle = Num::from_raw(36);

#[derive(Clone, Copy)]
pub struct Kart {
    pub position: Point,
    pub yaw: Angle,
    /// From `-FULL_LOCK`, to the left, to `FULL_LOCK`.
    pub lock: i32,
    speed: Num<i32, 8>,
    pub progress: Progress,
}

impl Kart {
    pub fn new(position: Vector2D<i32>) -> Self {
        let position = position.change_base();
        Self { position, yaw: num!(0), lock: 0, speed: num!(0), progress: Progress::default() }
    }

    /// The lock that would follow the racing line, `lane` pixels to its right.
    pub fn lock_for(&self, line: &Line, lane: i32) -> i32 {
        self.progress.lock_for(line, self.position, self.yaw, lane, 2)
    }

    /// Runs a frame as the player asks. Returns whether the shore stopped it.
    pub fn obey(
        &mut self,
        line: &Line,
        input: &Input,
        helm: &mut Helm,
        cruise: Num<i32, 8>,
    ) -> bool {
        let steered = helm.lock(input);
        let speed = if input.is_pressed(Button::A) { cruise * 3 / 2 } else { cruise };
        let slides = steered.is_some_and(|lock| lock != 0) && input.is_pressed(Button::B);
        self.drive(line, steered.unwrap_or_else(|| self.lock_for(line, 0)), speed, slides)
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
        let heading = heading(self.yaw);
        let mut step = heading * self.speed;
        if slides {
            step += vec2(-heading.y, heading.x) * self.lock / 16;
        } else {
            self.yaw = Num::from_raw((self.yaw + TURN * self.lock).to_raw() & 0xFFFF);
        }
        let stopped = !self.shift(step);
        self.progress.pass(line, self.position, NEAR);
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

    pub fn rank(&self, line: &Line) -> impl Ord + use<> {
        self.progress.rank(line, self.position)
    }
}

fn cell_of(point: Point) -> (usize, usize) {
    ((point.x.floor() >> 3) as usize, (point.y.floor() >> 3) as usize)
}
