//! A shooter's endless background: scenery is laid just off screen, under a status bar that a
//! split keeps still.

mod bar;
mod battle;
mod ship;

mod art {
    include!(concat!(env!("OUT_DIR"), "/shooter.rs"));
}

use agb::fixnum::{Vector2D, num, vec2};
use agb::input::Button;
use rasterline::art::MapLayer;
use rasterline::map::{Grid, Streamer};

use crate::scene::{Colours, Frame, Input, Playing, Scene, Sounds, Tuner, Variant};
use crate::scenes::tiled::{Cycle, Rule, Scenery};
use bar::StatusBar;
use battle::Battle;
use ship::Ship;

/// Pixels a frame.
const TOP_SPEED: i32 = 16;
/// Frames for each step of the boost, and of the cycling colours.
const BOOST_FRAMES: u32 = 4;
const LAMP_FRAMES: u32 = 8;

/// What a variant flies over, and which way. With no direction, the pad steers.
struct Course {
    layers: &'static [MapLayer; 2],
    rule: Rule,
    direction: Option<Vector2D<i32>>,
}

const UP: Vector2D<i32> = vec2(0, -1);

static COURSES: [Course; 4] = [
    Course { layers: &art::RULE, rule: base_or_pipes, direction: Some(UP) },
    Course { layers: &art::LEVEL, rule: |row| row, direction: Some(UP) },
    Course { layers: &art::STRIP, rule: |row| row, direction: Some(vec2(1, 0)) },
    Course { layers: &art::OPEN, rule: |row| row, direction: None },
];

/// Every fourth row of scenery is a base, and the others are pipes down both sides. Such a row is
/// two cells tall. The map's upper layer is a kit of them: four bases, then four kinds of pipes.
fn base_or_pipes(cell_row: i32) -> i32 {
    let (row, half) = (cell_row >> 1, cell_row & 1);
    let kind = (row + (row >> 2)) & 3;
    let piece = if row & 3 == 0 { kind } else { 4 + kind };
    piece * 2 + half
}

pub struct Shooter {
    scenery: Scenery,
    direction: Vector2D<i32>,
    steered: bool,
    cruise: i32,
    boost: i32,
    reverse: bool,
    ship: Ship,
    battle: Battle,
    bar: StatusBar,
    split: bool,
    cycles: [Cycle; 2],
    clock: u32,
}

impl Scene for Shooter {
    const NAME: &str = "shooter";
    const TITLE: &str = "Endless scroll";
    const VARIANTS: &[Variant] = &[
        Variant::new("by rule", "✚ move  Ⓐ fire  Ⓑ boost"),
        Variant::new("level file", "✚ move  Ⓐ fire  Ⓑ boost"),
        Variant::new("horizontal", "✚ move  Ⓐ fire  Ⓑ boost"),
        Variant::new("any direction", "✚ steer  Ⓐ fire  Ⓑ boost"),
    ];

    fn colours(variant: usize, colours: &mut Colours) {
        colours.background(COURSES[variant].layers[0].palette());
        colours.background(art::BAR.palette());
        colours.sprites([&art::SHIP[0], &art::SHADOW[0], &art::SHOT[0], &art::DRONE[0]]);
    }

    fn load(variant: usize) -> Self {
        let Course { layers, rule, direction } = COURSES[variant];
        let view = Streamer::new(Grid::of(&layers[0]), vec2(0, 0));
        Self {
            scenery: Scenery::new(layers, view, rule),
            direction: direction.unwrap_or(UP),
            steered: direction.is_none(),
            cruise: 2,
            boost: 0,
            reverse: false,
            ship: Ship::new(direction),
            battle: Battle::new(),
            bar: StatusBar::new(),
            split: true,
            cycles: [art::LAMPS, art::LAVA].map(|rows| Cycle::new(layers[0].palette(), rows)),
            clock: 0,
        }
    }
}

impl Playing for Shooter {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        self.clock = self.clock.wrapping_add(1);
        if self.clock.is_multiple_of(BOOST_FRAMES) {
            self.boost += if input.is_pressed(Button::B) { 1 } else { -1 };
        }
        self.boost = self.boost.clamp(0, TOP_SPEED - self.cruise);
        let speed = self.cruise + self.boost;

        let pad = input.vector();
        if self.steered {
            if pad != vec2(0, 0) {
                self.direction = pad;
            }
            self.ship.turn_to(self.direction);
        } else {
            self.ship.slide(pad);
        }
        self.scenery.scroll_by(self.direction * if self.reverse { -speed } else { speed });
        self.battle.update(&self.ship, input.is_pressed(Button::A), sounds);
        self.bar.update(self.battle.score(), speed);
        self.cycles.iter_mut().for_each(|cycle| cycle.update(LAMP_FRAMES));
    }

    fn show(&mut self, frame: &mut Frame) {
        let [ground, structures] = self.scenery.show(frame);
        if self.split {
            self.bar.show(frame, structures);
        }
        for cycle in &mut self.cycles {
            cycle.show(frame);
        }
        self.battle.show(frame);
        self.ship.show(frame, self.clock);
        // The ship's shadow is the only sprite that blends.
        let mut blend = frame.blend().object_transparency(num!(0.5), num!(0.5));
        blend.enable_background(ground).enable_background(structures);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.cruise, 0..=TOP_SPEED, 1, "px");
        tuner.switch("reverse", &mut self.reverse);
        tuner.switch("status bar", &mut self.split);
        tuner.switch("drones", &mut self.battle.drones_come);
    }
}
