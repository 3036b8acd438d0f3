//! What the races share: counting the way round a course, who steers, and the figures on screen.

use alloc::vec::Vec;

use agb::fixnum::{Num, Vector2D, vec2};
use rasterline::art::Level;
use rasterline::maths::{Angle, cos, sin};

use super::art;
use crate::scene::{Colours, Frame, Input};
use crate::scenes::sprites::Sheet;

/// The frames that it takes to reach full lock.
pub const FULL_LOCK: i32 = 10;
/// A racer drives itself until the player steers, and again after this many frames without.
const PATIENCE: u32 = 300;
const COLON: usize = 10;

pub type Point = Vector2D<Num<i32, 8>>;
/// The racing line, from the finish.
pub type Line = [Vector2D<i32>];

pub fn racing_line(course: &Level) -> Vec<Vector2D<i32>> {
    let line = course.object("racing line").expect("the course has a racing line");
    line.points().iter().map(|&point| point.into()).collect()
}

/// Where a course has objects of a class.
pub fn places(course: &Level, class: &str) -> Vec<Vector2D<i32>> {
    let props = course.objects().iter().filter(|prop| prop.class() == class);
    props.map(|prop| prop.position().into()).collect()
}

/// A pixel in the direction of `yaw`.
pub fn heading(yaw: Angle) -> Point {
    vec2(sin(yaw).change_base(), -cos(yaw).change_base::<i32, 8>())
}

/// A racer's way along the racing line.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// The point of the line that it is making for.
    next: usize,
    /// The times that it has crossed the finish, from behind which it starts.
    pub lap: u32,
}

impl Progress {
    /// The point that it passed last, and the next.
    pub fn stretch(&self, line: &Line) -> [Vector2D<i32>; 2] {
        [line[self.next.checked_sub(1).unwrap_or(line.len() - 1)], line[self.next]]
    }

    /// The lock that would follow the line, `lane` pixels to its right. It grows by one for each
    /// `slack` pixels that the racer points wide.
    pub fn lock_for(&self, line: &Line, position: Point, yaw: Angle, lane: i32, slack: i32) -> i32 {
        let aim = line.get(self.next + 1).unwrap_or(&line[0]);
        let (way, heading) = (aim.change_base() - position, heading(yaw));
        let right = heading.cross(way).round() + lane;
        if heading.dot(way) < Num::new(0) {
            FULL_LOCK * (right | 1).signum()
        } else {
            (right / slack).clamp(-FULL_LOCK, FULL_LOCK)
        }
    }

    /// Counts the next point, once it has been passed within `near` pixels.
    pub fn pass(&mut self, line: &Line, position: Point, near: i32) {
        let [before, next] = self.stretch(line);
        let beyond = position.floor() - next;
        if beyond.magnitude_squared() < near * near && beyond.dot(next - before) >= 0 {
            self.lap += u32::from(self.next == 0);
            self.next = if self.next + 1 == line.len() { 0 } else { self.next + 1 };
        }
    }

    /// Takes back the last point, from a racer that has gone the wrong way as far as the one before.
    pub fn fall_back(&mut self, line: &Line, position: Point) {
        let last = self.next.checked_sub(1).unwrap_or(line.len() - 1);
        let earlier = Self { next: last, lap: self.lap.saturating_sub(u32::from(last == 0)) };
        let [before, next] = earlier.stretch(line);
        if (position.floor() - before).dot(next - before) < 0 {
            *self = earlier;
        }
    }

    /// How many points of the line it is ahead of another.
    pub fn lead_over(&self, other: &Self, line: &Line) -> i32 {
        let passed = |racer: &Self| {
            let next = if racer.next == 0 { line.len() } else { racer.next };
            (racer.lap as usize * line.len() + next) as i32
        };
        passed(self) - passed(other)
    }

    /// Rises as it gets further round the course.
    pub fn rank(&self, line: &Line, position: Point) -> (u32, usize, i32) {
        let left = (line[self.next] - position.floor()).magnitude_squared();
        (self.lap, self.next.wrapping_sub(1), -left)
    }
}

/// Whether the player or the racer itself is steering.
pub struct Helm {
    hands_off: u32,
}

impl Helm {
    pub const fn new() -> Self {
        Self { hands_off: PATIENCE }
    }

    /// The lock that the player asks for in this frame, unless the racer is to choose.
    pub fn lock(&mut self, input: &Input) -> Option<i32> {
        let steer = input.x_tri() as i32;
        self.hands_off = if steer == 0 { (self.hands_off + 1).min(PATIENCE) } else { 0 };
        (self.hands_off < PATIENCE).then_some(steer * FULL_LOCK)
    }
}

/// The lap, the place and the lap's time.
pub struct Standings {
    pub figures: Sheet,
    words: Sheet,
    pub lap_frames: u32,
}

impl Standings {
    pub fn colours(colours: &mut Colours) {
        colours.sprites([&art::FIGURES[0], &art::WORDS[0]]);
    }

    pub fn load() -> Self {
        Self { figures: Sheet::load(&art::FIGURES), words: Sheet::load(&art::WORDS), lap_frames: 0 }
    }

    /// Runs the clock for a frame, or starts it again.
    pub fn tick(&mut self, is_new_lap: bool) {
        self.lap_frames = if is_new_lap { 0 } else { (self.lap_frames + 1).min(10 * 3600 - 1) };
    }

    /// The place of a racer with so many `ahead` of it.
    pub fn show_place(&mut self, frame: &mut Frame, ahead: usize, corner: (i32, i32)) {
        self.words.show(frame, 1 + ahead, corner);
    }

    pub fn show_lap(&mut self, frame: &mut Frame, progress: &Progress, y: i32) {
        self.words.show(frame, 0, (6, y));
        let lap = progress.lap.clamp(1, 99);
        self.figures.show_number(frame, lap, vec2(if lap < 10 { 36 } else { 45 }, y), 9);
    }

    pub fn show_clock(&mut self, frame: &mut Frame) {
        let seconds = self.lap_frames as usize / 60;
        let clock =
            [(seconds / 60, 190), (COLON, 198), (seconds / 10 % 6, 206), (seconds % 10, 215)];
        for (figure, x) in clock {
            self.figures.show(frame, figure, (x, 5));
        }
    }
}
