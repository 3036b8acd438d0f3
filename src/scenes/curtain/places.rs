//! The two screens between which the transitions lead.

use core::ops::Range;

use agb::display::{Priority, tiled::RegularBackground};
use agb::fixnum::{Vector2D, vec2};
use rasterline::{Layer, Target, art::Picture, effects::Wave};

use super::art;
use super::figures::{Figures, Stand};
use crate::scene::{Frame, Sound, Sounds};

const POND: Range<i32> = 96..super::BAR;
/// The hero's middle stays on this line, and between these columns.
const PATH: (i32, [i32; 2]) = (69, [40, 224]);
/// In the hero's sheet, the first of the three frames that face right.
const FACING_RIGHT: usize = 6;

/// A picture 256 px wide, in the middle of the screen.
pub fn picture(picture: &Picture, priority: Priority) -> RegularBackground {
    let mut background = picture.background(priority);
    background.set_scroll_pos((8, 0));
    background
}

/// The hero's frame after so many pixels: a stride, and then the feet together.
fn pace(x: i32) -> usize {
    FACING_RIGHT + [0, 1, 0, 2][x as usize / 8 % 4]
}

/// One of two frames, each of which lasts `frames`.
fn sway(clock: u32, frames: u32) -> usize {
    (clock / frames % 2) as usize
}

pub struct Glade {
    ground: RegularBackground,
    pond: RegularBackground,
    ripple: Wave,
    hero: Figures,
    wizard: Figures,
    slime: Figures,
    x: i32,
    facing: i32,
    is_walking: bool,
    clock: u32,
}

impl Glade {
    pub fn load() -> Self {
        Self {
            ground: picture(&art::GLADE, Priority::P2),
            pond: picture(&art::POND, Priority::P3),
            ripple: Wave::new(3, 12).on(POND),
            hero: Figures::load(&art::HERO),
            wizard: Figures::load(&art::WIZARD),
            slime: Figures::load(&art::SLIME),
            x: 56,
            facing: 1,
            is_walking: false,
            clock: 0,
        }
    }

    pub fn hero(&self) -> Vector2D<i32> {
        vec2(self.x, PATH.0)
    }

    /// He paces the path by himself, and `pad` turns him. Without it he stands still.
    pub fn update(&mut self, elapsed: u32, pad: Option<i32>) {
        self.clock = self.clock.wrapping_add(elapsed);
        self.ripple.advance(elapsed);
        self.is_walking = pad.is_some();
        let (Some(pad), [left, right]) = (pad, PATH.1) else { return };
        if pad != 0 {
            self.facing = pad;
        } else if self.x == left || self.x == right {
            self.facing = if self.x == left { 1 } else { -1 };
        }
        self.x = (self.x + self.facing).clamp(left, right);
    }

    pub fn show(&self, frame: &mut Frame) -> [Layer; 2] {
        let [ground, pond] = [&self.ground, &self.pond].map(|picture| frame.background(picture));
        self.ripple.show(frame, pond.scroll_x());
        [ground, pond]
    }

    pub fn show_figures(&self, frame: &mut Frame, stand: &Stand) {
        self.slime.show(frame, stand, sway(self.clock, 16), vec2(76, 104), false);
        let pose = if self.is_walking { pace(self.x) } else { FACING_RIGHT };
        self.hero.show(frame, stand, pose, self.hero(), self.facing < 0);
        self.wizard.show(frame, stand, sway(self.clock, 32), vec2(156, 50), false);
    }
}

/// The hero runs at the toadstool from this frame of the fight, for so many, and then runs back.
const CHARGE: i32 = 20;
const RUN: i32 = 16;

pub struct Battle {
    ruins: RegularBackground,
    clouds: RegularBackground,
    hero: Figures,
    toadstool: Figures,
    slime: Figures,
    /// Frames for which the battle has been in full view.
    fought: i32,
    clock: u32,
}

impl Battle {
    pub fn load() -> Self {
        Self {
            ruins: picture(&art::RUINS, Priority::P2),
            clouds: picture(&art::CLOUDS, Priority::P3),
            hero: Figures::load(&art::HERO),
            toadstool: Figures::load(&art::TOADSTOOL),
            slime: Figures::load(&art::SLIME),
            fought: 0,
            clock: 0,
        }
    }

    pub fn restart(&mut self) {
        self.fought = 0;
    }

    /// Frames since the hero's blow, which are below 0 before it.
    fn since_the_blow(&self) -> i32 {
        self.fought - CHARGE - RUN
    }

    pub fn hero(&self) -> Vector2D<i32> {
        vec2(60 + 4 * (RUN - self.since_the_blow().abs()).max(0), 106)
    }

    pub fn update(&mut self, elapsed: u32, is_in_view: bool, sounds: &mut Sounds) {
        self.clock = self.clock.wrapping_add(elapsed);
        self.clouds.set_scroll_pos(((self.clock / 8 % 256) as i32, 0));
        if is_in_view {
            self.fought += 1;
            if self.since_the_blow() == 0 {
                sounds.play(Sound::Hurt);
            }
        }
    }

    pub fn show(&self, frame: &mut Frame) -> [Layer; 2] {
        Target::backdrop().table(frame, 0, &art::DUSK);
        [&self.ruins, &self.clouds].map(|picture| frame.background(picture))
    }

    pub fn show_figures(&self, frame: &mut Frame, stand: &Stand) {
        let (hero, blow) = (self.hero(), self.since_the_blow());
        let pose = if blow.abs() < RUN { pace(hero.x / 2) } else { FACING_RIGHT };
        self.hero.show(frame, stand, pose, hero, (0..RUN).contains(&blow));
        self.slime.show(frame, stand, sway(self.clock, 12), vec2(192, 114), false);
        // The blow squashes it, and it shakes.
        let (pose, shake) = match blow {
            0..24 => (1, (24 - blow) / 4 * if blow & 2 == 0 { 1 } else { -1 }),
            _ => (sway(self.clock, 24), 0),
        };
        self.toadstool.show(frame, stand, pose, vec2(152 + shake, 90), false);
    }
}
