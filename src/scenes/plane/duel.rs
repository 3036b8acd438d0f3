//! The duel: the player's kart above and a rival's below, each with a viewport of its own.

use core::ops::Range;

use agb::fixnum::{Num, num, vec2};
use rasterline::WIDTH;
use rasterline::agb::LoadedSprite;
use rasterline::effects::{Camera, Scenery};

use super::art;
use super::island::{ISLAND, Island, Livery};
use super::kart::Kart;
use super::landscape::{Landscape, Place, chase};
use super::laps::{Helm, Standings};
use crate::scene::{Colours, Frame, Input, Playing, Sound, Sounds, Tuner};
use crate::scenes::sprites::Sheet;

/// Through all of these, the horizon and the kart stay in a viewport.
static HALVED: Place =
    Place { hazy_below: [56, 48, 40], heights: 16..=26, pitches: 2..=8, ..ISLAND };

const VIEWPORTS: [Range<i32>; 2] = [0..80, 80..160];
/// Each kart's place on the grid, from the finish.
const GRID: [(i32, i32); 2] = [(12, 56), (-12, 36)];
/// The line of its viewport on which a kart stands.
const FOOT: i32 = 72;
const SIGHT: i32 = 170;
/// What the divider and the standings take of a line.
const OVERLAY_CYCLES: i32 = 416;
/// Smaller props suit the lower view.
const PROP_SIZE: Num<i32, 8> = Num::from_raw(152);

pub struct Duel {
    /// Its camera is the player's.
    landscape: Landscape,
    rival_camera: Camera,
    island: Island,
    liveries: [Livery; 2],
    karts: [Kart; 2],
    standings: Standings,
    divider: Sheet,
    cruise: Num<i32, 8>,
    helm: Helm,
    is_bumping: bool,
    is_leading: bool,
}

impl Duel {
    pub fn colours(colours: &mut Colours) {
        Island::colours(colours);
        colours.sprites(&art::DIVIDER);
    }

    #[inline(never)] // The stack has no room for every variant at once.
    pub fn load() -> Self {
        // Without the widest sprites there is room for the copies that are cut at the divider.
        let (landscape, island) = (Island::landscape(&HALVED, 16, 5), Island::load(&HALVED, 32));
        Self {
            rival_camera: landscape.camera,
            landscape,
            liveries: [None, Some(&art::LIVERIES[0])].map(Livery::load),
            karts: GRID.map(|place| Kart::new(island.line[0] + place.into())),
            island,
            standings: Standings::load(),
            divider: Sheet::load(&art::DIVIDER),
            cruise: num!(1.125),
            helm: Helm::new(),
            is_bumping: false,
            is_leading: false,
        }
    }

    /// Puts a camera behind each kart. The rival's has the player's height, pitch and lens.
    #[inline(never)] // Its copies would otherwise stay on the stack, under the scenery.
    fn follow(&mut self) {
        self.rival_camera = self.landscape.camera;
        let cameras = [&mut self.landscape.camera, &mut self.rival_camera];
        for ((camera, kart), lines) in cameras.into_iter().zip(&self.karts).zip(VIEWPORTS) {
            let foot = lines.start + FOOT;
            *camera = camera.on(lines);
            chase(camera, kart.position, kart.yaw, foot);
        }
    }

    fn show_objects<'a>(&'a self, frame: &mut Frame, scenery: &mut Scenery<'a, LoadedSprite>) {
        self.island.stand(scenery, PROP_SIZE);
        for (kart, livery) in self.karts.iter().zip(&self.liveries) {
            livery.add_to(scenery, kart);
        }
        scenery.show(frame);
    }
}

impl Playing for Duel {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        let ([player, rival], line) = (&mut self.karts, &self.island.line);
        let lap = player.progress.lap;
        let is_ashore = player.obey(line, input, &mut self.helm, self.cruise);
        // In 16ths of the cruise, where A gives 24: the rival tries harder when it is behind.
        let pace = (19 + 3 * player.progress.lead_over(&rival.progress, line)).clamp(13, 25);
        rival.drive(line, rival.lock_for(line, -7), self.cruise * pace / 16, false);
        let bumps = self.island.jostle(player, &[*rival]) || is_ashore;
        let leads = player.rank(line) > rival.rank(line);

        if player.progress.lap != lap {
            sounds.play(Sound::Lap);
        } else if bumps && !self.is_bumping {
            sounds.play(Sound::Bump);
        } else if leads != self.is_leading {
            sounds.play(Sound::Lane(if leads { 4 } else { 0 }));
        }
        (self.is_bumping, self.is_leading) = (bumps, leads);
        self.landscape.update(input);
    }

    fn show(&mut self, frame: &mut Frame) {
        self.follow();
        self.landscape.show(frame, Some(&self.rival_camera));
        for x in (0..WIDTH).step_by(32) {
            self.divider.show(frame, 0, vec2(x, VIEWPORTS[1].start - 2));
        }
        let ahead = [!self.is_leading, self.is_leading];
        for ((kart, lines), ahead) in self.karts.iter().zip(VIEWPORTS).zip(ahead) {
            self.standings.show_lap(frame, &kart.progress, lines.end - 20);
            self.standings.show_place(frame, ahead.into(), (204, lines.end - 20));
        }
        let mut scenery = Scenery::new(&self.landscape.camera, SIGHT);
        self.show_objects(frame, scenery.reserve(OVERLAY_CYCLES));
        self.show_objects(frame, scenery.next_viewport(&self.rival_camera));
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.cruise, num!(0)..=num!(1.5), num!(0.125), "px");
        self.landscape.tune(tuner);
    }
}
