//! A ship's shots and the blasts where they hit, for the scenes that put a ship over their effect.

use agb::display::object::Sprite;
use agb::fixnum::{Vector2D, vec2};
use agb::input::Button;

use super::sprites::Sheet;
use crate::scene::{Frame, Input, Sound, Sounds};

/// Frames between shots while A is held.
const RELOAD: u8 = 9;
/// Frames for which each picture of a blast shows.
const BLAST_PACE: usize = 4;

pub struct Gun {
    velocity: Vector2D<i32>,
    shot: Sheet,
    blast: Sheet,
    blast_frames: usize,
    reload: u8,
    shots: [Option<Vector2D<i32>>; 3],
    /// Where each is, and its age in frames.
    blasts: [Option<(Vector2D<i32>, usize)>; 2],
}

impl Gun {
    pub fn new(velocity: Vector2D<i32>, shot: &'static Sprite, blast: &'static [Sprite]) -> Self {
        Self {
            velocity,
            shot: Sheet::load(core::slice::from_ref(shot)),
            blast: Sheet::load(blast),
            blast_frames: blast.len() * BLAST_PACE,
            reload: 0,
            shots: [None; 3],
            blasts: [None; 2],
        }
    }

    /// Fires from `muzzle` while A is held. `hits` says whether a shot has struck something.
    pub fn update(
        &mut self,
        input: &Input,
        muzzle: Vector2D<i32>,
        sounds: &mut Sounds,
        mut hits: impl FnMut(Vector2D<i32>) -> bool,
    ) {
        for blast in &mut self.blasts {
            let older = blast.map(|(place, age)| (place, age + 1));
            *blast = older.filter(|&(_, age)| age < self.blast_frames);
        }
        for shot in &mut self.shots {
            let moved = shot.map(|place| place + self.velocity);
            *shot = moved.filter(|place| place.x < 248 && place.y > -8);
            if let Some(place) = shot.take_if(|place| hits(*place)) {
                self.blasts = [Some((place, 0)), self.blasts[0]];
                sounds.play(Sound::Blast);
            }
        }
        self.reload = self.reload.saturating_sub(1);
        if input.is_pressed(Button::A)
            && self.reload == 0
            && let Some(spare) = self.shots.iter_mut().find(|shot| shot.is_none())
        {
            (*spare, self.reload) = (Some(muzzle), RELOAD);
            sounds.play(Sound::Shot);
        }
    }

    pub fn show(&mut self, frame: &mut Frame) {
        for &(place, age) in self.blasts.iter().flatten() {
            self.blast.centred(age / BLAST_PACE, place).show(frame);
        }
        for &place in self.shots.iter().flatten() {
            self.shot.centred(0, place).show(frame);
        }
    }
}

/// Moves a ship `speed` px by the pad, keeping its middle between two corners.
pub fn steer(
    ship: &mut Vector2D<i32>,
    input: &Input,
    speed: i32,
    [least, most]: [Vector2D<i32>; 2],
) {
    let moved = *ship + input.vector::<i32>() * speed;
    *ship = vec2(moved.x.clamp(least.x, most.x), moved.y.clamp(least.y, most.y));
}
