//! A travel gate's warp: a sine wave swells, the picture fades, and it settles somewhere else.

use agb::fixnum::{Num, Vector2D, vec2};
use rasterline::effects::Wave;
use rasterline::map::Walker;
use rasterline::{Angle, Layer};

use crate::scene::{Frame, Tuner};
use crate::scenes::tiled::Scenery;

/// The largest amplitude in pixels, and so the margin that the maps keep to each side.
pub const WIDEST: i32 = 32;

/// The strength at which the wave is widest and the picture black. It fades over the second half.
const FULL: i32 = 256;

/// In the dark the view comes down on the far gate from above, which writes the new place a row a
/// frame, where a jump would write it all in one. The drop is as tall as the written window.
const DROP: i32 = 192;
const DROP_SPEED: i32 = 16;

#[derive(Clone, Copy)]
enum Stage {
    Over,
    Swelling { exit: Vector2D<i32> },
    Dark { drop_left: i32 },
    Settling,
}

pub struct Warp {
    stage: Stage,
    strength: i32,
    wave: Wave,
    amplitude: i32,
    wavelength: i32,
    /// Strength gained or lost in a frame.
    pace: i32,
}

impl Warp {
    pub fn new() -> Self {
        let wavelength = 64;
        let mut wave = Wave::new(0, wavelength);
        wave.speed = Angle::new(1) / 32;
        Self { stage: Stage::Over, strength: 0, wave, amplitude: 24, wavelength, pace: 4 }
    }

    pub fn begin(&mut self, exit: Vector2D<i32>) {
        self.stage = Stage::Swelling { exit };
    }

    pub fn is_under_way(&self) -> bool {
        !matches!(self.stage, Stage::Over)
    }

    pub fn update(&mut self, hero: &mut Walker, scenery: &mut Scenery) {
        match self.stage {
            // A black frame is on screen by now, so the maps may change under it.
            Stage::Swelling { exit } if self.strength == FULL => {
                hero.place(exit);
                scenery.view.scroll_to(hero.camera() - vec2(0, DROP), |_, _| {});
                self.stage = Stage::Dark { drop_left: DROP };
            }
            Stage::Swelling { .. } => self.strength = (self.strength + self.pace).min(FULL),
            Stage::Dark { drop_left: 0 } => self.stage = Stage::Settling,
            Stage::Dark { drop_left } => {
                scenery.scroll_by(vec2(0, DROP_SPEED));
                self.stage = Stage::Dark { drop_left: drop_left - DROP_SPEED };
            }
            Stage::Settling if self.strength > self.pace => self.strength -= self.pace,
            Stage::Settling | Stage::Over => (self.stage, self.strength) = (Stage::Over, 0),
        }
        self.wave.amplitude = Num::from_raw(self.amplitude * self.strength);
        self.wave.advance(1);
    }

    pub fn show(&self, frame: &mut Frame, layers: [Layer; 2]) {
        if !self.is_under_way() {
            return;
        }
        for layer in layers {
            self.wave.show(frame, layer.scroll_x());
        }
        let sixteenths = (self.strength - FULL / 2).max(0) * 32 / FULL;
        let mut fade = frame.blend().darken(Num::from_raw(sixteenths as u8));
        fade.enable_background(layers[0]).enable_background(layers[1]).enable_object();
    }

    pub fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("warp width", &mut self.amplitude, 0..=WIDEST, 2, "px");
        if tuner.number("wavelength", &mut self.wavelength, 16..=160, 8, "lines") {
            self.wave.step = Angle::new(1) / self.wavelength;
        }
        tuner.choice("warp pace", &mut self.pace, &[("slow", 2), ("usual", 4), ("quick", 8)]);
    }
}
