//! The kart race: four karts drive laps, with the camera at ground level behind the player's.

use agb::display::object::Object;
use agb::fixnum::{Num, num, vec2};
use rasterline::effects::Scenery;

use super::art;
use super::island::{ISLAND, Island, Livery};
use super::kart::Kart;
use super::landscape::{Landscape, chase};
use super::laps::{Helm, Standings};
use crate::scene::{Colours, Frame, Input, Playing, Sound, Sounds, Tuner};
use crate::scenes::sprites::centred;

/// Each kart's place on the grid, from the finish; the player's is first.
const GRID: [(i32, i32); 4] = [(12, 76), (-12, 60), (12, 44), (-12, 28)];
/// Each rival's lane, and its speed in 16ths of the cruise.
const RIVALS: [(i32, i32); 3] = [(-7, 19), (7, 17), (0, 15)];
/// How far ahead things show, in pixels.
const SIGHT: i32 = 300;
/// The line on which the player's kart stands.
const FOOT: i32 = 146;

pub struct Race {
    landscape: Landscape,
    island: Island,
    liveries: [Livery; 3],
    karts: [Kart; 4],
    /// The player's kart, from straight ahead to full lock.
    poses: [Object; 3],
    standings: Standings,
    cruise: Num<i32, 8>,
    helm: Helm,
    is_bumping: bool,
}

impl Race {
    pub fn colours(colours: &mut Colours) {
        Island::colours(colours);
        colours.sprites([&art::PLAYER[0]]);
    }

    #[inline(never)] // The stack has no room for every variant at once.
    pub fn load() -> Self {
        let (mut landscape, island) =
            (Island::landscape(&ISLAND, 22, 12), Island::load(&ISLAND, 64));
        let karts = GRID.map(|place| Kart::new(island.line[0] + place.into()));
        chase(&mut landscape.camera, karts[0].position, karts[0].yaw, FOOT);
        Self {
            landscape,
            island,
            liveries: art::LIVERIES.each_ref().map(|livery| Livery::load(Some(livery))),
            karts,
            poses: art::PLAYER.each_ref().map(|pose| centred(pose, vec2(0, 0))),
            standings: Standings::load(),
            cruise: num!(1),
            helm: Helm::new(),
            is_bumping: false,
        }
    }
}

impl Playing for Race {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        let ([player, rivals @ ..], line) = (&mut self.karts, &self.island.line);
        let lap = player.progress.lap;
        let is_ashore = player.obey(line, input, &mut self.helm, self.cruise);
        for (rival, (lane, pace)) in rivals.iter_mut().zip(RIVALS) {
            rival.drive(line, rival.lock_for(line, lane), self.cruise * pace / 16, false);
        }
        let bumps = self.island.jostle(player, rivals) || is_ashore;
        if bumps && !self.is_bumping {
            sounds.play(Sound::Bump);
        }
        self.is_bumping = bumps;

        self.standings.tick(player.progress.lap != lap);
        if player.progress.lap != lap {
            sounds.play(Sound::Lap);
        }
        self.landscape.update(input);
        chase(&mut self.landscape.camera, player.position, player.yaw, FOOT);
    }

    fn show(&mut self, frame: &mut Frame) {
        self.landscape.show(frame, None);
        let ([player, rivals @ ..], line) = (&self.karts, &self.island.line);
        let ahead = rivals.iter().filter(|rival| rival.rank(line) > player.rank(line)).count();
        self.standings.show_place(frame, ahead, (6, 140));
        self.standings.show_lap(frame, &player.progress, 5);
        self.standings.show_clock(frame);

        let pose = (player.lock.unsigned_abs() as usize + 2) / 5;
        let bounce = (self.standings.lap_frames / 4 % 2) as i32;
        self.poses[pose].set_pos((88, 92 - bounce)).set_hflip(player.lock < -2).show(frame);

        let mut scenery = Scenery::new(&self.landscape.camera, SIGHT);
        self.island.stand(scenery.reserve(64 + 8 * 16), num!(1));
        for (rival, livery) in rivals.iter().zip(&self.liveries) {
            livery.add_to(&mut scenery, rival);
        }
        scenery.show(frame);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.cruise, num!(0)..=num!(1.5), num!(0.125), "px");
        self.landscape.tune(tuner);
    }
}
