//! A dragon's flight over a chequered ground that is nothing but a plain background, line scroll
//! and two palette entries.

use alloc::{collections::VecDeque, vec::Vec};

use agb::display::{Priority, object::Object, tiled::RegularBackground};
use agb::fixnum::{Num, Vector2D, num, vec2};
use agb::input::Button;
use agb::rng::RandomNumberGenerator;
use rasterline::{Target, art::Scaled, effects::Ground};

use super::sprites::centred;
use crate::scene::{Colours, Frame, Input, Playing, Scene, Sounds, Tuner, Variant};

mod art {
    include!(concat!(env!("OUT_DIR"), "/ground.rs"));
}

/// The horizon's highest line, where the ground's picture is at full height, and its lowest.
const HORIZONS: (i32, i32) = (56, 120);
/// The stripes' entries in the palette.
const STRIPES: [u8; 2] = [1, 2];
/// The scroll that centres the 512 px picture.
const REST: i32 = 136;
/// The frames that it takes to bank fully.
const FULL_BANK: i32 = 8;
/// Props stand in a file, each this many periods beyond the last.
const PROPS: usize = 14;
const SPACING: Num<i32, 16> = Num::from_raw(0x1_5000);

struct Prop {
    kind: usize,
    /// In periods, to the right of the viewer and ahead.
    place: Vector2D<Num<i32, 16>>,
}

pub struct DragonFlight {
    ground: Ground<'static>,
    picture: RegularBackground,
    /// The castle, and the mountains behind it.
    skylines: [RegularBackground; 2],
    kinds: [Vec<Scaled<Object>>; 3],
    /// The nearest first.
    props: VecDeque<Prop>,
    random: RandomNumberGenerator,
    bank: i32,
    /// The sum of the banks so far. It wraps after a whole number of skylines.
    drift: u16,
    /// Hundredths of a period a frame.
    speed: i32,
    shows_props: bool,
    clock: u8,
}

impl Scene for DragonFlight {
    const NAME: &str = "ground";
    const TITLE: &str = "Line-scroll ground";
    const VARIANTS: &[Variant] = &[Variant::new("no mode 7", "←→ slide  ↑↓ height  Ⓐ faster")];

    fn colours(_: usize, colours: &mut Colours) {
        for picture in [&art::GROUND, &art::NEAR, &art::FAR] {
            colours.background(picture.palette());
        }
        colours.set(0, art::SKY[70].into());
        let props = [art::TREE[0].sprite(), art::PILLAR[0].sprite(), art::CRYSTAL[0].sprite()];
        colours.sprites(props.into_iter().chain([&art::HERO[0], &art::SHADOW[0]]));
    }

    fn load(_: usize) -> Self {
        let mut ground = Ground::new(&art::PERIODS, STRIPES, &art::HAZE);
        ground.horizon = 84;
        let mut scene = Self {
            ground,
            picture: art::GROUND.background(Priority::P2),
            skylines: [art::NEAR.background(Priority::P2), art::FAR.background(Priority::P3)],
            kinds: [&art::TREE[..], &art::PILLAR, &art::CRYSTAL].map(|steps| {
                steps
                    .iter()
                    .map(|step| step.with_sprite(centred(step.sprite(), vec2(0, 0))))
                    .collect()
            }),
            props: VecDeque::with_capacity(PROPS),
            random: RandomNumberGenerator::new(),
            bank: 0,
            drift: 0,
            speed: 5,
            shows_props: true,
            clock: 0,
        };
        scene.renew_props();
        scene
    }
}

impl Playing for DragonFlight {
    fn update(&mut self, input: &Input, _elapsed: u32, _: &mut Sounds) {
        self.clock = self.clock.wrapping_add(1);
        self.bank += (FULL_BANK * input.x_tri() as i32 - self.bank).signum();
        self.drift = self.drift.wrapping_add_signed(self.bank as i16);
        // Climbing spreads the ground over more of the screen.
        self.ground.horizon =
            (self.ground.horizon + input.y_tri() as i32).clamp(HORIZONS.0, HORIZONS.1);

        let speed = if input.is_pressed(Button::A) { 2 * self.speed } else { self.speed };
        let travel = vec2(Num::from_raw(self.bank * 400), Num::from_raw(speed * 655));
        self.ground.slide(travel.x);
        self.ground.travel(travel.y);
        self.props.iter_mut().for_each(|prop| prop.place -= travel);
        self.renew_props();
    }

    fn show(&mut self, frame: &mut Frame) {
        let horizon = self.ground.horizon;
        let ground = frame.background(self.picture.set_scroll_pos((REST, -horizon)));
        for (skyline, (height, slowness)) in self.skylines.iter_mut().zip([(64, 4), (96, 5)]) {
            frame.background(
                skyline.set_scroll_pos((i32::from(self.drift >> slowness), height - horizon)),
            );
        }
        self.ground.show(frame, ground);
        Target::backdrop().table(frame, horizon - art::SKY.len() as i32, &art::SKY);

        let x = 120 + 4 * self.bank;
        let pose =
            (self.bank.unsigned_abs() as usize).div_ceil(4) * 8 + usize::from(self.clock / 4 % 8);
        centred(&art::HERO[pose], vec2(x, horizon + 2)).set_hflip(self.bank < 0).show(frame);
        if self.shows_props {
            self.show_props(frame);
        }
        centred(&art::SHADOW[(HORIZONS.1 - horizon) as usize / 17], vec2(x, 148)).show(frame);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.speed, 0..=12, 1, "/100");
        tuner.number("horizon", &mut self.ground.horizon, HORIZONS.0..=HORIZONS.1, 2, "");
        tuner.number("distance", &mut self.ground.distance, num!(1)..=num!(4), num!(0.25), "");
        let mut swaps = !self.ground.colours.is_empty();
        if tuner.switch("colour swap", &mut swaps) {
            self.ground.colours = if swaps { &art::HAZE } else { &[] };
        }
        tuner.switch("objects", &mut self.shows_props);
    }
}

impl DragonFlight {
    /// Drops the props that have gone by, and stands new ones at the far end of the file.
    fn renew_props(&mut self) {
        self.props.pop_front_if(|prop| prop.place.y < num!(0.5));
        while self.props.len() < PROPS {
            let (random, last) =
                (self.random.next_i32(), self.props.back().map(|prop| prop.place.y));
            // To one side, and ahead of where the slide is taking the viewer.
            let side = Num::from_raw(0x8000 + (random >> 4 & 0x3_FFFF)) * (random >> 31 | 1);
            let place = vec2(side + self.bank / 2, last.unwrap_or(num!(1)) + SPACING);
            self.props.push_back(Prop { kind: [0, 1, 0, 2][random as usize & 3], place });
        }
    }

    fn show_props(&self, frame: &mut Frame) {
        for Prop { kind, place } in &self.props {
            let point = vec2(place.x.change_base(), place.y.change_base());
            let Some((foot, scale)) = self.ground.project(point) else { continue };
            let step = Scaled::nearest(&self.kinds[*kind], scale.to_raw());
            let corner = foot - step.anchor().into();
            if (-64..240).contains(&corner.x) && corner.y < 160 {
                step.sprite().clone().set_pos(corner).show(frame);
            }
        }
    }
}
