//! The player's ship. When it is hit it bursts, blinks, and flies on.

use agb::fixnum::{Vector2D, vec2};

use super::{art, bar};
use crate::scene::{Frame, Input, Sound, Sounds};
use crate::scenes::{gun::steer, sprites::Sheet};

/// The corners between which its middle stays.
const AIRSPACE: [Vector2D<i32>; 2] = [vec2(8, 84), vec2(232, bar::TOP - 8)];
/// Frames after a hit in which nothing can hit it.
const GRACE: usize = 120;
/// Frames for which each picture of the blast shows.
const BLAST_PACE: usize = 4;

pub struct Ship {
    place: Vector2D<i32>,
    /// Frames since it was hit, up to [`GRACE`].
    since_hit: usize,
    hull: Sheet,
    blast: Sheet,
}

impl Ship {
    pub fn new() -> Self {
        let (hull, blast) = (Sheet::load(&art::SHIP), Sheet::load(&art::BLAST));
        Self { place: vec2(120, 132), since_hit: GRACE, hull, blast }
    }

    pub fn place(&self) -> Vector2D<i32> {
        self.place
    }

    pub fn muzzle(&self) -> Vector2D<i32> {
        self.place - vec2(0, 10)
    }

    /// Moves it 1 px by the pad: the gaps are narrow.
    pub fn update(&mut self, input: &Input) {
        steer(&mut self.place, input, 1, AIRSPACE);
        self.since_hit = GRACE.min(self.since_hit + 1);
    }

    pub fn hit(&mut self, sounds: &mut Sounds) {
        if self.since_hit == GRACE {
            self.since_hit = 0;
            sounds.play(Sound::Hurt);
        }
    }

    pub fn show(&mut self, frame: &mut Frame, clock: u16) {
        if self.since_hit < art::BLAST.len() * BLAST_PACE {
            self.blast.show(frame, self.since_hit / BLAST_PACE, self.place - vec2(16, 16));
        }
        // The sheet has two flames, and then the same in the white of its shield.
        let is_white = self.since_hit < GRACE && self.since_hit % 8 < 4;
        let picture = 2 * usize::from(is_white) + usize::from(clock / 2 % 2);
        self.hull.show(frame, picture, self.place - vec2(8, 8));
    }
}
