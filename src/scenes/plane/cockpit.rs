//! What the grand tour shows in front of its course: the player's craft, the chart and the speed.

use agb::fixnum::{Num, vec2};

use super::art;
use super::craft::{Craft, Met};
use super::laps::Standings;
use crate::scene::{Colours, Frame};
use crate::scenes::sprites::Sheet;

/// The line that the craft hovers over.
pub const FOOT: i32 = 146;
/// The middles of the two nozzles in each pose, from the middle of the sprite's top edge.
const NOZZLES: [[(i32, i32); 2]; 3] =
    [[(-14, 21), (14, 21)], [(-16, 19), (11, 23)], [(-18, 17), (9, 24)]];
/// The sheet of jets has four lengths, then two sparks.
const SPARK: usize = 4;
const CHART_CORNER: (i32, i32) = (2, 110);
const KMH_FOR_A_PIXEL: i32 = 80;

pub struct Cockpit {
    poses: Sheet,
    jets: Sheet,
    shade: Sheet,
    chart: Sheet,
    dots: Sheet,
    unit: Sheet,
    clock: usize,
    /// The frames for which sparks still fly.
    sparks: u32,
    is_shaken: bool,
}

impl Cockpit {
    pub fn colours(colours: &mut Colours) {
        colours.sprites([&art::CRAFT[0], &art::CHART[0], &art::DOTS[0]]);
    }

    pub fn load() -> Self {
        Self {
            poses: Sheet::load(&art::CRAFT),
            jets: Sheet::load(&art::JETS),
            shade: Sheet::load(&art::SHADE),
            chart: Sheet::load(&art::CHART),
            dots: Sheet::load(&art::DOTS),
            unit: Sheet::load(&art::UNIT),
            clock: 0,
            sparks: 0,
            is_shaken: false,
        }
    }

    /// Runs a frame, and says whether a new shower of sparks began in it.
    pub fn update(&mut self, met: Met, bumps: bool) -> bool {
        self.clock = self.clock.wrapping_add(1);
        let begins = (bumps || met == Met::Rail) && self.sparks == 0;
        self.sparks = if begins { 14 } else { self.sparks.saturating_sub(1) };
        self.is_shaken = self.sparks > 0 || met == Met::Rough;
        begins
    }

    /// The player's is the first of `craft`.
    pub fn show_instruments(&mut self, frame: &mut Frame, craft: &[Craft], board: &mut Standings) {
        for (index, craft) in craft.iter().enumerate() {
            let place = craft.position.floor() * 3 / 256 + CHART_CORNER.into() - vec2(3, 3);
            self.dots.show(frame, index, place);
        }
        self.chart.show(frame, 0, CHART_CORNER);
        let speed = (craft[0].speed * KMH_FOR_A_PIXEL).round() as u32;
        board.figures.show_number(frame, speed, vec2(221, 134), 9);
        self.unit.show(frame, 0, (213, 150));
    }

    pub fn show_craft(&mut self, frame: &mut Frame, craft: &Craft, cruise: Num<i32, 8>) {
        let (pose, is_left) = ((craft.lock.unsigned_abs() as usize + 2) / 5, craft.lock < -2);
        let flicker = self.clock / 2 % 2;
        let lift = if self.is_shaken { 2 * flicker } else { self.clock / 16 % 2 };
        let top = vec2(120, FOOT - 34 - lift as i32);
        if self.sparks > 0 {
            let side = if self.sparks & 4 == 0 { -34 } else { 18 };
            self.jets.show(frame, SPARK + flicker, top + vec2(side, 12));
        }
        let thrust =
            usize::from(craft.speed > cruise + 1) + usize::from(craft.speed > cruise * 13 / 8);
        for (x, y) in NOZZLES[pose] {
            self.jets.show(
                frame,
                thrust + flicker,
                top + vec2(if is_left { -x } else { x } - 8, y - 5),
            );
        }
        self.poses.show_flipped(frame, pose, top - vec2(32, 0), is_left);
        self.shade.show(frame, 0, (88, FOOT - 9));
    }
}
