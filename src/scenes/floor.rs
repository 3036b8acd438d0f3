//! Floors in perspective by line scroll: a fighting game's stage, and a space colony without end.

mod colony;
mod fighter;
mod stage;

mod art {
    include!(concat!(env!("OUT_DIR"), "/floor.rs"));
}

use crate::scene::{Colours, Frame, Input, Scene, Sounds, Tuner, Variant};
use colony::Colony;
use stage::Stage;

pub enum Floors {
    Stage(Stage),
    Colony(Colony),
}

impl Scene for Floors {
    const NAME: &str = "floor";
    const TITLE: &str = "Line-scroll floor";
    const VARIANTS: &[Variant] = &[
        Variant::new("temple", "←→ camera  ↑↓ walk  Ⓐ jump  Ⓑ kick"),
        Variant::new("colony", "✚ fly  ← turn back  Ⓐ fire"),
    ];

    fn colours(variant: usize, colours: &mut Colours) {
        if variant == 0 { Stage::colours(colours) } else { Colony::colours(colours) }
    }

    fn load(variant: usize) -> Self {
        if variant == 0 { Self::Stage(Stage::load()) } else { Self::Colony(Colony::load()) }
    }

    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        match self {
            Self::Stage(stage) => stage.update(input, sounds),
            Self::Colony(colony) => colony.update(input, sounds),
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        match self {
            Self::Stage(stage) => stage.show(frame),
            Self::Colony(colony) => colony.show(frame),
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        match self {
            Self::Stage(stage) => stage.tune(tuner),
            Self::Colony(colony) => colony.tune(tuner),
        }
    }
}
