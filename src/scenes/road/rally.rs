//! The race against the clock, and the dashboard that shows it.

use agb::fixnum::vec2;

use super::art;
use crate::scene::{Frame, Sound, Sounds};
use crate::scenes::sprites::Sheet;

const SECOND: u32 = 60;
/// The seconds at the start, and those that the first checkpoint adds. Each adds one fewer.
const START: u32 = 28;
const BONUS: u32 = 23;
/// A checkpoint counts after this many frames of a run, so that the start's own flags do not.
const FIRST_CHECKPOINT: u32 = 5 * SECOND;
/// The pieces of each notice in its sheet.
const PIECES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Demonstration,
    Driving,
    TimeUp,
}

pub struct Rally {
    pub stage: Stage,
    /// In frames: what is left, what has been driven, and how long the notice still shows.
    time: u32,
    driven: u32,
    notice: u32,
    bonus: u32,
    passed: i32,
    speed: i32,
    digits: Sheet,
    labels: Sheet,
    notices: Sheet,
}

impl Rally {
    pub fn load() -> Self {
        Self {
            stage: Stage::Demonstration,
            time: START * SECOND,
            driven: 0,
            notice: 0,
            bonus: BONUS,
            passed: 0,
            speed: 0,
            digits: Sheet::load(&art::DIGITS),
            labels: Sheet::load(&art::LABELS),
            notices: Sheet::load(&art::NOTICES),
        }
    }

    /// Hands the car to the player, if it was driving itself.
    pub fn start(&mut self) {
        if self.stage == Stage::Demonstration {
            (self.stage, self.time, self.bonus) = (Stage::Driving, START * SECOND, BONUS);
            (self.driven, self.passed) = (0, 0);
        }
    }

    /// Returns whether it gave more time.
    pub fn pass_checkpoint(&mut self) -> bool {
        let counts = self.stage == Stage::Driving && self.driven >= FIRST_CHECKPOINT;
        if counts {
            self.time = (self.time + self.bonus * SECOND).min(99 * SECOND);
            (self.bonus, self.notice) = (self.bonus.saturating_sub(1), 2 * SECOND);
        }
        counts
    }

    pub fn update(&mut self, passed: i32, speed: i32, sounds: &mut Sounds) {
        (self.speed, self.notice) = (speed, self.notice.saturating_sub(1));
        self.passed = (self.passed + passed).clamp(0, 999);
        match self.stage {
            Stage::Driving => {
                (self.time, self.driven) = (self.time - 1, self.driven + 1);
                if self.time == 0 {
                    (self.stage, self.notice) = (Stage::TimeUp, 4 * SECOND);
                    sounds.play(Sound::Warp);
                } else if self.time <= 5 * SECOND && self.time.is_multiple_of(SECOND) {
                    sounds.play(Sound::Lane(4));
                }
            }
            Stage::TimeUp if self.notice == 0 => self.stage = Stage::Demonstration,
            _ => {}
        }
    }

    pub fn show(&mut self, frame: &mut Frame) {
        // Each reading's label, and its last digit.
        let readings = [
            (self.time.div_ceil(SECOND), (6, 4), (18, 12)),
            (self.passed as u32, (209, 4), (219, 12)),
            (self.speed as u32, (204, 149), (219, 133)),
        ];
        let hidden = usize::from(self.stage == Stage::Demonstration);
        for (label, (number, corner, (x, y))) in readings.into_iter().enumerate().skip(hidden) {
            self.labels.show(frame, label, corner);
            self.digits.show_number(frame, number, vec2(x, y), 12);
        }
        let is_up = self.stage == Stage::TimeUp;
        if self.notice > 0 && (is_up || self.notice % 32 >= 8) {
            for piece in 0..PIECES {
                let index = usize::from(is_up) * PIECES + piece;
                self.notices.show(frame, index, (56 + 32 * piece as i32, 32));
            }
        }
    }
}
