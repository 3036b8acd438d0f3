//! A boss fight over a picture whose bands each trace a figure of eight.

use agb::display::{Priority, Rgb15, tiled::RegularBackground};
use agb::fixnum::{Num, Vector2D, num, vec2};
use rasterline::art::Picture;
use rasterline::effects::{Edge, Wobble};
use rasterline::maths::sin;

use super::gun::{Gun, steer};
use super::sprites::Sheet;
use crate::scene::{Colours, Frame, Input, Playing, Scene, Sounds, Tuner, Variant};

mod art {
    include!(concat!(env!("OUT_DIR"), "/wobble.rs"));
}

const WARP: Wobble = {
    let mut wobble = Wobble::INFERNO;
    (wobble.amplitude, wobble.band_height, wobble.stripe) = (vec2(20, 12), 4, 1);
    wobble.counted_from = Edge::Top;
    wobble
};
static SETTINGS: [(&Picture, Wobble); 6] = [
    (&art::FIRE, Wobble::INFERNO),
    (&art::RUINS, Wobble::GENTLE),
    (&art::STORM, Wobble::RIPPLE),
    (&art::REACTOR, Wobble::FINE),
    (&art::MAGMA, Wobble::BOLD),
    (&art::WARP, WARP),
];
/// The first of the eight palette entries that cycle in the warp's picture.
const CYCLED: u8 = 8;
/// The panel shows the speed in radians a second. This is a tenth of one, in the wobble's units.
const TENTH: i32 = (0.1 / core::f64::consts::TAU / 59.7275 * (1 << 30) as f64) as i32;
const HELP: &str = "✚ fly  Ⓐ fire";
const AIRSPACE: [Vector2D<i32>; 2] = [vec2(16, 88), vec2(224, 144)];

pub struct BossFight {
    picture: RegularBackground,
    wobble: Wobble,
    warp: Option<Warp>,
    ship: Vector2D<i32>,
    gun: Gun,
    ship_sprites: Sheet,
    /// Its left half.
    boss_sprite: Sheet,
    /// Frames, wrapping where the boss's path does.
    clock: u16,
}

/// The last variant's fast scroll and cycling palette.
struct Warp {
    scroll: u8,
    scroll_speed: u8,
    /// In 32nds of an entry.
    cycle: u8,
    cycle_speed: u8,
    colours: [Rgb15; 8],
}

impl Scene for BossFight {
    const NAME: &str = "wobble";
    const TITLE: &str = "Wobbling bands";
    const VARIANTS: &[Variant] = &[
        Variant::new("inferno", HELP),
        Variant::new("gentle", HELP),
        Variant::new("ripple", HELP),
        Variant::new("fine", HELP),
        Variant::new("bold", HELP),
        Variant::new("warp", HELP),
    ];

    fn colours(variant: usize, colours: &mut Colours) {
        colours.background(SETTINGS[variant].0.palette());
        colours.sprites([&art::BOSS[0], &art::SHIP[0], &art::SHOT[0], &art::BLAST[0]]);
    }

    fn load(variant: usize) -> Self {
        let (picture, wobble) = SETTINGS[variant];
        Self {
            picture: picture.background(Priority::P2),
            wobble,
            warp: (wobble == WARP).then(Warp::new),
            ship: vec2(120, 136),
            gun: Gun::new(vec2(0, -7), &art::SHOT[0], &art::BLAST),
            ship_sprites: Sheet::load(&art::SHIP),
            boss_sprite: Sheet::load(&art::BOSS),
            clock: 0,
        }
    }
}

impl Playing for BossFight {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        self.wobble.advance(elapsed);
        if let Some(warp) = &mut self.warp {
            warp.scroll = warp.scroll.wrapping_sub(warp.scroll_speed);
            warp.cycle = warp.cycle.wrapping_add(warp.cycle_speed);
        }
        self.clock = self.clock.wrapping_add(1);
        steer(&mut self.ship, input, 2, AIRSPACE);
        let boss = self.boss();
        self.gun.update(input, self.ship - vec2(0, 12), sounds, |shot| {
            (shot.x - boss.x).abs() < 60 && shot.y < boss.y + 16
        });
    }

    fn show(&mut self, frame: &mut Frame) {
        self.picture.set_scroll_pos((8, self.warp.as_ref().map_or(0, |warp| warp.scroll.into())));
        let picture = frame.background(&self.picture);
        self.wobble.show(frame, picture);
        if let Some(warp) = &self.warp {
            warp.cycle_palette(frame);
        }

        self.gun.show(frame);
        self.ship_sprites.centred(usize::from(self.clock / 4 % 2), self.ship).show(frame);
        let boss = self.boss();
        self.boss_sprite.centred(0, boss - vec2(32, 0)).set_hflip(false).show(frame);
        self.boss_sprite.centred(0, boss + vec2(32, 0)).set_hflip(true).show(frame);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        let wobble = &mut self.wobble;
        tuner.number("across", &mut wobble.amplitude.x, 0..=64, 1, "px");
        tuner.number("up, down", &mut wobble.amplitude.y, 0..=64, 1, "px");
        let mut speed = Num::<i32, 16>::new((wobble.speed.to_raw() + TENTH / 2) / TENTH) / 10;
        if tuner.number("speed", &mut speed, num!(0)..=num!(10), num!(0.1), "rad/s") {
            wobble.speed = Num::from_raw((speed * 10).round() * TENTH);
        }
        tuner.number("band", &mut wobble.band_height, 0..=80, 1, "lines");
        tuner.angle("step", &mut wobble.step, 0..=360, 1);
        tuner.number("stripe", &mut wobble.stripe, 1..=4, 1, "lines");
        let edges = [("top", Edge::Top), ("bottom", Edge::Bottom)];
        tuner.choice("count from", &mut wobble.counted_from, &edges);
        tuner.angle("phase", &mut wobble.phase, 0..=360, 15);
        tuner.angle("y phase", &mut wobble.vertical_phase, 0..=360, 15);
        if let Some(warp) = &mut self.warp {
            tuner.number("scroll", &mut warp.scroll_speed, 0..=16, 1, "px");
            tuner.number("cycle", &mut warp.cycle_speed, 0..=16, 1, "/32");
        }
    }
}

impl BossFight {
    fn boss(&self) -> Vector2D<i32> {
        let swing = |pace: i32, reach: i32| {
            (sin(Num::from_raw(i32::from(self.clock) * pace)) * reach).floor()
        };
        vec2(120 + swing(128, 44), 36 + swing(512, 4))
    }
}

impl Warp {
    fn new() -> Self {
        let colour = |index| art::WARP.palette().colour(CYCLED + index as u8).unwrap_or_default();
        let colours = core::array::from_fn(|index| Rgb15(colour(index)));
        Self { scroll: 0, scroll_speed: 6, cycle: 0, cycle_speed: 8, colours }
    }

    fn cycle_palette(&self, frame: &mut Frame) {
        for index in 0..self.colours.len() {
            let colour = self.colours[(index + usize::from(self.cycle / 32)) % self.colours.len()];
            frame.set_background_palette_colour_256(usize::from(CYCLED) + index, colour);
        }
    }
}
