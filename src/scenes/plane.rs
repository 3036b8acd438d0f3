//! Mode 7: a flight over a chequered plain, and a kart race round an island.

mod flight;
mod kart;
mod landscape;
mod race;

mod art {
    include!(concat!(env!("OUT_DIR"), "/plane.rs"));
}

use alloc::boxed::Box;

use crate::scene::{Colours, Frame, Input, Scene, Sounds, Tuner, Variant};
use flight::Flight;
use race::Race;

const HELP: &str = "←→ turn  ↑↓ height  Ⓐ faster\nhold Ⓑ: ←→ strafe  ↑↓ pitch";

pub enum Planes {
    Flight(Box<Flight>),
    Race(Box<Race>),
}

impl Scene for Planes {
    const NAME: &str = "plane";
    const TITLE: &str = "Mode 7 plane";
    const VARIANTS: &[Variant] = &[Variant::new("plain", HELP), Variant::new("kart race", HELP)];

    fn colours(variant: usize, colours: &mut Colours) {
        if variant == 0 { Flight::colours(colours) } else { Race::colours(colours) }
    }

    fn load(variant: usize) -> Self {
        if variant == 0 {
            Self::Flight(Flight::load().into())
        } else {
            Self::Race(Race::load().into())
        }
    }

    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        match self {
            Self::Flight(flight) => flight.update(input),
            Self::Race(race) => race.update(input, sounds),
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        match self {
            Self::Flight(flight) => flight.show(frame),
            Self::Race(race) => race.show(frame),
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        match self {
            Self::Flight(flight) => flight.tune(tuner),
            Self::Race(race) => race.tune(tuner),
        }
    }
}
