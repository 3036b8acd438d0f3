//! Each transition with each cover, over each way in which a game can use windows and blending.

use rasterline::{art::Mask, prelude::*};

static CAT: Mask = Mask { runs: [&[[0, 1, 1], [0, 4, 5]], &[[3, 4, 1]]], centre: (2, 3), solid: 2 };

pub const RED: Colour = Colour::rgb(31, 0, 4);
/// The colour of background 0, where that is the cover.
pub const GREEN: Colour = Colour::rgb(0, 20, 9);
/// The least progress above 0 has claims, but must look as 0 does.
pub const PROGRESSES: [i32; 4] = [0, 1, 0x9000, 0x1_0000];

/// What the game has, beside two backgrounds, a wave, and sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// A gradient on the backdrop, and a semi-transparent sprite.
    Plain,
    /// The same, with fields of DISPCNT and of the near background's BGxCNT on some lines.
    Fields,
    /// One background is blended over the other.
    Blending,
    /// The near background shows only in a rectangle, which is window 1.
    Rectangle,
    /// It shows only in a `Spotlight`, which is window 0.
    Spotlight,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub game: Game,
    pub transition: Transition,
    /// Whether what it leaves open is the game's picture, pixel for pixel.
    pub only_covers: bool,
}

pub fn cases() -> impl Iterator<Item = Case> {
    let background = Cover::Background(Layer::new(0, (0, 0)));
    let one_window = [
        Transition::IRIS,
        Transition::DIAMOND,
        Transition::BOX,
        Transition::WIPE,
        Transition::WAVY_WIPE,
        Transition::TOOTHED_WIPE,
        Transition::BLINDS,
        Transition::FALLING_BLINDS,
    ];
    let fading = [Transition::FADE, Transition::RIPPLE, Transition::PIXELATE];
    let kinds = (one_window.into_iter().map(|kind| (kind, true, false, false)))
        .chain([Transition::CLOCK, Transition::mask(&CAT)].map(|kind| (kind, true, true, false)))
        .chain([Transition::SLICES, Transition::SWITCH_OFF].map(|kind| (kind, false, false, false)))
        .chain(fading.map(|kind| (kind, false, false, true)));
    let mixes = [
        (Game::Plain, Cover::Black),
        (Game::Plain, Cover::White),
        (Game::Plain, background),
        (Game::Fields, Cover::Black),
        (Game::Blending, Cover::Backdrop(RED)),
        (Game::Blending, background),
        (Game::Rectangle, Cover::Black),
        (Game::Spotlight, Cover::White),
        (Game::Spotlight, background),
    ];
    kinds.flat_map(move |(mut transition, only_covers, takes_both, fades)| {
        (transition.centre, transition.angle) = (vec2(100, 70), num!(0.4));
        mixes.into_iter().filter_map(move |(game, cover)| {
            let has_window = matches!(game, Game::Rectangle | Game::Spotlight);
            transition.cover = cover;
            let is_refused = takes_both && has_window || fades && game == Game::Blending;
            (!is_refused).then_some(Case { game, transition, only_covers })
        })
    })
}
