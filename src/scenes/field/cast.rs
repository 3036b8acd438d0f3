//! The third layer, of characters: the hero, and the villagers that the map places.

use alloc::vec::Vec;

use agb::display::Priority;
use agb::display::object::{Object, Sprite};
use agb::fixnum::{Vector2D, vec2};
use rasterline::art::Level;
use rasterline::map::{Direction, Streamer, Walker};
use rasterline::{HEIGHT, Layer, WIDTH};

use super::{cell_of, warp};
use crate::scene::Frame;

/// Each character's name and frames. The hero's come first: standing and two strides, facing down,
/// up and right. A villager has two frames.
pub type Sheets = [(&'static str, &'static [Sprite])];

/// Frames for each of a villager's two pictures.
const SWAY_FRAMES: u32 = 32;

struct Villager {
    cell: Vector2D<i32>,
    frames: [Object; 2],
}

pub struct Cast {
    cell_size: i32,
    hero: Vec<Object>,
    villagers: Vec<Villager>,
    clock: u32,
}

impl Cast {
    pub fn new(level: &Level, sheets: &Sheets) -> Self {
        let villagers = level.objects().iter().filter_map(|object| {
            let (_, frames) = sheets[1..].iter().find(|(name, _)| *name == object.name())?;
            let frames = [frames.first()?, frames.last()?].map(Object::new);
            Some(Villager { cell: cell_of(level, object), frames })
        });
        Self {
            cell_size: level.cell_size() as i32,
            hero: sheets[0].1.iter().map(Object::new).collect(),
            villagers: villagers.collect(),
            clock: 0,
        }
    }

    pub fn update(&mut self) {
        self.clock = self.clock.wrapping_add(1);
    }

    pub fn stands_on(&self, cell: Vector2D<i32>) -> bool {
        self.villagers.iter().any(|villager| villager.cell == cell)
    }

    /// Shows everyone in view. Each follows any wave on `ground`, by the line of its middle.
    pub fn show(&mut self, frame: &mut Frame, hero: &Walker, view: &Streamer, ground: Layer) {
        let size = self.cell_size;
        let mut stand = |object: &mut Object, corner: Vector2D<i32>| {
            let middle = (corner.y + size / 2).clamp(0, HEIGHT - 1);
            let wave = ground.scroll_x().value(frame, middle).unwrap_or(0);
            object.set_pos(corner - vec2(wave, 0)).set_priority(Priority::P1).show(frame);
        };

        let row = match hero.facing() {
            Direction::Down => 0,
            Direction::Up => 1,
            Direction::Left | Direction::Right => 2,
        };
        // Two paces to a cell, each a stride and then the feet together.
        let column = [0, 2, 0, 1][(hero.remaining() * 4) as usize >> size.trailing_zeros() & 3];
        let object = self.hero[row * 3 + column].set_hflip(hero.facing() == Direction::Left);
        stand(object, vec2(WIDTH - size, HEIGHT - size) / 2);

        let sway = (self.clock / SWAY_FRAMES % 2) as usize;
        let across = -size - warp::WIDEST..WIDTH + warp::WIDEST;
        for villager in &mut self.villagers {
            let corner = view.to_screen(villager.cell * size);
            if across.contains(&corner.x) && (-size..HEIGHT).contains(&corner.y) {
                stand(&mut villager.frames[sway], corner);
            }
        }
    }
}
