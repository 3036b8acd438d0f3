//! The night: all is darkened but the lamp's cone, in one window, and its glow, in the other.

use agb::display::WinIn;
use agb::fixnum::{Num, Vector2D, num, vec2};
use rasterline::effects::{Polygon, Spotlight};
use rasterline::{Angle, Layer, Window, maths};

use super::{Diver, turn};
use crate::scene::{Frame, Tuner};

/// The heading for each way that the pad is held, in eighths of a turn clockwise from the right.
const HEADINGS: [[i32; 3]; 3] = [[5, 6, 7], [4, 0, 0], [3, 2, 1]];
const GLOW_RADIUS: i32 = 22;

pub struct Lamp {
    /// Clockwise from the right.
    heading: Angle,
    /// The angle between the cone's sides, and their length in pixels.
    width: Angle,
    reach: i32,
    /// In sixteenths.
    darkness: u8,
}

impl Lamp {
    pub fn new() -> Self {
        Self { heading: num!(0), width: num!(0.125), reach: 168, darkness: 9 }
    }

    /// Turns toward the pad, the shorter way round. Left alone, he looks up and down.
    pub fn update(&mut self, pad: Vector2D<i32>, diver: &Diver, clock: u16) {
        let is_idle = pad == vec2(0, 0);
        let toward = if is_idle { vec2(diver.facing, 0) } else { pad };
        let mut wanted = Angle::new(HEADINGS[(toward.y + 1) as usize][(toward.x + 1) as usize]) / 8;
        if is_idle {
            wanted += maths::sin(turn(clock, 256)).change_base() / 8;
        }
        let left_to_turn = (wanted - self.heading).to_raw() as i16;
        self.heading =
            Angle::from_raw((self.heading.to_raw() + i32::from(left_to_turn) / 8) & 0xFFFF);
    }

    pub fn show(
        &self,
        frame: &mut Frame,
        diver: &Diver,
        camera: Vector2D<i32>,
        scenery: [Layer; 2],
        words: Layer,
    ) {
        let apex = diver.lamp() - camera;
        let rim = |sixths: i32| {
            let toward = self.heading + self.width * sixths / 6;
            apex + (vec2(maths::cos(toward), maths::sin(toward)) * self.reach).round()
        };
        Polygon::new([apex, rim(-3), rim(-1), rim(1), rim(3)]).show(frame, Window::W0);
        Spotlight::new(diver.place() - camera, GLOW_RADIUS).show(frame, Window::W1);

        let [near, far] = scenery;
        let mut dark = frame.blend().darken(Num::from_raw(self.darkness));
        dark.enable_background(near).enable_background(far).enable_object().enable_backdrop();
        frame.windows().win_out().enable_blending();
        // The cartridge adds it to window 0 only.
        let panel = Layer::new(0, (0, 0));
        for window in [WinIn::Win0, WinIn::Win1] {
            let inside = frame.windows().win_in(window).enable_objects();
            for layer in [panel, near, far, words] {
                inside.enable_background(layer);
            }
        }
    }

    pub fn tune(&mut self, tuner: &mut Tuner) {
        tuner.angle("cone", &mut self.width, 5..=170, 5);
        tuner.number("reach", &mut self.reach, 32..=256, 8, "px");
        tuner.number("darkness", &mut self.darkness, 0..=16, 1, "/16");
    }
}
