//! The rules of one dive, and its sprites.

use alloc::vec::Vec;

use agb::{
    display::object::{Object, Sprite},
    rng::RandomNumberGenerator,
};
use rasterline::prelude::*;

use crate::art;

const PEARLS: usize = 5;
const MOST_JELLYFISH: u32 = 12;
/// How near the diver comes to what it touches, in pixels.
const REACH: i32 = 12;

/// Each position is a sprite's middle on the screen.
pub struct Dive {
    level: u32,
    frames: i32,
    diver: Vector2D<i32>,
    faces_left: bool,
    pearls: Vec<Vector2D<i32>>,
    jellyfish: Vec<Vector2D<i32>>,
}

impl Dive {
    /// Each level has one more jellyfish, and is the same every time.
    pub fn new(level: u32) -> Self {
        let mut random = RandomNumberGenerator::new_with_seed([0x9E37_79B9, 0x7F4A_7C15, 7, level]);
        let mut place = || {
            let mut below = |limit| random.next_i32().rem_euclid(limit);
            vec2(16 + below(WIDTH - 32), 64 + below(80))
        };
        let pearls = (0..PEARLS).map(|_| place()).collect();
        let jellyfish = (0..MOST_JELLYFISH.min(level + 2)).map(|_| place()).collect();
        Self { level, frames: 0, diver: vec2(WIDTH / 2, 24), faces_left: false, pearls, jellyfish }
    }

    /// The next level if every pearl is gathered, and otherwise this one again.
    pub fn next(&self) -> Self {
        Self::new(self.level + u32::from(self.pearls.is_empty()))
    }

    pub fn diver(&self) -> Vector2D<i32> {
        self.diver
    }

    pub fn is_over(&self) -> bool {
        self.pearls.is_empty() || self.jellyfish.iter().any(|&it| touches(self.diver, it))
    }

    pub fn update(&mut self, direction: Vector2D<i32>) {
        self.frames += 1;
        let Vector2D { x, y } = self.diver + direction;
        self.diver = vec2(x.clamp(12, WIDTH - 12), y.clamp(12, HEIGHT - 16));
        if direction.x != 0 {
            self.faces_left = direction.x < 0;
        }
        self.pearls.retain(|&pearl| !touches(self.diver, pearl));
        // The jellyfish drift across at half the diver's speed, in turn to the right and to the left.
        for (jellyfish, way) in self.jellyfish.iter_mut().zip([1, -1].iter().cycle()) {
            jellyfish.x = (jellyfish.x + 8 + way * (self.frames & 1)).rem_euclid(WIDTH + 16) - 8;
        }
    }

    pub fn show(&self, frame: &mut Frame) {
        let pose = self.frames as usize / 8;
        let object = |sheet: &'static [Sprite]| Object::new(&sheet[pose % sheet.len()]);
        object(&art::DIVER)
            .set_hflip(self.faces_left)
            .set_pos(self.diver - vec2(16, 16))
            .show(frame);
        for (sheet, places) in [(&art::JELLYFISH, &self.jellyfish), (&art::PEARL, &self.pearls)] {
            for &place in places {
                object(sheet).set_pos(place - vec2(8, 8)).show(frame);
            }
        }
    }
}

fn touches(diver: Vector2D<i32>, thing: Vector2D<i32>) -> bool {
    (diver - thing).magnitude_squared() < REACH * REACH
}

#[cfg(test)]
#[test_case]
fn a_jellyfish_starts_the_level_again_and_the_last_pearl_starts_the_next(_: &mut agb::Gba) {
    let mut dive = Dive::new(1);
    dive.diver = dive.jellyfish[0];
    assert!(dive.is_over() && dive.next().level == 1);

    dive.jellyfish.clear();
    for pearl in dive.pearls.clone() {
        dive.diver = pearl;
        dive.update(vec2(0, 0));
    }
    assert!(dive.is_over() && dive.next().level == 2);
}
