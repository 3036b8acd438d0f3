//! Something to do over the scenery: shots, and drones that weave toward the ship.

use alloc::vec::Vec;

use agb::display::Priority;
use agb::display::object::Object;
use agb::fixnum::{Vector2D, vec2};
use agb::rng::RandomNumberGenerator;
use rasterline::{Angle, maths};

use super::art::{DRONE, SHOT};
use super::ship::{MIDDLE, Ship};
use crate::scene::{Frame, Sound, Sounds};

/// Pixels a frame.
const SHOT_SPEED: i32 = 8;
const DRONE_SPEED: i32 = 2;
/// Frames between one and the next.
const RELOAD: u32 = 8;
const DRONE_GAP: u32 = 40;
/// The drone's sheet has its spin and then its explosion, each picture lasting `PICTURE_FRAMES`.
const SPIN_PICTURES: usize = 4;
const PICTURE_FRAMES: usize = 4;
/// How near in pixels, on both axes, counts as a hit.
const REACH: i32 = 14;
/// How far beyond the picture's edges things come and go.
const OFFSTAGE: Vector2D<i32> = vec2(20, 28);
const POINTS: u32 = 50;

struct Shot {
    position: Vector2D<i32>,
    velocity: Vector2D<i32>,
    object: Object,
}

struct Drone {
    /// Where it would be if it did not weave.
    track: Vector2D<i32>,
    position: Vector2D<i32>,
    velocity: Vector2D<i32>,
    /// Frames since it came, or since it was hit.
    age: usize,
    hit: bool,
}

pub struct Battle {
    pub drones_come: bool,
    shots: Vec<Shot>,
    drones: Vec<Drone>,
    /// Kept in video memory, since they change every few frames.
    drone_pictures: Vec<Object>,
    reload: u32,
    until_drone: u32,
    random: RandomNumberGenerator,
    score: u32,
}

impl Battle {
    pub fn new() -> Self {
        Self {
            drones_come: true,
            shots: Vec::with_capacity(8),
            drones: Vec::with_capacity(8),
            drone_pictures: DRONE.iter().map(Object::new).collect(),
            reload: 0,
            until_drone: 3 * DRONE_GAP,
            random: RandomNumberGenerator::new(),
            score: 0,
        }
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    pub fn update(&mut self, ship: &Ship, firing: bool, sounds: &mut Sounds) {
        self.reload = self.reload.saturating_sub(1);
        if firing && self.reload == 0 {
            self.reload = RELOAD;
            let (velocity, object) = (ship.forward(SHOT_SPEED), Object::new(&SHOT[ship.heading]));
            self.shots.push(Shot { position: ship.position + velocity, velocity, object });
            sounds.play(Sound::Shot);
        }
        self.shots.retain_mut(|shot| {
            shot.position += shot.velocity;
            is_on_stage(shot.position)
        });

        self.until_drone = self.until_drone.saturating_sub(1);
        if self.drones_come && self.until_drone == 0 {
            self.until_drone = DRONE_GAP;
            self.launch_drone(ship);
        }
        self.drones.retain_mut(Drone::fly);

        for drone in self.drones.iter_mut().filter(|drone| !drone.hit) {
            if let Some(shot) = self.shots.iter().position(|shot| drone.touches(shot.position)) {
                self.shots.swap_remove(shot);
                self.score = self.score.wrapping_add(POINTS);
            } else if !drone.touches(ship.position) {
                continue;
            }
            (drone.hit, drone.age) = (true, 0);
            sounds.play(Sound::Blast);
        }
    }

    /// Sends a drone in from the edge that the ship points at.
    fn launch_drone(&mut self, ship: &Ship) {
        let velocity = -ship.forward(DRONE_SPEED);
        let (edge, spread) = (MIDDLE + OFFSTAGE, self.random.next_i32() >> 25);
        let offset = if velocity.x.abs() > velocity.y.abs() {
            vec2(-velocity.x.signum() * edge.x, spread / 2)
        } else {
            vec2(spread, -velocity.y.signum() * edge.y)
        };
        let track = MIDDLE + offset;
        self.drones.push(Drone { track, position: track, velocity, age: 0, hit: false });
    }

    pub fn show(&mut self, frame: &mut Frame) {
        for drone in &self.drones {
            let object = &mut self.drone_pictures[drone.picture()];
            object.set_pos(drone.position - vec2(16, 16)).set_priority(Priority::P1).show(frame);
        }
        for Shot { position, object, .. } in &mut self.shots {
            object.set_pos(*position - vec2(8, 8)).set_priority(Priority::P1).show(frame);
        }
    }
}

impl Drone {
    /// Runs a frame, and returns whether it is still there.
    fn fly(&mut self) -> bool {
        self.age += 1;
        if !self.hit {
            self.track += self.velocity;
            let weave = (maths::sin(Angle::from_raw(self.age as i32 * 800)) * 24).round();
            self.position = self.track + vec2(self.velocity.y, -self.velocity.x) * weave / 2;
        }
        is_on_stage(self.track) && self.picture() < DRONE.len()
    }

    fn picture(&self) -> usize {
        let step = self.age / PICTURE_FRAMES;
        if self.hit { SPIN_PICTURES + step } else { step % SPIN_PICTURES }
    }

    fn touches(&self, point: Vector2D<i32>) -> bool {
        (point.x - self.position.x).abs() < REACH && (point.y - self.position.y).abs() < REACH
    }
}

fn is_on_stage(point: Vector2D<i32>) -> bool {
    let (offset, edge) = (point - MIDDLE, MIDDLE + OFFSTAGE);
    offset.x.abs() <= edge.x && offset.y.abs() <= edge.y
}
