//! The sprites of one playfield: notes, keys, beams, the gauge and the last judgement.

use agb::fixnum::vec2;

use super::art;
use super::game::{Game, Judgement, LATEST};
use crate::scene::{Colours, Frame};
use crate::scenes::sprites::{Sheet, centred};

/// The line that notes fall to.
pub const BAR: i32 = 112;
/// Each lane's centre from the playfield's edge, and its kind of note.
pub const LANES: [(i32, usize); 6] =
    [(14, WHITE), (29, BLACK), (44, WHITE), (58, BLACK), (72, WHITE), (109, SCRATCH)];
const WHITE: usize = 0;
const BLACK: usize = 1;
const SCRATCH: usize = 2;
/// Frames for which a judgement shows.
const VERDICT_FRAMES: u8 = 40;

pub struct Playfield {
    notes: Sheet,
    keys: Sheet,
    beams: Sheet,
    gauge: Sheet,
    combo: Sheet,
    /// Pixels a frame.
    pub speed: i32,
    pub shows_beams: bool,
}

impl Playfield {
    pub fn colours(colours: &mut Colours) {
        let small = [&art::NOTES[0], &art::KEYS[0], &art::BEAMS[0], &art::GAUGE[0], &art::COMBO[0]];
        let large = [&art::TURNTABLE[0], &art::JUDGEMENTS[0], &art::LABELS[0]];
        colours.sprites(small.into_iter().chain(large));
    }

    pub fn load() -> Self {
        Self {
            notes: Sheet::load(&art::NOTES),
            keys: Sheet::load(&art::KEYS),
            beams: Sheet::load(&art::BEAMS),
            gauge: Sheet::load(&art::GAUGE),
            combo: Sheet::load(&art::COMBO),
            speed: 2,
            shows_beams: true,
        }
    }

    /// Shows it from the front to the back. A `label` takes the place of the judgement.
    pub fn show(&mut self, frame: &mut Frame, game: &Game, edge: i32, label: Option<usize>) {
        let middle = edge + LANES[2].0;
        let (judgement, age) = game.verdict;
        if let Some(label) = label {
            centred(&art::LABELS[label], vec2(middle, 66)).show(frame);
        } else if age < VERDICT_FRAMES {
            centred(&art::JUDGEMENTS[judgement as usize], vec2(middle, 66)).show(frame);
        }
        if game.combo > 1 && judgement != Judgement::Miss {
            let last = middle - 8 + 5 * game.combo.ilog10() as i32;
            self.combo.show_number(frame, game.combo, vec2(last, 68 - i32::from(age < 3)), 10);
        }
        self.show_notes(frame, game, edge);

        for (lane, &(centre, kind)) in
            LANES.iter().enumerate().filter(|&(lane, _)| game.lit[lane] > 0)
        {
            if self.shows_beams {
                self.beams.show(frame, kind, (edge + centre - 16, BAR - 66));
            }
            if kind != SCRATCH {
                self.keys.show(
                    frame,
                    lane,
                    (edge + centre - 8, if kind == WHITE { 135 } else { 121 }),
                );
            }
        }
        let record = game.now / 4 % 8 + if game.lit[5] > 0 { 8 } else { 0 };
        centred(&art::TURNTABLE[record], vec2(edge + 106, 139)).show(frame);
        // These hide the lamps that are out.
        for foot in (1..=BAR - 4 * game.gauge).rev().step_by(64) {
            self.gauge.show(frame, 0, (edge + 83, foot - 64));
        }
    }

    fn show_notes(&mut self, frame: &mut Frame, game: &Game, edge: i32) {
        let mut y = BAR + LATEST * self.speed;
        for run in game.notes() {
            for &lanes in run {
                if y < -2 {
                    return;
                }
                if lanes != 0 {
                    self.show_chord(frame, lanes, edge, y.min(BAR + 2));
                }
                y -= self.speed;
            }
        }
    }

    #[inline(never)] // Few frames have one, and the search for them is then a tight loop.
    fn show_chord(&mut self, frame: &mut Frame, lanes: u8, edge: i32, y: i32) {
        for (lane, &(centre, kind)) in LANES.iter().enumerate() {
            if lanes & 1 << lane != 0 {
                self.notes.show(frame, kind, (edge + centre - 16, y - 4));
            }
        }
    }
}
