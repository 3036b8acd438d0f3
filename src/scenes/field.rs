//! An RPG's overworld: the hero walks cell by cell, and the world is written a strip at a time.

mod cast;
mod warp;

mod art {
    include!(concat!(env!("OUT_DIR"), "/field.rs"));
}

use agb::fixnum::{Vector2D, vec2};
use agb::input::Button;
use rasterline::art::{Level, MapLayer, MapObject};
use rasterline::map::{Direction, Grid, Streamer, Stride, Walker};

use crate::scene::{Colours, Frame, Input, Playing, Scene, Sound, Sounds, Tuner, Variant};
use crate::scenes::tiled::{Cycle, Scenery};
use cast::{Cast, Sheets};
use warp::Warp;

/// Each variant's ground and terrain, its rules and objects, and its characters' pictures.
static WORLDS: [(&[MapLayer; 2], &Level, &Sheets); 2] = [
    (&art::LAYERS_16, &art::LEVEL_16, art::CAST_16),
    (&art::LAYERS_32, &art::LEVEL_32, art::CAST_32),
];

const PAD: [(Button, Direction); 4] = [
    (Button::Up, Direction::Up),
    (Button::Down, Direction::Down),
    (Button::Left, Direction::Left),
    (Button::Right, Direction::Right),
];

const HELP: &str = "✚ walk, and step on a whirling gate";

/// Frames for each colour of a gate's whirl.
const SWIRL_FRAMES: u32 = 8;

pub struct Field {
    level: &'static Level,
    grid: Grid,
    scenery: Scenery,
    hero: Walker,
    cast: Cast,
    warp: Warp,
    waves: Cycle,
    wave_frames: u32,
    swirl: Cycle,
    /// The direction last pressed, which wins when two are held.
    latest: Direction,
    /// The way that the hero is pushing against something, so that it bumps only once.
    pushing: Option<Direction>,
}

impl Scene for Field {
    const NAME: &str = "field";
    const TITLE: &str = "RPG field";
    const VARIANTS: &[Variant] =
        &[Variant::new("16 px cells", HELP), Variant::new("32 px cells", HELP)];

    fn colours(variant: usize, colours: &mut Colours) {
        let (layers, _, sheets) = WORLDS[variant];
        colours.background(layers[0].palette());
        colours.sprites(sheets.iter().map(|(_, frames)| &frames[0]));
    }

    fn load(variant: usize) -> Self {
        let (layers, level, sheets) = WORLDS[variant];
        let (grid, palette) = (Grid::of(&layers[0]), layers[0].palette());
        let start = level.object("hero").map_or(vec2(0, 0), |hero| cell_of(level, hero));
        let hero = Walker::new(grid, start);
        let view = Streamer::new(grid, hero.camera()).with_margin(warp::WIDEST, 0);
        Self {
            level,
            grid,
            scenery: Scenery::new(layers, view, |row| row),
            hero,
            cast: Cast::new(level, sheets),
            warp: Warp::new(),
            waves: Cycle::new(palette, art::WAVES),
            wave_frames: 64,
            swirl: Cycle::new(palette, art::SWIRL),
            latest: Direction::Down,
            pushing: None,
        }
    }
}

impl Playing for Field {
    fn update(&mut self, input: &Input, _elapsed: u32, sounds: &mut Sounds) {
        self.cast.update();
        self.waves.update(self.wave_frames);
        self.swirl.update(SWIRL_FRAMES);
        let wanted = self.wanted(input);
        if self.warp.is_under_way() {
            self.warp.update(&mut self.hero, &mut self.scenery);
        } else {
            self.walk(wanted, sounds);
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        let layers = self.scenery.show(frame);
        self.waves.show(frame);
        self.swirl.show(frame);
        self.warp.show(frame, layers);
        self.cast.show(frame, &self.hero, &self.scenery.view, layers[0]);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        let speeds = [("1 px", 1), ("2 px", 2), ("4 px", 4), ("8 px", 8)];
        tuner.choice("speed", &mut self.hero.speed, &speeds);
        tuner.number("waves", &mut self.wave_frames, 8..=128, 8, "fr");
        self.warp.tune(tuner);
    }
}

impl Field {
    fn wanted(&mut self, input: &Input) -> Option<Direction> {
        if let Some(&(_, pressed)) = PAD.iter().find(|(button, _)| input.is_just_pressed(*button)) {
            self.latest = pressed;
        }
        let held = PAD.iter().filter(|(button, _)| input.is_pressed(*button));
        held.map(|&(_, direction)| direction).max_by_key(|&direction| direction == self.latest)
    }

    fn walk(&mut self, wanted: Option<Direction>, sounds: &mut Sounds) {
        let stride = self.hero.update(wanted, |cell| {
            self.level.blocks(cell.x as usize, cell.y as usize) || self.cast.stands_on(cell)
        });
        let pushing = wanted.filter(|_| stride == Stride::Blocked);
        if pushing.is_some() && pushing != self.pushing {
            sounds.play(Sound::Bump);
        }
        self.pushing = pushing;

        if stride == Stride::Arrived {
            let exit = self.gate_exit();
            sounds.play(if exit.is_some() { Sound::Warp } else { Sound::Step });
            if let Some(exit) = exit {
                self.warp.begin(exit);
            }
        }
        let way = self.grid.shortest_way(self.scenery.view.position(), self.hero.camera());
        self.scenery.scroll_by(way);
    }

    /// Where the gate under the hero leads: to the object that its property `to` names.
    fn gate_exit(&self) -> Option<Vector2D<i32>> {
        let is_here = |object: &&MapObject| cell_of(self.level, object) == self.hero.cell();
        let to =
            self.level.objects().iter().filter(is_here).find_map(|gate| gate.property("to"))?;
        Some(cell_of(self.level, self.level.object(to)?))
    }
}

/// The cell that has the middle of an object, which need not be placed squarely.
fn cell_of(level: &Level, object: &MapObject) -> Vector2D<i32> {
    let middle =
        Vector2D::<i32>::from(object.position()) + Vector2D::<i32>::from(object.size()) / 2;
    let shift = level.cell_size().trailing_zeros();
    vec2(middle.x >> shift, middle.y >> shift)
}
