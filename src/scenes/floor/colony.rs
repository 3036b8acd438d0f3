//! The colony: a hall whose deck and ceiling both scroll by line, for ever.

use agb::display::{Priority, tiled::RegularBackground};
use agb::fixnum::{Num, Vector2D, num, vec2};
use agb::input::Tri;
use rasterline::{effects::Floor, maths::sin};

use super::art;
use crate::scene::{Colours, Frame, Input, Playing, Sounds, Tuner};
use crate::scenes::gun::{Gun, steer};
use crate::scenes::sprites::Sheet;

/// The width of both textures.
const PERIOD: u32 = 64;
const CEILING: Floor = Floor::from_rates(0, &art::CEILING_RATES).endless(PERIOD);
const DECK: Floor = Floor::from_rates(112, &art::DECK_RATES).endless(PERIOD);
/// The scroll that centres the 512 px picture.
const REST: i32 = 136;
const AIRSPACE: [Vector2D<i32>; 2] = [vec2(32, 28), vec2(176, 132)];
const DRONES: usize = 5;
/// Frames in which a wave of drones crosses the screen, at a pixel each.
const WAVE_FRAMES: i32 = 384;

pub struct Colony {
    hall: RegularBackground,
    space: RegularBackground,
    /// These two wrap with their integers, which is after a whole number of maps.
    camera: Num<i32, 10>,
    far: Num<i32, 10>,
    ship: Vector2D<i32>,
    bank: Tri,
    gun: Gun,
    ship_sprites: Sheet,
    drone_sprites: Sheet,
    wave_age: i32,
    drones_alive: [bool; DRONES],
    speed: Num<i32, 10>,
    /// A percentage.
    far_rate: i32,
}

impl Colony {
    pub fn colours(colours: &mut Colours) {
        colours.background(art::HALL.palette());
        colours.background(art::SPACE.palette());
        colours.sprites([&art::SHIP[0], &art::DRONE[0], &art::SHOT[0], &art::BLAST[0]]);
    }

    pub fn load() -> Self {
        Self {
            hall: art::HALL.background(Priority::P2),
            space: art::SPACE.background(Priority::P3),
            camera: num!(0),
            far: num!(0),
            ship: vec2(56, 104),
            bank: Tri::Zero,
            ship_sprites: Sheet::load(&art::SHIP),
            drone_sprites: Sheet::load(&art::DRONE),
            gun: Gun::new(vec2(8, 0), &art::SHOT[0], &art::BLAST),
            wave_age: 0,
            drones_alive: [true; DRONES],
            speed: num!(1),
            far_rate: 10,
        }
    }

    /// The drones in view, which snake in from the right.
    fn drones(&self) -> [Option<Vector2D<i32>>; DRONES] {
        core::array::from_fn(|index| {
            let x = 248 + 22 * index as i32 - self.wave_age;
            let y = 80 + (sin(Num::from_raw(x * 400)) * 34).floor();
            (self.drones_alive[index] && (-8..248).contains(&x)).then_some(vec2(x, y))
        })
    }
}

impl Playing for Colony {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        let travel = if input.x_tri() == Tri::Negative { -self.speed } else { self.speed };
        for (position, step) in
            [(&mut self.camera, travel), (&mut self.far, travel * self.far_rate / 100)]
        {
            *position = Num::from_raw(position.to_raw().wrapping_add(step.to_raw()));
        }
        steer(&mut self.ship, input, 2, AIRSPACE);
        self.bank = input.y_tri();

        self.wave_age += 1;
        if self.wave_age == WAVE_FRAMES {
            (self.wave_age, self.drones_alive) = (0, [true; DRONES]);
        }
        let drones = self.drones();
        self.gun.update(input, self.ship + vec2(28, 2), sounds, |shot| {
            let near = |drone: Vector2D<i32>| (drone - shot).manhattan_distance() < 14;
            let struck = drones.iter().position(|drone| drone.is_some_and(near));
            struck.inspect(|&index| self.drones_alive[index] = false).is_some()
        });
    }

    fn show(&mut self, frame: &mut Frame) {
        self.hall.set_scroll_pos((REST + self.camera.floor(), 0));
        self.space.set_scroll_pos((self.far.floor(), -48));
        let hall = frame.background(&self.hall);
        frame.background(&self.space);
        for mut plane in [CEILING, DECK] {
            plane.camera = self.camera;
            plane.show(frame, hall);
        }

        self.gun.show(frame);
        let flicker = self.wave_age as usize / 4 % 2;
        self.ship_sprites
            .centred((1 - self.bank as i32) as usize * 2 + flicker, self.ship)
            .show(frame);
        for drone in self.drones().into_iter().flatten() {
            self.drone_sprites.centred(self.wave_age as usize / 8 % 2, drone).show(frame);
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.speed, num!(0)..=num!(8), num!(0.25), "px");
        tuner.number("far layer", &mut self.far_rate, 0..=75, 5, "%");
    }
}
