//! The rules: a chart's clock, judging presses against it, and the flashes that hits start.

use agb::input::Button;
use rasterline::effects::FlashRing;

use crate::scene::{Input, Sound, Sounds};

const BUTTONS: [Button; 6] =
    [Button::Left, Button::Up, Button::Right, Button::B, Button::A, Button::Down];
/// The most frames early or late for a perfect, a great and a good.
const WINDOWS: [i32; 3] = [2, 4, 7];
pub const LATEST: i32 = WINDOWS[2];
/// Frames for which a key stays lit.
const AFTERGLOW: u8 = 4;
pub const FULL_GAUGE: i32 = 28;

/// In the order of their pictures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judgement {
    Perfect,
    Great,
    Good,
    Miss,
}

pub struct Game {
    /// For each frame, a bit for each lane that has a note on it.
    chart: &'static [u8],
    pub plays_itself: bool,
    /// The frame of the chart that is on the bar.
    pub now: usize,
    /// The notes still to hit, from [`LATEST`] frames ago to as far ahead.
    open: [u8; 2 * LATEST as usize + 1],
    pub flashes: [FlashRing; 6],
    /// Frames for which each key has yet to be lit.
    pub lit: [u8; 6],
    /// The last judgement, and its age in frames.
    pub verdict: (Judgement, u8),
    pub combo: u32,
    pub best_combo: u32,
    pub score: u32,
    pub gauge: i32,
}

impl Game {
    pub fn new(chart: &'static [u8], plays_itself: bool) -> Self {
        Self {
            chart,
            plays_itself,
            now: chart.len() - 1,
            open: core::array::from_fn(|slot| {
                slot.checked_sub(LATEST as usize + 1).map_or(0, |at| chart[at])
            }),
            flashes: [FlashRing::new(); 6],
            lit: [0; 6],
            verdict: (Judgement::Perfect, u8::MAX),
            combo: 0,
            best_combo: 0,
            score: 0,
            gauge: FULL_GAUGE / 4,
        }
    }

    /// Runs every frame that has passed, so that a lag loses no time.
    pub fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        (0..elapsed).for_each(|_| self.tick(sounds));
        if self.plays_itself {
            return;
        }
        for (lane, button) in BUTTONS.into_iter().enumerate() {
            if input.is_pressed(button) {
                self.lit[lane] = AFTERGLOW;
            }
            if input.is_just_pressed(button) {
                self.strike(lane, sounds);
            }
        }
    }

    /// The lanes with a note on each frame, from [`LATEST`] frames ago on.
    pub fn notes(&self) -> [&[u8]; 3] {
        [&self.open, &self.chart[self.after(LATEST as usize + 1)..], self.chart]
    }

    fn after(&self, frames: usize) -> usize {
        (self.now + frames).checked_sub(self.chart.len()).unwrap_or(self.now + frames)
    }

    fn tick(&mut self, sounds: &mut Sounds) {
        self.now = self.after(1);
        if self.now == 0 {
            sounds.rewind();
        }
        self.flashes.iter_mut().for_each(|flashes| flashes.advance(1));
        self.lit = self.lit.map(|frames| frames.saturating_sub(1));
        self.verdict.1 = self.verdict.1.saturating_add(1);
        if self.open[0] != 0 {
            self.judge(Judgement::Miss);
        }
        self.open.copy_within(1.., 0);
        self.open[2 * LATEST as usize] = self.chart[self.after(LATEST as usize)];

        let due = if self.plays_itself { self.chart[self.now] } else { 0 };
        for lane in (0..BUTTONS.len()).filter(|lane| due & 1 << lane != 0) {
            self.lit[lane] = AFTERGLOW;
            self.strike(lane, sounds);
        }
    }

    /// Hits the lane's earliest note that is within reach.
    fn strike(&mut self, lane: usize, sounds: &mut Sounds) {
        let Some(slot) = self.open.iter().position(|lanes| lanes & 1 << lane != 0) else { return };
        self.open[slot] &= !(1 << lane);
        self.flashes[lane].hit();
        sounds.play(Sound::Lane(lane as u8));
        self.judge(match (slot as i32 - LATEST).abs() {
            off if off <= WINDOWS[0] => Judgement::Perfect,
            off if off <= WINDOWS[1] => Judgement::Great,
            _ => Judgement::Good,
        });
    }

    fn judge(&mut self, judgement: Judgement) {
        let missed = judgement == Judgement::Miss;
        self.verdict = (judgement, 0);
        self.combo = if missed { 0 } else { (self.combo + 1).min(9999) };
        self.best_combo = self.best_combo.max(self.combo);
        self.score = (self.score + [100, 70, 30, 0][judgement as usize]).min(999_999);
        self.gauge = (self.gauge + if missed { -2 } else { 1 }).clamp(0, FULL_GAUGE);
    }
}

#[cfg(test)]
mod tests {
    use agb::{Gba, input::ButtonState};

    use super::*;

    static CHART: [u8; 96] = {
        let mut chart = [0; 96];
        chart[20] = 1 << 4;
        chart
    };

    /// Plays the chart's one note with A on frame `press`.
    fn play(press: usize) -> Game {
        let (mut game, mut input) = (Game::new(&CHART, false), Input::new());
        for frame in 0..30 {
            input.update_with_state(if frame == press {
                Button::A.into()
            } else {
                ButtonState::empty()
            });
            game.update(&input, 1, &mut Sounds::default());
        }
        game
    }

    #[test_case]
    fn a_press_is_judged_by_how_far_it_is_off(_: &mut Gba) {
        let scores =
            [12, 13, 15, 16, 17, 18, 20, 22, 23, 24, 25, 27, 28].map(|press| play(press).score);
        assert_eq!(scores, [0, 30, 30, 70, 70, 100, 100, 100, 70, 70, 30, 30, 0]);
    }

    #[test_case]
    fn a_miss_starts_no_flash(_: &mut Gba) {
        let (hit, missed) = (play(20), play(5));
        assert!(hit.flashes[4].counters().eq([45 - 2 * 9]) && hit.combo == 1);
        assert!(missed.flashes[4].counters().eq([]) && missed.verdict.0 == Judgement::Miss);
    }
}
