//! A fighter, who stays on one board of the floor.

use core::ops::RangeInclusive;

use agb::display::object::Sprite;

use crate::scene::{Sound, Sounds};

/// The floor's rows on which a fighter may stand, in halves: a walk covers a row in two frames.
const DEPTHS: RangeInclusive<i32> = 40..=116;
const JUMP_FRAMES: i32 = 44;
const KICK_FRAMES: i32 = 22;

// Where the poses lie in both sheets. The last two are the hero's kick, or the rival's guard.
const IDLE: [usize; 4] = [0, 1, 2, 1];
const WALK: usize = 3;
const LEAP: usize = 7;
const TUCK: usize = 8;
const GUARD: usize = 9;
const KICK: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Idle,
    Walk,
    Jump,
    Kick,
    Block,
}

pub struct Fighter {
    sheet: &'static [Sprite],
    board: i32,
    depth: i32,
    action: Action,
    /// Frames since the action began, wrapping where every cycle of poses does.
    age: i32,
}

impl Fighter {
    pub fn new(sheet: &'static [Sprite], board: i32) -> Self {
        Self { sheet, board, depth: 92, action: Action::Idle, age: 0 }
    }

    /// Where the board underfoot meets the wall, in pixels from the middle.
    pub fn board(&self) -> i32 {
        self.board
    }

    /// The floor's row underfoot.
    pub fn row(&self) -> i32 {
        self.depth / 2
    }

    /// Pixels above the floor.
    pub fn height(&self) -> i32 {
        if self.action == Action::Jump { self.age * (JUMP_FRAMES - self.age) * 7 / 64 } else { 0 }
    }

    /// Begins a move unless one is under way, and says whether it did.
    pub fn start(&mut self, action: Action, sounds: &mut Sounds) -> bool {
        let free = matches!(self.action, Action::Idle | Action::Walk);
        if free {
            self.change_to(action);
            if action == Action::Jump {
                sounds.play(Sound::Jump);
            }
        }
        free
    }

    /// Carries on with a move, or walks along the board: 1 is toward the viewer, -1 away.
    pub fn update(&mut self, direction: i32, sounds: &mut Sounds) {
        self.age = (self.age + 1) % 64;
        match (self.action, self.age) {
            (Action::Jump, JUMP_FRAMES) => {
                sounds.play(Sound::Step);
                self.change_to(Action::Idle);
            }
            (Action::Kick | Action::Block, KICK_FRAMES) => self.change_to(Action::Idle),
            (Action::Block, 6) => sounds.play(Sound::Bump),
            (Action::Jump | Action::Kick | Action::Block, _) => {}
            _ if direction != 0 && DEPTHS.contains(&(self.depth + direction)) => {
                self.depth += direction;
                self.change_to(Action::Walk);
                if self.age % 16 == 15 {
                    sounds.play(Sound::Step);
                }
            }
            _ => self.change_to(Action::Idle),
        }
    }

    /// Walks to face `other` again, once they have a few rows' start.
    pub fn follow(&mut self, other: &Self, sounds: &mut Sounds) {
        let gap = other.depth - self.depth;
        let waits = self.action == Action::Idle && other.action == Action::Walk && gap.abs() < 12;
        self.update(if waits { 0 } else { gap.signum() }, sounds);
    }

    pub fn sprite(&self) -> &'static Sprite {
        let beat = self.age as usize / 8 % 4;
        &self.sheet[match (self.action, self.age) {
            (Action::Idle, _) => IDLE[beat],
            (Action::Walk, _) => WALK + beat,
            (Action::Jump, 14..30) => TUCK,
            (Action::Jump, _) => LEAP,
            (Action::Kick, 6..16) => KICK,
            (Action::Kick | Action::Block, _) => GUARD,
        }]
    }

    fn change_to(&mut self, action: Action) {
        if action != self.action {
            (self.action, self.age) = (action, 0);
        }
    }
}
