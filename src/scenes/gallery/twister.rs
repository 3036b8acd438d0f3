//! A column that winds and unwinds, beside a drum with words on it.

use agb::display::{Priority, tiled::RegularBackground};
use rasterline::prelude::*;

use super::art;
use crate::scene::{Colours, Input, Playing, Sounds, Tuner};

const DRUM_ROWS: i32 = 208;
const DRUM_RADIUS: i32 = 60;
/// The frames in which the column winds one way, then the other.
const WINDING: i32 = 512;

static WALL: Gradient = Gradient::dithered(&[
    (0, Colour::hex(0x08_00_20)),
    (80, Colour::hex(0x38_18_58)),
    (159, Colour::hex(0x08_00_20)),
]);

/// How dark each line of the drum is. The light is a little above its middle.
static SHADOW: [Fade; 2 * DRUM_RADIUS as usize] = {
    let (mut fades, mut line) = ([Fade::NONE; _], 0);
    while line < 2 * DRUM_RADIUS {
        let below = line - DRUM_RADIUS;
        let near = (DRUM_RADIUS * DRUM_RADIUS - below * below).isqrt();
        fades[line as usize] = Fade::new(14 - (14 * near - 2 * below) / DRUM_RADIUS);
        line += 1;
    }
    fades
};

pub struct Twister {
    /// The column, the drum, and the lattice behind them.
    pictures: [RegularBackground; 3],
    column: RowMap,
    sway: Wave,
    drum: RowMap,
    /// The turns from the column's top to its bottom, when it is wound furthest.
    winding: Num<i32, 8>,
    clock: i32,
}

impl Twister {
    pub fn colours(colours: &mut Colours) {
        for picture in [&art::STRIP, &art::DRUM, &art::LATTICE] {
            colours.background(picture.palette());
        }
    }

    pub fn load() -> Self {
        let layers = [
            (&art::STRIP, Priority::P1, -22),
            (&art::DRUM, Priority::P2, -110),
            (&art::LATTICE, Priority::P3, 0),
        ];
        let mut drum = RowMap::cylinder(0..DRUM_ROWS, HEIGHT / 2, DRUM_RADIUS);
        // Half its girth is 188 px, so the words in its middle are nearly their own size.
        (drum.turns, drum.speed) = (num!(0.875), step_of(640));
        let mut sway = Wave::new(9, 200);
        sway.speed = step_of(150);
        Self {
            pictures: layers.map(|(picture, priority, x)| {
                let mut background = picture.background(priority);
                background.set_scroll_pos((x, 0));
                background
            }),
            column: RowMap::twister(0..256, num!(0)),
            sway,
            drum,
            winding: num!(0.875),
            clock: 0,
        }
    }
}

impl Playing for Twister {
    fn update(&mut self, input: &Input, elapsed: u32, _: &mut Sounds) {
        self.clock = (self.clock + 1) % WINDING;
        let pad = input.vector::<i32>();
        self.winding = (self.winding + Num::from_raw(4 * pad.x)).clamp(num!(-2), num!(2));
        self.drum.phase = turned(self.drum.phase, step_of(128), -pad.y);
        self.column.advance(elapsed);
        self.sway.advance(elapsed);
        self.drum.advance(elapsed);
    }

    fn show(&mut self, frame: &mut Frame) {
        self.pictures[2].set_scroll_pos((self.clock / 4, -self.clock / 4));
        let [column, drum, _] = self.pictures.each_ref().map(|picture| frame.background(picture));
        WALL.show(frame, Target::backdrop());

        let wound = cos(step_of(WINDING) * self.clock).to_raw() * self.winding.to_raw();
        self.column.twist = Num::from_raw((wound >> 6) / HEIGHT);
        self.column.show(frame, column);
        self.sway.show(frame, column.scroll_x());

        self.drum.show(frame, drum);
        frame.blend().darken(num!(0)).enable_background(drum);
        Target::fade(Fade::NONE).constant(frame, HEIGHT / 2 - DRUM_RADIUS, &SHADOW);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("twist", &mut self.winding, num!(-2)..=num!(2), num!(0.125), "");
        tuner.angle("turn", &mut self.column.speed, -12..=12, 1);
        tuner.number("sway", &mut self.sway.amplitude, num!(0)..=num!(20), num!(1), "px");
        tuner.angle("drum", &mut self.drum.speed, -8..=8, 1);
    }
}
