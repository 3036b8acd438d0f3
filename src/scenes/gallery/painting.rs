//! A mountain lake with a palette for each line, under a sky that goes from night to day and back.

use agb::display::{Priority, tiled::RegularBackground};
use rasterline::prelude::*;

use super::art;
use crate::scene::{Colours, Input, Playing, Sounds, Tuner};
use crate::scenes::sprites::Sheet;

/// The steps from night to day and back. One passes in each frame, unless the pace is changed.
const DAY: i32 = 2048;
/// The frames in which the clouds go once round.
const DRIFT: i32 = 2560;
const CLOUD_ENTRIES: ColourBlock = ColourBlock::new(48..56);

/// The light at one time of day.
struct Hour {
    /// The sky's colours, from its top down to the hills.
    sky: [Colour; 4],
    clouds: PaletteTint,
}

impl Hour {
    const fn new([top, high, low, foot]: [u32; 4], clouds: u32) -> Self {
        let sky = [Colour::hex(top), Colour::hex(high), Colour::hex(low), Colour::hex(foot)];
        Self { sky, clouds: PaletteTint::new(Colour::hex(clouds)) }
    }
}

static HOURS: [Hour; 5] = [
    Hour::new([0x000018, 0x080830, 0x181850, 0x402868], 0x303060),
    Hour::new([0x101050, 0x382878, 0x984080, 0xF87048], 0xB86088),
    Hour::new([0x3040A0, 0x9068C0, 0xF88890, 0xF8D870], 0xF8A898),
    Hour::new([0x3868D0, 0x80A0E8, 0xF0C0C0, 0xF8F0A8], 0xF8E0C8),
    Hour::new([0x2870E8, 0x58A8F8, 0xA8D8F8, 0xF0F8E0], 0xF8F8F8),
];

pub struct Sunrise {
    lake: RegularBackground,
    clouds: RegularBackground,
    sun: Sheet,
    gull: Sheet,
    /// Out of `DAY`, from midnight.
    time: i32,
    pace: i32,
    clock: i32,
}

impl Sunrise {
    pub fn colours(colours: &mut Colours) {
        colours.background(art::LAKE.picture().palette());
        colours.background(art::CLOUDS.palette());
        colours.set(0, HOURS[3].sky[1].into());
        colours.sprites([&art::SUN[0], &art::GULL[0]]);
    }

    pub fn load() -> Self {
        Self {
            lake: art::LAKE.picture().background(Priority::P1),
            clouds: art::CLOUDS.background(Priority::P2),
            sun: Sheet::load(&art::SUN),
            gull: Sheet::load(&art::GULL),
            time: DAY / 5,
            pace: 1,
            clock: 0,
        }
    }
}

impl Playing for Sunrise {
    fn update(&mut self, input: &Input, _: u32, _: &mut Sounds) {
        self.clock = (self.clock + 1) % DRIFT;
        self.time = (self.time + self.pace + 8 * input.x_tri() as i32).rem_euclid(DAY);
    }

    fn show(&mut self, frame: &mut Frame) {
        // From 0 at night to just under 1,024 by day, which is 256 between each two of the `HOURS`.
        let light = self.time.min(DAY - 1 - self.time);
        let (earlier, later) = (&HOURS[light as usize / 256], &HOURS[light as usize / 256 + 1]);
        let share = Num::from_raw(light % 256);

        let lake = frame.background(&self.lake);
        art::LAKE.show(frame, lake);
        frame
            .blend()
            .darken(Num::from_raw(((600 - light) / 54).max(0) as u8))
            .enable_background(lake);

        // The glow over the hills climbs as the light grows.
        let lines = [0, 50 - light / 48, 76 - light / 56, 96];
        let stops = [0, 1, 2, 3].map(|n| (lines[n], earlier.sky[n].mix(later.sky[n], share)));
        Gradient::dithered(&stops).show(frame, Target::backdrop());

        frame.background(self.clouds.set_scroll_pos((self.clock / 10, 0)));
        let mut white = [Colour::BLACK; 8];
        for (entry, colour) in art::CLOUDS.palette().iter() {
            white[usize::from(entry % 8)] = Colour::from_bits(colour);
        }
        earlier.clouds.mix(&later.clouds, share).show(frame, CLOUD_ENTRIES, &white);

        let sun = vec2(146 + light / 96, 132 - light / 9);
        self.sun.centred(0, sun).set_priority(Priority::P3).show(frame);
        for (gull, (lead, y)) in [(60, 34), (74, 27), (92, 38)].into_iter().enumerate() {
            let (wing, x) =
                ((self.clock as usize / 8 + gull) % 4, 280 - (self.clock / 4 + lead) % 320);
            self.gull.centred(wing, vec2(x, y)).set_priority(Priority::P2).show(frame);
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("pace", &mut self.pace, 0..=16, 1, "");
    }
}
