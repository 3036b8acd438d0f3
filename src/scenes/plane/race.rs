//! The island: four karts race laps, with the camera at ground level behind the player's.

use alloc::vec::Vec;

use agb::display::Priority;
use agb::display::object::{Object, Sprite};
use agb::display::tiled::AffineBackgroundWrapBehaviour;
use agb::fixnum::{Num, Vector2D, num, vec2};
use agb::input::Button;
use rasterline::agb::LoadedSprite;
use rasterline::art::Scaled;
use rasterline::effects::{Billboard, Scenery};

use super::art;
use super::kart::{FULL_LOCK, Kart};
use super::landscape::{Landscape, Place, Steps};
use crate::scene::{Colours, Frame, Input, Playing, Sound, Sounds, Tuner};
use crate::scenes::sprites::{Sheet, centred};

static ISLAND: Place = Place {
    ground: &art::KART_GROUND,
    wrap: AffineBackgroundWrapBehaviour::NoWrap,
    sky: &art::KART_SKY,
    air: &art::KART_AIR,
    hazes: &art::KART_HAZES,
    hazy_below: [80, 56, 42],
    heights: 14..=40,
};

type Sizes = &'static [Scaled<Sprite>];

/// The class of each kind of prop in the map, its sizes, and the map pixels to one of its own.
static PROPS: [(&str, Sizes, Num<i32, 8>); 3] = [
    ("palm", &art::PALM, Num::from_raw(150)),
    ("tyres", &art::TYRES, Num::from_raw(110)),
    ("flag", &art::FLAG, Num::from_raw(110)),
];
/// A rival from behind, then turned right by eighths.
static VIEWS: [Sizes; 5] =
    [&art::RIVAL_0, &art::RIVAL_1, &art::RIVAL_2, &art::RIVAL_3, &art::RIVAL_4];
const KART_PIXEL: Num<i32, 8> = Num::from_raw(86);
/// Each kart's place on the grid, from the finish; the player's is first.
const GRID: [(i32, i32); 4] = [(12, 76), (-12, 60), (12, 44), (-12, 28)];
/// Each rival's lane, and its speed in 16ths of the cruise.
const RIVALS: [(i32, i32); 3] = [(-7, 19), (7, 17), (0, 15)];
/// In pixels: how near two things come before they bump, and how far ahead they show.
const ELBOW_ROOM: i32 = 7;
const SIGHT: i32 = 300;
/// The kart drives itself until the player steers, and again after this many frames without.
const PATIENCE: u32 = 300;
const COLON: usize = 10;

pub struct Race {
    landscape: Landscape,
    line: Vec<Vector2D<i32>>,
    props: [(Steps, Vec<Vector2D<i32>>); 3],
    /// Each rival's livery, from each side.
    liveries: [[Steps; 5]; 3],
    karts: [Kart; 4],
    /// The player's kart, from straight ahead to full lock.
    poses: [Object; 3],
    figures: Sheet,
    words: Sheet,
    cruise: Num<i32, 8>,
    hands_off: u32,
    is_bumping: bool,
    lap_frames: u32,
}

impl Race {
    pub fn colours(colours: &mut Colours) {
        ISLAND.colours(colours);
        art::LIVERIES.iter().for_each(|livery| colours.sprite_palette(livery));
        let scaled = PROPS.iter().map(|prop| prop.1).chain(VIEWS).map(|steps| steps[0].sprite());
        colours.sprites(scaled.chain([&art::PLAYER[0], &art::FIGURES[0], &art::WORDS[0]]));
    }

    pub fn load() -> Self {
        let line = art::COURSE.object("racing line").expect("the course has a racing line");
        let line: Vec<Vector2D<i32>> = line.points().iter().map(|&point| point.into()).collect();
        let places = |class| {
            let props = art::COURSE.objects().iter().filter(move |prop| prop.class() == class);
            props.map(|prop| prop.position().into()).collect()
        };
        let paint = |steps: Sizes, livery| {
            let load = |sprite| LoadedSprite::new(sprite, Priority::P1).with_palette(livery);
            steps.iter().map(|step| step.with_sprite(load(step.sprite()))).collect()
        };
        let mut race = Self {
            landscape: Landscape::load(&ISLAND, 22, 12, (240, 1600)),
            props: PROPS.map(|(class, steps, _)| (ISLAND.prop(steps), places(class))),
            liveries: art::LIVERIES
                .each_ref()
                .map(|livery| VIEWS.map(|steps| paint(steps, livery))),
            karts: GRID.map(|place| Kart::new(line[0] + place.into())),
            line,
            poses: art::PLAYER.each_ref().map(|pose| centred(pose, vec2(0, 0))),
            figures: Sheet::load(&art::FIGURES),
            words: Sheet::load(&art::WORDS),
            cruise: num!(1),
            hands_off: PATIENCE,
            is_bumping: false,
            lap_frames: 0,
        };
        race.follow();
        race
    }

    /// Keeps the camera as far behind as puts the kart near the foot of the screen.
    fn follow(&mut self) {
        let (camera, player) = (&mut self.landscape.camera, &self.karts[0]);
        camera.set_yaw(player.yaw).set_position(vec2(num!(0), num!(0)));
        let behind = camera.ground_at(vec2(120, 146)).unwrap_or_default();
        camera.set_position(player.position - behind);
    }

    fn show_standings(&mut self, frame: &mut Frame) {
        let [player, rivals @ ..] = self.karts.each_ref().map(|kart| kart.progress(&self.line));
        let ahead = rivals.iter().filter(|&&rival| rival > player).count();
        self.words.show(frame, 1 + ahead, (6, 140));
        self.words.show(frame, 0, (6, 5));
        let lap = self.karts[0].lap.clamp(1, 99);
        self.figures.show_number(frame, lap, vec2(if lap < 10 { 36 } else { 45 }, 5), 9);

        let seconds = self.lap_frames as usize / 60;
        let clock =
            [(seconds / 60, 190), (COLON, 198), (seconds / 10 % 6, 206), (seconds % 10, 215)];
        for (figure, x) in clock {
            self.figures.show(frame, figure, (x, 5));
        }
    }
}

impl Playing for Race {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        let [player, rivals @ ..] = &mut self.karts;
        let steer = input.x_tri() as i32;
        self.hands_off = if steer == 0 { (self.hands_off + 1).min(PATIENCE) } else { 0 };
        let is_own_driver = self.hands_off == PATIENCE;
        let lock = if is_own_driver { player.lock_for(&self.line, 0) } else { steer * FULL_LOCK };
        let speed = if input.is_pressed(Button::A) { self.cruise * 3 / 2 } else { self.cruise };
        let lap = player.lap;
        let mut bumps =
            player.drive(&self.line, lock, speed, steer != 0 && input.is_pressed(Button::B));

        for (rival, (lane, pace)) in rivals.iter_mut().zip(RIVALS) {
            rival.drive(
                &self.line,
                rival.lock_for(&self.line, lane),
                self.cruise * pace / 16,
                false,
            );
        }
        let props = self.props.iter().flat_map(|(_, places)| places).copied();
        let at = player.position.floor();
        let touches = |other: &Vector2D<i32>| {
            (other.x - at.x).abs() < ELBOW_ROOM && (other.y - at.y).abs() < ELBOW_ROOM
        };
        if let Some(other) =
            props.chain(rivals.iter().map(|rival| rival.position.floor())).find(touches)
        {
            player.shift((player.position - other.change_base()) / 4);
            bumps = true;
        }
        if bumps && !self.is_bumping {
            sounds.play(Sound::Bump);
        }
        self.is_bumping = bumps;

        self.lap_frames = (self.lap_frames + 1).min(10 * 3600 - 1);
        if player.lap != lap {
            self.lap_frames = 0;
            sounds.play(Sound::Lap);
        }
        self.landscape.update(input);
        self.follow();
    }

    fn show(&mut self, frame: &mut Frame) {
        self.landscape.show(frame);
        self.show_standings(frame);
        let [player, rivals @ ..] = &self.karts;
        let pose = (player.lock.unsigned_abs() as usize + 2) / 5;
        let bounce = (self.lap_frames / 4 % 2) as i32;
        self.poses[pose].set_pos((88, 92 - bounce)).set_hflip(player.lock < -2).show(frame);

        let mut scenery = Scenery::new(&self.landscape.camera, SIGHT);
        scenery.reserve(64 + 8 * 16);
        for ((steps, places), (.., pixel)) in self.props.iter().zip(PROPS) {
            scenery.stand(Billboard::new(steps, pixel), places);
        }
        for (rival, views) in rivals.iter().zip(&self.liveries) {
            let eighths = ((rival.yaw - player.yaw) * 8).round() as usize % 8;
            let view = Billboard::new(&views[eighths.min(8 - eighths)], KART_PIXEL);
            scenery.add(view.flipped(eighths > 4), rival.position, num!(0));
        }
        scenery.show(frame);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.cruise, num!(0)..=num!(1.5), num!(0.125), "px");
        self.landscape.tune(tuner);
    }
}
