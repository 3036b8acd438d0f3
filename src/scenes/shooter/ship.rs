//! The player's ship, and its shadow.

use agb::display::Priority;
use agb::display::object::{GraphicsMode, Object};
use agb::fixnum::{Vector2D, vec2};
use rasterline::{Angle, WIDTH, maths};

use super::art::{SHADOW, SHIP};
use super::bar;
use crate::scene::Frame;

/// The sheet's columns are the headings, clockwise from up; then two banks flying up, and two
/// flying right. Its rows are a long flame and a short one. The shadow has the same columns.
const HEADINGS: usize = 16;
const POSES: usize = HEADINGS + 4;
const HEADING_RIGHT: usize = 4;

/// The middle of the picture above the status bar.
pub const MIDDLE: Vector2D<i32> = vec2(WIDTH / 2, bar::TOP / 2);
const RADIUS: i32 = 16;
/// Pixels a frame.
const SLIDE: i32 = 2;
/// The light comes from the top left, as it does in the scenery.
const SHADOW_OFFSET: Vector2D<i32> = vec2(24, 28);

pub struct Ship {
    /// Its middle, on the screen.
    pub position: Vector2D<i32>,
    pub heading: usize,
    pose: usize,
}

impl Ship {
    /// A ship toward the back of a course that runs one way, or in the middle of a free one.
    pub fn new(direction: Option<Vector2D<i32>>) -> Self {
        let direction = direction.unwrap_or_default();
        let heading = heading_of(direction);
        Self { position: MIDDLE - direction.hadamard(vec2(72, 40)), heading, pose: heading }
    }

    /// Moves it about the screen, banking.
    pub fn slide(&mut self, pad: Vector2D<i32>) {
        let Vector2D { x, y } = self.position + pad * SLIDE;
        self.position = vec2(x.clamp(RADIUS, WIDTH - RADIUS), y.clamp(RADIUS, bar::TOP - RADIUS));
        let (banks, sideways) =
            if self.heading == HEADING_RIGHT { (HEADINGS + 2, pad.y) } else { (HEADINGS, pad.x) };
        self.pose = if sideways == 0 { self.heading } else { banks + usize::from(sideways > 0) };
    }

    /// Turns it one heading toward `direction`, the shorter way round.
    pub fn turn_to(&mut self, direction: Vector2D<i32>) {
        let turn = match heading_of(direction).wrapping_sub(self.heading) % HEADINGS {
            0 => 0,
            clockwise if clockwise <= HEADINGS / 2 => 1,
            _ => HEADINGS - 1,
        };
        self.heading = (self.heading + turn) % HEADINGS;
        self.pose = self.heading;
    }

    /// A move of `pixels` the way that it points.
    pub fn forward(&self, pixels: i32) -> Vector2D<i32> {
        let angle = Angle::new(self.heading as i32) / HEADINGS as i32;
        (vec2(maths::sin(angle), -maths::cos(angle)) * pixels).round()
    }

    pub fn show(&self, frame: &mut Frame, clock: u32) {
        let corner = self.position - vec2(RADIUS, RADIUS);
        let flame = (clock / 4 % 2) as usize;
        Object::new(&SHIP[flame * POSES + self.pose])
            .set_pos(corner)
            .set_priority(Priority::P1)
            .show(frame);
        Object::new(&SHADOW[self.pose])
            .set_pos(corner + SHADOW_OFFSET)
            .set_priority(Priority::P1)
            .set_graphics_mode(GraphicsMode::AlphaBlending)
            .show(frame);
    }
}

fn heading_of(direction: Vector2D<i32>) -> usize {
    [[14, 0, 2], [12, 0, 4], [10, 8, 6]][(direction.y + 1) as usize][(direction.x + 1) as usize]
}
