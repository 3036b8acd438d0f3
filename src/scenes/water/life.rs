//! What moves in the water: foam, spray, bubbles and fish. They share one palette.

use alloc::vec::Vec;
use core::ops::Range;

use agb::display::object::Object;
use agb::fixnum::{Rect, Vector2D, num, vec2};
use rasterline::{HEIGHT, Look, WIDTH, maths};

use super::{Diver, Sea, area, art, turn};
use crate::scene::{Frame, Sound, Sounds};
use crate::scenes::sprites::{Sheet, centred};

/// The classes of the map's objects, in the order of the sheet's rows.
const KINDS: [&str; 3] = ["clownfish", "tang", "jellyfish"];
/// The first of the six rows on which the foam has no gap.
const FOAM_ROW: i32 = 5;
/// The sheet of spray has four frames of each: a waterfall's foot above the surface and below it, and
/// a splash.
const MIST: usize = 0;
const CHURN: usize = 4;
const SPLASH: usize = 8;
const SPLASH_FRAMES: usize = 16;

struct Fish {
    kind: usize,
    /// It swims from end to end of this.
    beat: Rect<i32>,
    rate: u16,
}

pub struct Life {
    foam: Sheet,
    spray: Sheet,
    bubble: Sheet,
    fish_frames: Vec<Object>,
    fish: Vec<Fish>,
    /// The middle and the age of each.
    bubbles: [Option<(Vector2D<i32>, usize)>; 3],
    /// Its column and its age.
    splash: Option<(i32, usize)>,
    diver_was_in_sea: bool,
}

impl Life {
    pub fn new() -> Self {
        let fish = art::LEVEL.objects().iter().filter_map(|object| {
            let (kind, beat) =
                (KINDS.iter().position(|&kind| kind == object.class())?, area(object));
            // At its fastest a fish does half a pixel a frame, and a jellyfish an eighth.
            let rate = if kind == 2 { 2_600 } else { 10_400 } / beat.size.x.max(16);
            Some(Fish { kind, beat, rate: rate as u16 })
        });
        Self {
            foam: Sheet::load(&art::FOAM),
            spray: Sheet::load(&art::SPRAY),
            bubble: Sheet::load(&art::BUBBLE),
            fish_frames: art::FISH.iter().map(|sprite| centred(sprite, vec2(0, 0))).collect(),
            fish: fish.collect(),
            bubbles: [None; _],
            splash: None,
            diver_was_in_sea: true,
        }
    }

    pub fn colours(&self) -> Range<usize> {
        Look::from(&self.fish_frames[0]).colours()
    }

    pub fn update(&mut self, diver: &Diver, sea: &Sea, clock: u16, sounds: &mut Sounds) {
        self.splash =
            self.splash.map(|(x, age)| (x, age + 1)).filter(|&(_, age)| age < SPLASH_FRAMES);
        if diver.is_in_sea != self.diver_was_in_sea {
            (self.splash, self.diver_was_in_sea) = (Some((diver.place().x, 0)), diver.is_in_sea);
            sounds.play(Sound::Splash);
        }

        for bubble in &mut self.bubbles {
            let risen = bubble.map(|(place, age)| (place - vec2(0, 1), age + 1));
            *bubble = risen.filter(|&(place, age)| place.y > sea.surface && age < 112);
        }
        // He breathes out three, every 128 frames.
        let (breath, valve) = (usize::from(clock % 128), diver.lamp() - vec2(8 * diver.facing, 0));
        if let Some(bubble) = self.bubbles.get_mut(breath / 8)
            && breath.is_multiple_of(8)
            && valve.y > sea.surface
        {
            *bubble = Some((valve, 0));
            if breath == 0 {
                sounds.play(Sound::Bubble);
            }
        }
    }

    /// Covers the lines over which the colours change.
    pub fn show_foam(&mut self, frame: &mut Frame, sea: &Sea, camera: Vector2D<i32>, clock: u16) {
        let top = sea.surface - camera.y - FOAM_ROW;
        if (-16..HEIGHT).contains(&top) {
            for x in (-(camera.x % 32)..WIDTH).step_by(32) {
                self.foam.show(frame, usize::from(clock / 8 % 8), (x, top));
            }
        }
    }

    pub fn show(&mut self, frame: &mut Frame, sea: &Sea, camera: Vector2D<i32>, clock: u16) {
        let view = Rect::new(vec2(-32, -16), vec2(WIDTH + 31, HEIGHT + 15));
        let on_screen =
            |corner| Some(corner - camera).filter(|&corner| view.contains_point(corner));
        if let Some((x, age)) = self.splash
            && let Some(corner) = on_screen(vec2(x - 16, sea.surface - 17))
        {
            self.spray.show(frame, SPLASH + age / 4, corner);
        }
        for fall in &sea.falls {
            let parts = [(MIST, -8, -15), (MIST, 8, -15), (CHURN, 0, 4)];
            for (ahead, (first, x, y)) in parts.into_iter().enumerate() {
                if let Some(corner) = on_screen(vec2(fall.position.x + x, sea.surface + y)) {
                    self.spray.show(frame, first + (usize::from(clock / 4) + ahead) % 4, corner);
                }
            }
        }
        for &(place, age) in self.bubbles.iter().flatten() {
            let sway = [-4, -3, -4, -5][age / 8 % 4];
            if let Some(corner) = on_screen(place + vec2(sway, -4)) {
                self.bubble.show(frame, (age / 12).min(2), corner);
            }
        }
        for Fish { kind, beat, rate } in &self.fish {
            let along = turn(clock, *rate);
            let x = (beat.size.x + (maths::sin(along) * beat.size.x).round()) / 2 - 8;
            let y = [0, 1, 2, 3, 3, 2, 1, 0][usize::from(clock.wrapping_add(*rate) / 16 % 8)];
            if let Some(corner) = on_screen(beat.position + vec2(x, y)) {
                let goes_left = (num!(0.25)..num!(0.75)).contains(&along);
                let object = &mut self.fish_frames[kind * 4 + usize::from(clock / 8 % 4)];
                object.set_pos(corner).set_hflip(goes_left).show(frame);
            }
        }
    }
}
