//! The plain: a winged hero flies among pillars, mushrooms and beacons, for ever.

use alloc::vec::Vec;

use agb::display::{Priority, tiled::AffineBackgroundWrapBehaviour};
use agb::fixnum::{Num, Vector2D, num, vec2};
use agb::input::Button;
use agb::rng::RandomNumberGenerator;
use rasterline::effects::{Billboard, Scenery};
use rasterline::maths::{Angle, sin};

use super::art;
use super::landscape::{Landscape, Place, Steps};
use crate::scene::{Colours, Frame, Input, Playing, Sounds, Tuner};
use crate::scenes::sprites::centred;

static PLAIN: Place = Place::PLAIN;

/// The props repeat after this many pixels. One stands somewhere in each square of a grid.
const PERIOD: i32 = 1024;
const GRID: i32 = 9;
/// How far ahead props show.
const SIGHT: i32 = 660;
/// Map pixels to one of a prop's own.
const PROP_PIXEL: Num<i32, 8> = Num::from_raw(288);
/// The hero flies this far ahead of the camera, and this far below it.
const HERO_AHEAD: i32 = 110;
const HERO_BELOW: i32 = 16;
/// The frames that it takes to bank fully.
const FULL_BANK: i32 = 12;

pub struct Flight {
    landscape: Landscape,
    kinds: [Steps; 3],
    /// Each kind's places on the map.
    props: [Vec<Vector2D<i32>>; 3],
    bank: i32,
    cruise: Num<i32, 8>,
    speed: Num<i32, 8>,
    shows_props: bool,
    clock: u16,
}

impl Flight {
    pub fn colours(colours: &mut Colours) {
        PLAIN.colours(art::PLAIN_GROUND.palette(), colours);
        let props = [art::PILLAR[0].sprite(), art::MUSHROOM[0].sprite(), art::BEACON[0].sprite()];
        colours.sprites(props.into_iter().chain([&art::HERO[0], &art::SHADOW[0]]));
    }

    pub fn load() -> Self {
        let (mut random, mut props) = (RandomNumberGenerator::new(), [const { Vec::new() }; 3]);
        for square in 0..GRID * GRID {
            let mut within = |square| square * PERIOD / GRID + (random.next_i32() >> 8 & 63);
            let place = vec2(within(square % GRID), within(square / GRID));
            props[[0, 1, 0, 2][(random.next_i32() >> 8 & 3) as usize]].push(place);
        }
        let wrap = AffineBackgroundWrapBehaviour::Wrap;
        let ground = art::PLAIN_GROUND.affine_background(Priority::P3, wrap);
        Self {
            landscape: Landscape::load(&PLAIN, ground, 48, 5, (140, 1200)),
            kinds: [&art::PILLAR[..], &art::MUSHROOM, &art::BEACON].map(|steps| PLAIN.prop(steps)),
            props,
            bank: 0,
            cruise: num!(2),
            speed: num!(2),
            shows_props: true,
            clock: 0,
        }
    }
}

impl Playing for Flight {
    fn update(&mut self, input: &Input, _elapsed: u32, _: &mut Sounds) {
        self.clock = self.clock.wrapping_add(1);
        self.bank += (FULL_BANK * input.x_tri() as i32 - self.bank).signum();
        let wanted = if input.is_pressed(Button::A) { self.cruise * 2 + 1 } else { self.cruise };
        self.speed += (wanted - self.speed).clamp(num!(-0.125), num!(0.125));

        self.landscape.update(input);
        let camera = &mut self.landscape.camera;
        if input.is_pressed(Button::B) {
            camera.strafe(Num::new(self.bank) / 4);
        } else {
            camera.turn(Angle::from_raw(16 * self.bank));
        }
        camera.travel(self.speed);
    }

    fn show(&mut self, frame: &mut Frame) {
        self.landscape.show(frame, None);
        let camera = &self.landscape.camera;

        let mut ahead = *camera;
        let below_hero = ahead.travel(HERO_AHEAD.into()).strafe(self.bank.into()).position();
        let bob = (sin(Num::from_raw(i32::from(self.clock) << 9)) * 2).change_base();
        if let Some(hero) = camera.project(below_hero, camera.height() - HERO_BELOW + bob) {
            let pose = (self.bank.unsigned_abs() as usize).div_ceil(6) * 4;
            centred(&art::HERO[pose + usize::from(self.clock / 4 % 4)], hero.position.round())
                .set_hflip(self.bank < 0)
                .show(frame);
        }

        if self.shows_props {
            let mut scenery = Scenery::new(camera, SIGHT);
            scenery.repeat_every(PERIOD).reserve(64 + 32);
            for (steps, places) in self.kinds.iter().zip(&self.props) {
                scenery.stand(Billboard::new(steps, PROP_PIXEL), places);
            }
            scenery.show(frame);
        }
        let shadow = camera.project(below_hero, num!(0)).map(|shadow| shadow.position.round());
        if let Some(place) = shadow.filter(|place| place.y < 168) {
            centred(&art::SHADOW[0], place).show(frame);
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.cruise, num!(0)..=num!(6), num!(0.125), "px");
        self.landscape.tune(tuner);
        tuner.switch("objects", &mut self.shows_props);
    }
}
