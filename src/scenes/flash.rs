//! A rhythm game, whose hit flashes add to the picture and to each other.

mod game;
mod playfield;
mod stage;

mod art {
    include!(concat!(env!("OUT_DIR"), "/flash.rs"));
}

use agb::display::{Priority, tiled::RegularBackground};
use rasterline::agb::StripLayer;
use rasterline::effects::{Easing, Glow, Gradient, Strip};
use rasterline::{Colour, Target};

use crate::scene::{Colours, Frame, Input, Playing, Scene, Sounds, Tuner, Variant};
use game::Game;
use playfield::{BAR, LANES, Playfield};
use stage::Stage;

/// A glow for each kind of note.
type Glows = [Glow; 3];

const fn glows(easing: Easing) -> Glows {
    let [white, black, scratch] = &art::GLOW_SHAPES;
    [Glow::new(white, easing), Glow::new(black, easing), Glow::new(scratch, easing)]
}

static EASED: Glows = glows(Easing::Cosine);
static LINEAR: Glows = glows(Easing::Linear);
static TINTS: [[Colour; 128]; 3] = [
    Strip::palette(Colour::rgb(16, 25, 31)),
    Strip::palette(Colour::rgb(31, 25, 16)),
    Strip::palette(Colour::rgb(31, 16, 27)),
];
/// The open lanes show the backdrop.
static LANE_LIGHT: Gradient =
    Gradient::dithered(&[(0, Colour::rgb(2, 2, 6)), (BAR, Colour::rgb(6, 8, 17))]);

/// Where a lone playfield's edge is.
const EDGE: i32 = 3;
/// Each twin's edge, easing and label.
const TWIN_PLAYFIELDS: [(i32, Easing, Option<usize>); 2] =
    [(-5, Easing::Linear, Some(TWIN_LABELS[0])), (115, Easing::Cosine, Some(TWIN_LABELS[1]))];
/// The strip starts off screen, to hold the whole glow of the leftmost lane.
const STRIP_LEFT: i32 = -8;

const AUTOPLAY: usize = 0;
const TWINS: usize = 2;
/// The sheet of labels.
const AUTO_LABEL: usize = 0;
const TWIN_LABELS: [usize; 2] = [1, 2];

pub struct RhythmGame {
    game: Game,
    cabinet: RegularBackground,
    strip: StripLayer,
    playfield: Playfield,
    /// The twins leave no room for it.
    stage: Option<Stage>,
    easing: Easing,
    tint: usize,
    tint_is_new: bool,
}

impl Scene for RhythmGame {
    const NAME: &str = "flash";
    const TITLE: &str = "Hit flashes";
    const VARIANTS: &[Variant] = &[
        Variant::new("autoplay", "Watch the flashes add up"),
        Variant::new("your turn", "Hit the notes with ← ↑ → Ⓑ Ⓐ ↓"),
        Variant::new("two easings", "Linear on the left, eased on the right"),
    ];

    fn colours(variant: usize, colours: &mut Colours) {
        colours.background(if variant == TWINS { &art::TWIN } else { &art::CABINET }.palette());
        for (entry, &colour) in TINTS[0].iter().enumerate() {
            colours.set(entry, colour.into());
        }
        Playfield::colours(colours);
        Stage::colours(colours);
    }

    fn load(variant: usize) -> Self {
        let (picture, width) =
            if variant == TWINS { (&art::TWIN, 248) } else { (&art::CABINET, 136) };
        Self {
            game: match variant {
                AUTOPLAY => Game::new(&art::AUTOPLAY, true),
                _ => Game::new(&art::PLAY, variant == TWINS),
            },
            // The flashes are in front of the sprites, and so add to them too.
            strip: StripLayer::new(Priority::P0, (STRIP_LEFT, BAR), width),
            cabinet: picture.background(Priority::P2),
            playfield: Playfield::load(),
            stage: (variant != TWINS).then(Stage::load),
            easing: Easing::Cosine,
            tint: 0,
            tint_is_new: false,
        }
    }
}

impl Playing for RhythmGame {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        self.game.update(input, elapsed, sounds);
    }

    fn show(&mut self, frame: &mut Frame) {
        frame.background(&self.cabinet);
        LANE_LIGHT.show(frame, Target::backdrop());
        if core::mem::take(&mut self.tint_is_new) {
            for (entry, &colour) in TINTS[self.tint].iter().enumerate().skip(1) {
                frame.set_background_palette_colour_256(entry, colour.into());
            }
        }

        let playfields: &[_] = if self.stage.is_some() {
            &[(EDGE, self.easing, self.game.plays_itself.then_some(AUTO_LABEL))]
        } else {
            &TWIN_PLAYFIELDS
        };
        for &(edge, _, label) in playfields {
            self.playfield.show(frame, &self.game, edge, label);
        }
        if let Some(stage) = &mut self.stage {
            stage.show(frame, &self.game);
        }
        self.strip.draw(frame, |strip| {
            for &(edge, easing, _) in playfields {
                let glows = if easing == Easing::Linear { &LINEAR } else { &EASED };
                for (&(centre, kind), flashes) in LANES.iter().zip(&self.game.flashes) {
                    strip.add(edge + centre - STRIP_LEFT, flashes, &glows[kind]);
                }
            }
        });
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("note speed", &mut self.playfield.speed, 2..=4, 1, "px");
        if self.stage.is_some() {
            tuner.choice(
                "easing",
                &mut self.easing,
                &[("cosine", Easing::Cosine), ("linear", Easing::Linear)],
            );
        }
        self.tint_is_new |=
            tuner.choice("tint", &mut self.tint, &[("ice", 0), ("gold", 1), ("rose", 2)]);
        tuner.switch("beams", &mut self.playfield.shows_beams);
    }
}
