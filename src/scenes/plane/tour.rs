//! The grand tour: four craft race over a city at dusk, on a skyway that is streamed as they go.

use alloc::vec::Vec;

use agb::display::Priority;
use agb::display::tiled::AffineBackgroundWrapBehaviour;
use agb::fixnum::{Num, Vector2D, num};
use agb::input::Button;
use rasterline::agb::StreamedMap;
use rasterline::effects::{Billboard, Scenery};

use super::art;
use super::cockpit::{Cockpit, FOOT};
use super::craft::{Craft, Met};
use super::landscape::{Landscape, Place, Sizes, Steps, chase, painted};
use super::laps::{Helm, Standings, places, racing_line};
use crate::scene::{Colours, Frame, Input, Playing, Sound, Sounds, Tuner};

static CITY: Place = Place {
    sky: &art::TOUR_SKY,
    air: &art::TOUR_AIR,
    hazes: &art::TOUR_HAZES,
    hazy_below: [104, 86, 74],
    heights: 32..=52,
    pitches: 4..=16,
    fog_starts: 40..=300,
    fog_ends: (340..=500, 20),
};

/// A rival from behind, then turned further and further right.
static VIEWS: [Sizes; 5] = [&art::FOE_0, &art::FOE_1, &art::FOE_2, &art::FOE_3, &art::FOE_4];
/// The turns, in 64ths, from which each view after the first shows.
const VIEW_FROM: [u32; 4] = [2, 7, 15, 25];
/// Map pixels to one of a sprite's own.
const CRAFT_PIXEL: Num<i32, 8> = Num::from_raw(136);
const PROP_PIXEL: Num<i32, 8> = Num::from_raw(184);
/// Each craft's place on the grid, from the finish; the player's is first.
const GRID: [(i32, i32); 4] = [(0, 200), (-30, 50), (34, 90), (-34, 140)];
/// Each rival's lane, and its speed in 32nds of the player's on a clear road.
const RIVALS: [(i32, i32); 3] = [(-26, 34), (26, 33), (-12, 32)];
const SIGHT: i32 = 440;

pub struct Tour {
    landscape: Landscape<StreamedMap>,
    line: Vec<Vector2D<i32>>,
    pylon: Steps,
    sign: Steps,
    /// Where the pylons stand, the signs that point right, and those that point left.
    props: [Vec<Vector2D<i32>>; 3],
    liveries: [[Steps; 5]; 3],
    craft: [Craft; 4],
    cockpit: Cockpit,
    standings: Standings,
    cruise: Num<i32, 8>,
    helm: Helm,
    met: Met,
    /// The rivals that are ahead of the player.
    ahead: usize,
}

impl Tour {
    pub fn colours(colours: &mut Colours) {
        CITY.colours(art::TOUR_GROUND.palette(), colours);
        art::TOUR_LIVERIES.iter().for_each(|livery| colours.sprite_palette(livery));
        colours.sprites([art::PYLON[0].sprite()]);
        Cockpit::colours(colours);
        Standings::colours(colours);
    }

    #[inline(never)] // The stack has no room for every variant at once.
    pub fn load() -> Self {
        let wrap = AffineBackgroundWrapBehaviour::Wrap;
        let ground = StreamedMap::new(&art::TOUR_GROUND, Priority::P3, wrap);
        let mut landscape = Landscape::load(&CITY, ground, 40, 12, (200, SIGHT));
        let line = racing_line(&art::SKYWAY);
        let craft = GRID.map(|place| Craft::new(line[0] + place.into()));
        chase(&mut landscape.camera, craft[0].position, craft[0].yaw, FOOT);
        landscape.prepare();
        Self {
            landscape,
            line,
            pylon: CITY.prop(&art::PYLON),
            sign: CITY.prop(&art::SIGN),
            props: ["pylon", "right", "left"].map(|class| places(&art::SKYWAY, class)),
            liveries: (art::TOUR_LIVERIES.each_ref())
                .map(|livery| VIEWS.map(|steps| painted(steps, Some(livery)))),
            craft,
            cockpit: Cockpit::load(),
            standings: Standings::load(),
            cruise: num!(5),
            helm: Helm::new(),
            met: Met::Road,
            ahead: 3,
        }
    }
}

impl Playing for Tour {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        let ([player, rivals @ ..], line) = (&mut self.craft, &self.line);
        let (steered, lap) = (self.helm.lock(input), player.progress.lap);
        let lock = steered.unwrap_or_else(|| player.lock_for(line, 4));
        let speed = if input.is_pressed(Button::A) { self.cruise * 3 / 2 } else { self.cruise };
        let met = player.fly(line, lock, speed, steered.is_some() && input.is_pressed(Button::B));

        // Against a player who steers, the rivals race as if A were held.
        let speed = if steered.is_some() { self.cruise * 3 / 2 } else { speed };
        let (mut bumps, mut ahead) = (false, 0);
        for (rival, (lane, pace)) in rivals.iter_mut().zip(RIVALS) {
            // A rival eases off when it is well ahead, and tries harder when it is behind.
            let pace = pace + player.progress.lead_over(&rival.progress, line).clamp(-12, 3);
            rival.fly(line, rival.lock_for(line, lane), speed * pace / 32, false);
            bumps |= player.jostle(rival);
            ahead += usize::from(rival.rank(line) > player.rank(line));
        }

        let [first, second, third] = rivals;
        _ = [first.jostle(second), second.jostle(third), third.jostle(first)];

        let is_new_lap = player.progress.lap > lap;
        for (happens, sound) in [
            (ahead < self.ahead, Sound::Lane(4)),
            (met == Met::Dash && self.met != Met::Dash, Sound::Jump),
            (self.cockpit.update(met, bumps), Sound::Bump),
            (is_new_lap, Sound::Lap),
        ] {
            if happens {
                sounds.play(sound);
            }
        }
        (self.met, self.ahead) = (met, ahead);
        self.standings.tick(is_new_lap);
        self.landscape.update(input);
        chase(&mut self.landscape.camera, player.position, player.yaw, FOOT);
    }

    fn show(&mut self, frame: &mut Frame) {
        self.landscape.show(frame, None);
        let [player, rivals @ ..] = &self.craft;
        self.standings.show_place(frame, self.ahead, (105, 5));
        self.standings.show_lap(frame, &player.progress, 5);
        self.standings.show_clock(frame);
        self.cockpit.show_instruments(frame, &self.craft, &mut self.standings);
        self.cockpit.show_craft(frame, player, self.cruise);

        let mut scenery = Scenery::new(&self.landscape.camera, SIGHT);
        scenery.reserve(400);
        let [pylon, sign] =
            [&self.pylon, &self.sign].map(|steps| Billboard::new(steps, PROP_PIXEL));
        for (billboard, places) in [pylon, sign, sign.flipped(true)].into_iter().zip(&self.props) {
            scenery.stand(billboard, places);
        }
        for (rival, views) in rivals.iter().zip(&self.liveries) {
            let turn = (rival.yaw - player.yaw).to_raw() as i16 / 1024;
            let view =
                VIEW_FROM.iter().filter(|&&from| u32::from(turn.unsigned_abs()) >= from).count();
            let view = Billboard::new(&views[view], CRAFT_PIXEL).flipped(turn < 0 && view > 0);
            scenery.add(view, rival.position, num!(0));
        }
        scenery.show(frame);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.cruise, num!(0)..=num!(7), num!(0.25), "px");
        self.landscape.tune(tuner);
    }
}
