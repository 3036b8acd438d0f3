//! The ways into a battle: each encounter covers the glade by a transition, and uncovers the ruins
//! by the same in reverse. The next in the list leads back.

mod figures;
mod places;

use agb::display::{Priority, tiled::RegularBackground};
use agb::fixnum::vec2;
use agb::input::Button;
use rasterline::effects::{Cover, Transition};
use rasterline::{Angle, Layers};

use crate::scene::{Colours, Frame, Input, Playing, Scene, Sound, Sounds, Tuner, Variant};
use figures::{Figures, Stand};
use places::{Battle, Glade, picture};

mod art {
    include!(concat!(env!("OUT_DIR"), "/curtain.rs"));
}

/// The first line of the status bar.
const BAR: i32 = 136;
/// Frames between one transition and the next, and for which the picture stays covered.
const REST: u32 = 96;
const PAUSE: u32 = 6;

/// In the order of `names.png`.
static KINDS: [Transition; 14] = [
    Transition::IRIS,
    white(Transition::DIAMOND),
    Transition::BOX,
    Transition::mask(&art::SKULL),
    Transition::CLOCK,
    turned(Transition::WIPE, 1),
    white(turned(Transition::WAVY_WIPE, 8)),
    Transition::TOOTHED_WIPE,
    Transition::BLINDS,
    Transition::FALLING_BLINDS,
    banded(Transition::SLICES, 32),
    white(Transition::RIPPLE),
    Transition::PIXELATE,
    Transition::SWITCH_OFF,
];
/// So many of the first kinds close on the hero, and not on the screen's middle.
const CLOSING_ON_THE_HERO: usize = 3;

const fn white(mut kind: Transition) -> Transition {
    kind.cover = Cover::White;
    kind
}

const fn banded(mut kind: Transition, lines: i32) -> Transition {
    kind.band = lines;
    kind
}

const fn turned(mut kind: Transition, sixteenths: i32) -> Transition {
    kind.angle = Angle::from_raw(sixteenths << 12);
    kind
}

pub struct Encounters {
    glade: Glade,
    battle: Battle,
    is_in_battle: bool,
    bar: RegularBackground,
    names: Figures,
    transition: Transition,
    /// Frames since the transition came to rest, covered or uncovered.
    rested: u32,
    /// The kind under way, and the kind that comes next.
    playing: usize,
    chosen: usize,
    is_touring: bool,
    duration: u32,
    /// `None` leaves each kind its own.
    cover: Option<Cover>,
}

impl Scene for Encounters {
    const NAME: &str = "curtain";
    const TITLE: &str = "Into battle";
    const VARIANTS: &[Variant] = &[Variant::new("encounters", "↑↓ transition  ←→ walk  Ⓐ go")];

    fn colours(_: usize, colours: &mut Colours) {
        for picture in [&art::BAR, &art::GLADE, &art::POND, &art::RUINS, &art::CLOUDS] {
            colours.background(picture.palette());
        }
        colours.set(0, art::DUSK[art::DUSK.len() - 1].into());
        colours.sprites([&art::HERO[0], &art::WIZARD[0], &art::SLIME[0], &art::TOADSTOOL[0]]);
        colours.sprites([&art::NAMES[0]]);
    }

    fn load(_: usize) -> Self {
        Self {
            glade: Glade::load(),
            battle: Battle::load(),
            is_in_battle: false,
            bar: picture(&art::BAR, Priority::P1),
            names: Figures::load(&art::NAMES),
            transition: KINDS[0],
            rested: 0,
            playing: 0,
            chosen: 0,
            is_touring: true,
            duration: 40,
            cover: None,
        }
    }
}

impl Playing for Encounters {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        for (button, step) in [(Button::Up, KINDS.len() - 1), (Button::Down, 1)] {
            if input.is_just_pressed(button) {
                (self.chosen, self.is_touring) = ((self.chosen + step) % KINDS.len(), false);
                sounds.play(Sound::Cursor);
            }
        }

        self.rested += elapsed;
        if !self.transition.is_done() {
            self.transition.advance(elapsed);
            self.rested = 0;
            if self.is_clear() && self.is_touring {
                self.chosen = (self.chosen + 1) % KINDS.len();
            }
        } else if self.transition.is_covered() && self.rested >= PAUSE {
            self.is_in_battle = !self.is_in_battle;
            self.battle.restart();
            self.aim();
            self.transition.uncover();
        } else if self.is_clear() && (self.rested >= REST || input.is_just_pressed(Button::A)) {
            self.begin();
            sounds.play(Sound::Transition);
        }

        // The pond and the clouds go on under the transition, while the hero stands still.
        let is_clear = self.is_clear();
        if self.is_in_battle {
            self.battle.update(elapsed, is_clear, sounds);
        } else {
            self.glade.update(elapsed, is_clear.then(|| input.x_tri() as i32));
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        let bar = frame.background(&self.bar);
        let [near, far] =
            if self.is_in_battle { self.battle.show(frame) } else { self.glade.show(frame) };
        self.transition.show(frame, &[bar, near, far]);

        // The bar has none of the game's own effects, so it moves only as the transition moves it.
        let stand = Stand::of(frame, bar);
        for part in 0..3 {
            let place = vec2(162 + 32 * part as i32, BAR + 12);
            self.names.show(frame, &stand, 3 * self.chosen + part, place, false);
        }
        if self.is_in_battle {
            self.battle.show_figures(frame, &stand);
        } else {
            self.glade.show_figures(frame, &stand);
        }
    }

    fn transition(&mut self) -> Option<&mut Transition> {
        (!self.is_clear()).then_some(&mut self.transition)
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("frames", &mut self.duration, 8..=240, 8, "");
        let covers =
            [("usual", None), ("black", Some(Cover::Black)), ("white", Some(Cover::White))];
        tuner.choice("cover", &mut self.cover, &covers);
        tuner.switch("tour", &mut self.is_touring);
    }
}

impl Encounters {
    fn is_clear(&self) -> bool {
        self.transition.is_done() && !self.transition.is_covered()
    }

    fn begin(&mut self) {
        self.playing = self.chosen;
        self.transition = KINDS[self.playing];
        self.transition.duration = self.duration;
        self.transition.cover = self.cover.unwrap_or(self.transition.cover);
        self.transition.spared = Layers::BG0;
        self.aim();
        self.transition.cover();
    }

    fn aim(&mut self) {
        if self.playing < CLOSING_ON_THE_HERO {
            self.transition.centre =
                if self.is_in_battle { self.battle.hero() } else { self.glade.hero() };
        }
    }
}
