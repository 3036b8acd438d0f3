//! Beside the playfield: the DJ and the crowd, who keep the beat, and the score.

use agb::fixnum::vec2;

use super::art;
use super::game::{Game, Judgement};
use crate::scene::{Colours, Frame};
use crate::scenes::sprites::{Sheet, centred};

/// The DJ's sheet has eight pictures to a beat, as many of cheering, and two of dismay.
const CHEERS: usize = 8;
const WINCES: usize = 16;
const CHEERING_COMBO: u32 = 20;

pub struct Stage {
    digits: Sheet,
    cones: Sheet,
    crowd: Sheet,
}

impl Stage {
    pub fn colours(colours: &mut Colours) {
        colours.sprites([&art::DIGITS[0], &art::CONES[0], &art::CROWD[0], &art::DJ[0]]);
    }

    pub fn load() -> Self {
        let [digits, cones, crowd] = [&art::DIGITS[..], &art::CONES, &art::CROWD].map(Sheet::load);
        Self { digits, cones, crowd }
    }

    pub fn show(&mut self, frame: &mut Frame, game: &Game) {
        self.digits.show_number(frame, game.score, vec2(223, 128), 8);
        self.digits.show_number(frame, game.best_combo, vec2(223, 145), 8);

        let eighth = game.now * 8 / art::BEAT % 8;
        self.crowd.show(frame, eighth / 2, (129, 80));
        self.crowd.show(frame, (eighth / 2 + 1) % 4, (182, 80));
        for corner in [(133, 58), (133, 79), (219, 58), (219, 79)] {
            self.cones.show(frame, usize::from(eighth < 2), corner);
        }
        let pose = match game.verdict {
            (Judgement::Miss, ..30) => WINCES + eighth / 4,
            _ if game.combo >= CHEERING_COMBO && game.now / (8 * art::BEAT) % 2 == 1 => {
                CHEERS + eighth
            }
            _ => eighth,
        };
        centred(&art::DJ[pose], vec2(184, 49)).show(frame);
    }
}
