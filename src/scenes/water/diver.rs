//! The hero, who swims in the sea and up waterfalls, leaps, and walks on ledges.

use alloc::vec::Vec;
use core::ops::Range;

use agb::display::object::Object;
use agb::fixnum::{Num, Vector2D, num, vec2};
use agb::input::Button;
use rasterline::Look;

use super::{Sea, art};
use crate::scene::{Frame, Input, Sound, Sounds};
use crate::scenes::sprites::centred;

/// In pixels, or in pixels a frame.
type Length = Num<i32, 8>;

const STROKE: Length = num!(1.5);
const FAST_STROKE: Length = num!(2.5);
const LEAP: Length = num!(3.625);
const GRAVITY: Length = num!(0.125);
/// What a waterfall adds downward, and the shallows upward.
const CURRENT: Length = num!(0.25);
const SHALLOWS: i32 = 32;
/// The map's cells are 16 px a side.
const CELL_SHIFT: i32 = 4;

/// A row of the sheet, of four frames.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pose {
    Upright,
    Prone,
    Walking,
}

pub struct Diver {
    frames: Vec<Object>,
    /// His middle, in the level.
    position: Vector2D<Length>,
    velocity: Vector2D<Length>,
    pose: Pose,
    is_moving: bool,
    /// 1 to the right, −1 to the left.
    pub facing: i32,
    pub is_in_sea: bool,
}

impl Diver {
    pub fn new(place: Vector2D<i32>) -> Self {
        Self {
            frames: art::HERO.iter().map(|sprite| centred(sprite, place)).collect(),
            position: place.change_base(),
            velocity: Vector2D::default(),
            pose: Pose::Upright,
            is_moving: false,
            facing: 1,
            is_in_sea: true,
        }
    }

    pub fn place(&self) -> Vector2D<i32> {
        self.position.round()
    }

    /// Where the lamp on his helmet is.
    pub fn lamp(&self) -> Vector2D<i32> {
        let (ahead, above) = if self.pose == Pose::Prone { (12, 10) } else { (5, 13) };
        self.place() + vec2(ahead * self.facing, -above)
    }

    pub fn colours(&self) -> Range<usize> {
        Look::from(&self.frames[0]).colours()
    }

    pub fn update(&mut self, input: &Input, sea: &Sea, sounds: &mut Sounds) {
        let (pad, place) = (input.vector::<i32>(), self.place());
        let depth = place.y - sea.surface;
        let is_leaping = self.velocity.y < -FAST_STROKE;
        self.is_in_sea = depth >= -3 && !is_leaping;
        let is_in_fall =
            depth < 4 && !is_leaping && sea.falls.iter().any(|fall| fall.contains_point(place));
        let is_afloat = self.is_in_sea && depth < 4 && self.velocity.y < num!(1);
        let was_standing = self.pose == Pose::Walking;

        let is_fast = self.is_in_sea && input.is_pressed(Button::B);
        let mut wanted = pad.change_base::<Length>() * if is_fast { FAST_STROKE } else { STROKE };
        self.velocity.x += (wanted.x - self.velocity.x) / 8;
        if input.is_just_pressed(Button::B) && (is_afloat || is_in_fall || was_standing) {
            self.velocity.y = -LEAP;
            sounds.play(Sound::Jump);
        } else if is_afloat && (pad.y == 0 || pad.y < 0 && !is_in_fall) {
            self.velocity.y = (Length::new(sea.surface) - self.position.y) / 4;
        } else if self.is_in_sea || is_in_fall {
            if is_in_fall {
                wanted.y += CURRENT;
            } else if depth < SHALLOWS {
                wanted.y -= CURRENT;
            }
            self.velocity.y += (wanted.y.max(-FAST_STROKE) - self.velocity.y) / 8;
        } else {
            self.velocity.y = (self.velocity.y + GRAVITY).min(LEAP);
        }

        let has_landed = self.travel() && !self.is_in_sea;
        if has_landed && !was_standing {
            sounds.play(Sound::Step);
        }
        self.pose = if has_landed {
            Pose::Walking
        } else if self.is_in_sea && pad.x != 0 && !is_afloat {
            Pose::Prone
        } else {
            Pose::Upright
        };
        self.is_moving = if has_landed { pad.x != 0 } else { pad != vec2(0, 0) };
        if pad.x != 0 {
            self.facing = pad.x;
        }
    }

    /// Moves along each axis that is clear, and says whether there is ground underfoot.
    fn travel(&mut self) -> bool {
        let Vector2D { x, y } = self.velocity;
        if is_blocked((self.position + vec2(x, num!(0))).round()) {
            self.velocity.x = num!(0);
        }
        self.position.x += self.velocity.x;
        if is_blocked((self.position + vec2(num!(0), y)).round()) {
            self.velocity.y = num!(0);
        }
        self.position.y += self.velocity.y;
        y >= num!(0) && is_blocked(self.place() + vec2(0, 1))
    }

    pub fn show(&mut self, frame: &mut Frame, camera: Vector2D<i32>, clock: u16) {
        let step = match (self.is_moving, self.pose) {
            (true, _) => clock / 4 % 4,
            (false, Pose::Walking) => 0,
            (false, _) => clock / 16 % 4,
        };
        let corner = self.place() - camera - vec2(16, 16);
        let object = &mut self.frames[self.pose as usize * 4 + usize::from(step)];
        object.set_pos(corner).set_hflip(self.facing < 0).show(frame);
    }
}

/// Whether his body, with its middle there, would overlap a wall or the level's edge.
fn is_blocked(Vector2D { x, y }: Vector2D<i32>) -> bool {
    let cell = |pixel: i32| (pixel >> CELL_SHIFT) as usize;
    [y - 10, y + 2, y + 14]
        .into_iter()
        .any(|y| art::LEVEL.blocks(cell(x - 6), cell(y)) || art::LEVEL.blocks(cell(x + 5), cell(y)))
}
