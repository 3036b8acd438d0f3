//! The temple: wall and floor on one background, a far layer behind, and two fighters.

use agb::display::{Priority, object::GraphicsMode, tiled::RegularBackground};
use agb::fixnum::{Num, num, vec2};
use agb::input::Button;
use rasterline::agb::{LoadedTiles, TileMap};
use rasterline::effects::Floor;

use super::art;
use super::fighter::{Action, Fighter};
use crate::scene::{Colours, Frame, Input, Playing, Sounds, Tuner};
use crate::scenes::sprites::{Sheet, centred};

/// The floor's first row in the picture.
const FLOOR_TOP: i32 = 128;
/// The floor as it is drawn, with the camera centred.
const BOARDS: Floor = Floor::from_rates(FLOOR_TOP, &art::BOARD_RATES);
/// The scroll that centres the 512 px picture, with the floor on line 96. The rows above come into
/// view in a jump.
const REST: (i32, i32) = (136, 32);
/// The camera's travel each way. The nearest row then reaches the picture's edge.
const TRAVEL: i32 = 72;
/// Where the lanterns hang, from the middle of the wall.
const LANTERNS: [i32; 4] = [-150, -36, 36, 150];

pub struct Stage {
    /// agb's own bookkeeping for so many tiles would not fit a multiboot image's heap.
    stage: TileMap,
    far: RegularBackground,
    floor: Floor,
    hero: Fighter,
    rival: Fighter,
    shadows: Sheet,
    lanterns: Sheet,
    /// How the rival will answer the next kick.
    dodges: bool,
    clock: usize,
    speed: Num<i32, 10>,
    /// These three are percentages.
    perspective: i32,
    far_rate: i32,
    follow: i32,
}

impl Stage {
    pub fn colours(colours: &mut Colours) {
        colours.background(art::STAGE.palette());
        colours.background(art::FAR.palette());
        colours.sprites([&art::HERO[0], &art::RIVAL[0], &art::SHADOW[0], &art::LANTERN[0]]);
    }

    pub fn load() -> Self {
        let mut stage = TileMap::new(Priority::P2, &LoadedTiles::new(art::STAGE.tiles()));
        stage.draw(&art::STAGE);
        Self {
            stage,
            far: art::FAR.background(Priority::P3),
            floor: BOARDS,
            hero: Fighter::new(&art::HERO, -19),
            rival: Fighter::new(&art::RIVAL, 19),
            shadows: Sheet::load(&art::SHADOW),
            lanterns: Sheet::load(&art::LANTERN),
            dodges: false,
            clock: 0,
            speed: num!(1),
            perspective: 100,
            far_rate: 25,
            follow: 60,
        }
    }
}

impl Playing for Stage {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        self.clock = self.clock.wrapping_add(1);
        let camera = self.floor.camera + self.speed * input.x_tri() as i32;
        self.floor.camera = camera.clamp((-TRAVEL).into(), TRAVEL.into());

        if input.is_just_pressed(Button::A) {
            self.hero.start(Action::Jump, sounds);
        } else if input.is_just_pressed(Button::B) && self.hero.start(Action::Kick, sounds) {
            self.rival.start(if self.dodges { Action::Jump } else { Action::Block }, sounds);
            self.dodges = !self.dodges;
        }
        self.hero.update(input.y_tri() as i32, sounds);
        self.rival.follow(&self.hero, sounds);
    }

    fn show(&mut self, frame: &mut Frame) {
        let rise = (self.hero.height() * self.follow / 100).min(REST.1);
        let wall = self.floor.camera.floor();
        self.stage.set_scroll_pos((REST.0 + wall, REST.1 - rise));
        self.far.set_scroll_pos((8 + wall * self.far_rate / 100, 8 - rise / 4));
        let stage = self.stage.show(frame);
        frame.background(&self.far);
        self.floor.show(frame, stage);

        let mut fighters = [&self.hero, &self.rival].map(|fighter| {
            let row = FLOOR_TOP + fighter.row();
            let x = BOARDS.project(fighter.board().into(), row) - self.floor.shift_at(row);
            (fighter, vec2(120 + x, row - stage.scroll().y))
        });
        if self.rival.row() > self.hero.row() {
            fighters.reverse();
        }
        for (fighter, feet) in fighters {
            centred(fighter.sprite(), feet - vec2(0, 30 + fighter.height())).show(frame);
        }
        for (fighter, feet) in fighters {
            let shadow = self.shadows.centred((fighter.height() as usize / 16).min(2), feet);
            shadow.set_graphics_mode(GraphicsMode::AlphaBlending).show(frame);
        }
        frame.blend().object_transparency(num!(0.5), num!(0.5)).enable_background(stage);

        for (index, x) in LANTERNS.into_iter().enumerate() {
            let sway = [0, 1, 2, 1][(self.clock / 16 + index) % 4];
            let hook = if x.abs() > 100 { 26 } else { 18 };
            self.lanterns.centred(sway, vec2(120 + x - wall, hook + 16 + rise)).show(frame);
        }
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        tuner.number("speed", &mut self.speed, num!(0.25)..=num!(4), num!(0.25), "px");
        if tuner.number("perspective", &mut self.perspective, 0..=100, 10, "%") {
            let camera = self.floor.camera;
            let lessened = |rate| (1024 + (i32::from(rate) - 1024) * self.perspective / 100) as u16;
            self.floor = Floor::from_rates(FLOOR_TOP, &art::BOARD_RATES.map(lessened));
            self.floor.camera = camera;
        }
        tuner.number("far layer", &mut self.far_rate, 0..=75, 5, "%");
        tuner.number("follow jump", &mut self.follow, 0..=100, 10, "%");
    }
}
