//! A drive over an alpine pass, through traffic and against the clock, on a road that is one plain
//! background.

mod billboards;
mod car;
mod rally;
mod traffic;

mod art {
    include!(concat!(env!("OUT_DIR"), "/road.rs"));
}

use alloc::boxed::Box;

use agb::display::{Priority, tiled::RegularBackground};
use agb::fixnum::{Num, num};
use agb::input::Button;
use rasterline::{Colour, Target, effects::Road};

use super::sprites::Sheet;
use crate::scene::{Colours, Frame, Input, Playing, Scene, Sound, Sounds, Tuner, Variant};
use billboards::{Billboards, FLAG, PLAYER};
use car::{Car, Controls};
use rally::Rally;
use traffic::Traffic;

/// The grass's entry of the palette in each stripe, and its colours out to the haze.
const GRASS: [u8; 2] = [1, 17];
static HAZE: [[Colour; Road::ROWS]; 2] = [art::LIGHT_GRASS, art::DARK_GRASS];
/// How far up the road from the bottom of the screen the car is.
const LEAD: Num<i32, 8> = Num::from_raw(80);

pub struct AlpinePass {
    /// Boxed, so that loading the scene makes no copies of it on the stack.
    road: Box<Road<'static>>,
    picture: RegularBackground,
    /// The valley, and the peaks behind it.
    skylines: [RegularBackground; 2],
    billboards: Billboards,
    car: Car,
    traffic: Traffic,
    rally: Rally,
    dust: Sheet,
    /// The horizon on the level, and the lines by which the slope has tipped the view.
    horizon: i32,
    pitch: Num<i32, 8>,
    has_haze: bool,
    shows_objects: bool,
    clock: u8,
}

impl Scene for AlpinePass {
    const NAME: &str = "road";
    const TITLE: &str = "Racing road";
    const VARIANTS: &[Variant] = &[Variant::new("alpine pass", "←→ steer  Ⓐ accelerate  Ⓑ brake")];

    fn colours(_: usize, colours: &mut Colours) {
        for picture in [&art::ROAD, &art::VALLEY, &art::PEAKS] {
            colours.background(picture.palette());
        }
        colours.set(0, art::SKY[0].into());
        Billboards::colours(colours);
        colours.sprites([&art::DUST[0], &art::DIGITS[0]]);
    }

    fn load(_: usize) -> Self {
        let mut road = Box::new(const { Road::new(art::COURSE) });
        // The start's flags are a little way ahead.
        road.travel(num!(-9));
        let car = Car::new(art::COURSE.wrap(road.position + LEAD));
        Self {
            road,
            picture: art::ROAD.background(Priority::P1),
            skylines: [&art::VALLEY, &art::PEAKS].map(|picture| picture.background(Priority::P3)),
            billboards: Billboards::load(),
            traffic: Traffic::new(&car),
            car,
            rally: Rally::load(),
            dust: Sheet::load(&art::DUST),
            horizon: 70,
            pitch: num!(0),
            has_haze: true,
            shows_objects: true,
            clock: 0,
        }
    }
}

impl Playing for AlpinePass {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        self.clock = self.clock.wrapping_add(1);
        let controls = self.controls(input);
        let before = self.car.position;
        let travel = self.car.drive(controls, sounds);
        if self.car.position.floor() != before.floor() {
            self.meet_props(sounds);
        }
        let passed = self.traffic.update(&mut self.car, sounds);
        self.rally.update(passed, self.car.speed(), sounds);

        self.road.travel(travel);
        self.road.x = self.car.x * 7 / 8;
        self.pitch += (art::COURSE.step_at(self.car.position).slope() * 5 / 4 - self.pitch) / 16;
        self.road.horizon = self.horizon + self.pitch.round();
    }

    fn show(&mut self, frame: &mut Frame) {
        let (horizon, heading) = (self.road.horizon, self.road.heading);
        let layer = frame.background(&self.picture);
        // Each has the horizon on one of its rows. The valley is nearer, so it slides further.
        let slides = [(heading.floor() / 2 + heading.floor() / 4, 27), (heading.floor() / 2, 80)];
        for (skyline, (x, row)) in self.skylines.iter_mut().zip(slides) {
            frame.background(skyline.set_scroll_pos((x, row - horizon)));
        }

        let view = self.road.show(frame, layer);
        view.show_crests(frame, layer, 1);
        Target::backdrop().table(frame, horizon - 4 - art::SKY.len() as i32, &art::SKY);
        if self.has_haze {
            for entry in GRASS {
                view.paint(frame, Target::background_colour(entry), &HAZE);
            }
        }
        if !self.shows_objects {
            return;
        }

        self.rally.show(frame);
        let mut vehicles = self.traffic.objects(self.car.object());
        self.billboards.start();
        for seen in view.objects(&mut vehicles) {
            if seen.object.kind != PLAYER {
                self.billboards.show(frame, &seen);
                continue;
            }
            if self.car.raises_dust() {
                let puff = usize::from(self.clock / 2 % 4);
                for (side, x) in [(-1, -30), (1, 14)] {
                    let corner = (seen.foot.x + x + 2 * side * puff as i32, seen.foot.y - 13);
                    self.dust.show(frame, puff, corner);
                }
            }
            self.billboards.show_player(frame, seen.foot, self.car.lock, self.car.hop(self.clock));
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("top speed", &mut self.car.top_speed, 0..=300, 20, " km/h");
        tuner.number("horizon", &mut self.horizon, 56..=96, 2, "");
        let lengths = [("none", 0), ("1 step", 1), ("2 steps", 2), ("4 steps", 4)];
        tuner.choice("stripes", &mut self.road.stripe, &lengths);
        tuner.switch("haze", &mut self.has_haze);
        tuner.switch("objects", &mut self.shows_objects);
    }
}

impl AlpinePass {
    /// The player's, once a button has been pressed. Until then the car drives itself.
    fn controls(&mut self, input: &Input) -> Controls {
        let buttons = [Button::Left, Button::Right, Button::A, Button::B];
        if buttons.into_iter().any(|button| input.is_pressed(button)) {
            self.rally.start();
        }
        match self.rally.stage {
            rally::Stage::Demonstration => self.car.controls_for(self.traffic.free_lane(&self.car)),
            rally::Stage::Driving => Controls {
                lock: car::FULL_LOCK * input.x_tri() as i32,
                accelerates: input.is_pressed(Button::A),
                brakes: input.is_pressed(Button::B),
            },
            rally::Stage::TimeUp => Controls { brakes: true, ..self.car.controls_for(0) },
        }
    }

    /// Deals with what stands on the step that the car has just reached.
    fn meet_props(&mut self, sounds: &mut Sounds) {
        let (props, step) = (art::COURSE.objects(), self.car.position.floor());
        let first = props.partition_point(|prop| prop.position.floor() < step);
        for prop in props[first..].iter().take_while(|prop| prop.position.floor() == step) {
            if prop.kind == FLAG && prop.x < 0 && self.rally.pass_checkpoint() {
                sounds.play(Sound::Lap);
            }
            if (self.car.x.floor() - i32::from(prop.x)).abs() < billboards::girth(prop.kind) {
                self.car.crash(sounds);
            }
        }
    }
}
