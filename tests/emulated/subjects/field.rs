//! The `field` scene, frame by frame against the whole world painted on the host.

use std::collections::HashSet;

use fastrand::Rng;
use rasterline_assets::TiledMap;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Frame, Keys, Options};

use crate::backdrop::{Backdrop, art};
use crate::scenery::{self, Point, World};

const UP: Point = (0, -1);
const DOWN: Point = (0, 1);
const LEFT: Point = (-1, 0);
const RIGHT: Point = (1, 0);
const WAYS: [Point; 4] = [UP, DOWN, LEFT, RIGHT];

fn key(way: Point) -> Keys {
    match way {
        UP => Keys::UP,
        DOWN => Keys::DOWN,
        LEFT => Keys::LEFT,
        _ => Keys::RIGHT,
    }
}

/// The cartridge, and where its hero ought to be.
struct Walk {
    console: Console,
    world: World,
    map: TiledMap,
    size: i32,
    /// The name, class and cell of each object in the map.
    objects: Vec<(String, String, Point)>,
    /// The hero's top left corner in pixels. It never wraps.
    hero: Point,
    /// The palette entry of a wave's crest, its colour, and the frames on which that changed.
    crest: (usize, u16),
    wave_frames: Vec<u32>,
}

impl Walk {
    fn start(variant: usize) -> Self {
        let size = [16, 32][variant];
        let folder = format!("field/{size}");
        let path = roms::in_repository(format!("gfx/{folder}/world.tmx"));
        let text = std::fs::read_to_string(&path).unwrap();
        let objects: Vec<_> = (text.split("<object ").skip(1))
            .map(|object| {
                let value = |name| object.split(&format!(" {name}=\"")).nth(1)?.split('"').next();
                let text = |name| value(name).unwrap().to_owned();
                let cell = |name| text(name).parse::<i32>().unwrap() / size;
                (text("name"), text("type"), (cell("x"), cell("y")))
            })
            .collect();

        let mut console = Console::scene("field", variant, Options::new().lines(true).vram(true));
        console.wait(200); // The title card leaves.
        let waves = art("field/waves");
        let palette = console.frame().lines[0].palette;
        let is_crest =
            |colour: &u16| (0..waves.height()).any(|y| waves.colour(0, y) == Some(*colour));
        let crest = palette.iter().position(is_crest).unwrap();

        let cycles = ["field/waves", "field/swirl"];
        let mut walk = Self {
            console,
            world: World::paint(&folder, "world.tmx", cycles, |row| row),
            map: TiledMap::open(path).unwrap(),
            size,
            objects,
            hero: (0, 0),
            crest: (crest, palette[crest]),
            wave_frames: Vec::new(),
        };
        walk.hero = walk.corner_of("hero");
        walk
    }

    fn corner_of(&self, name: &str) -> Point {
        let (x, y) = self.objects.iter().find(|object| object.0 == name).unwrap().2;
        (x * self.size, y * self.size)
    }

    fn camera(&self) -> Point {
        (self.hero.0 + self.size / 2 - 120, self.hero.1 + self.size / 2 - 80)
    }

    /// The class of what is on the next cell that way: an object's, or a blocking tile's.
    fn obstacle(&self, way: Point) -> Option<String> {
        let x = (self.hero.0 + way.0 * self.size).rem_euclid(self.world.width) / self.size;
        let y = (self.hero.1 + way.1 * self.size).rem_euclid(self.world.height) / self.size;
        let object = self.objects.iter().find(|object| object.2 == (x, y) && object.1 != "hero");
        let (x, y) = (x as usize, y as usize);
        let tile = self.map.blocks(x, y).then(|| self.map.class(x, y));
        object.map(|object| object.1.clone()).or(tile)
    }

    /// Runs a frame. It shows where the frame before left the hero, in the middle of the screen.
    fn frame(&mut self, keys: Keys) -> Frame {
        self.console.hold(keys);
        let frame = self.console.frame();
        self.world.assert_shown(&self.console, 0..160, |_| self.camera());
        scenery::assert_laid_off_screen(&frame);
        let half = self.size / 2;
        let middle = [120 - half..120 + half, 80 - half..80 + half];
        assert!(Backdrop::of(&self.console).sprites.contains(&middle));
        assert!(!frame.lagged);

        let crest = frame.lines[0].palette[self.crest.0];
        if std::mem::replace(&mut self.crest.1, crest) != crest {
            self.wave_frames.push(frame.number as u32);
        }
        frame
    }

    /// One frame's press, and then any buttons at all, must move one cell at 1 px a frame, and set
    /// one strip of each map, all on one frame.
    fn step(&mut self, way: Point, random: &mut Rng) {
        let later = [Keys::NONE, key(way), key(WAYS[random.usize(..4)])][random.usize(..3)];
        let mut strips = Vec::new();
        for pixel in 0..self.size {
            let frame = self.frame(if pixel == 0 { key(way) } else { later });
            self.hero = (self.hero.0 + way.0, self.hero.1 + way.1);
            let sets = [0, 1].map(|layer| scenery::entries_set(&frame, layer));
            strips.extend(sets.into_iter().filter(|entries| !entries.is_empty()));
        }
        // The window has the screen, the warp's 32 px to each side, and the cell that is part shown.
        let (across, down) = if self.size == 16 { (40, 22) } else { (44, 24) };
        let thick = self.size as usize / 8;
        let shape = if way.0 == 0 { (across, thick) } else { (thick, down) };
        assert_eq!(strips.len(), 2, "one strip a layer");
        for strip in strips {
            let (columns, rows): (HashSet<_>, HashSet<_>) = strip.iter().copied().unzip();
            assert_eq!((columns.len(), rows.len()), shape);
            assert_eq!(strip.len(), shape.0 * shape.1);
        }
    }

    /// Holds some buttons, which must not move the hero or write to a map.
    fn stand(&mut self, keys: Keys, frames: u32) {
        for _ in 0..frames {
            let frame = self.frame(keys);
            assert!([0, 1].iter().all(|&layer| scenery::entries_set(&frame, layer).is_empty()));
        }
    }
}

/// Goes round the world each way along its roads, with random detours, halts and bumps.
fn random_walk(variant: usize) {
    let (mut walk, mut random) = (Walk::start(variant), Rng::with_seed(5));
    let (mut turns, mut bumped, mut last) = (HashSet::new(), HashSet::new(), DOWN);
    for road in [RIGHT, UP, LEFT, DOWN] {
        let length = if road.0 == 0 { walk.world.height } else { walk.world.width };
        for _ in 0..length / walk.size {
            let mut step = |walk: &mut Walk, way, random: &mut Rng| {
                turns.insert((std::mem::replace(&mut last, way), way));
                walk.step(way, random);
            };
            let mut way_back = Vec::new();
            while random.u32(..5) < 2 {
                let way = WAYS[random.usize(..4)];
                if walk.obstacle(way).is_none() {
                    step(&mut walk, way, &mut random);
                    way_back.push((-way.0, -way.1));
                }
                for way in WAYS {
                    if let Some(class) = walk.obstacle(way).filter(|class| class != "gate") {
                        walk.stand(key(way), random.u32(1..4));
                        bumped.insert(class);
                    }
                }
            }
            for way in way_back.into_iter().rev().chain([road]) {
                step(&mut walk, way, &mut random);
            }
        }
        walk.stand(Keys::NONE, 70);
    }
    assert_eq!(turns.len(), 16, "every kind of turn");
    for class in ["water", "mountain", "villager"] {
        assert!(bumped.contains(class), "the walk never met a {class}");
    }
    assert!(walk.wave_frames.len() > 50);
    assert!(walk.wave_frames.windows(2).all(|pair| pair[1] - pair[0] == 64));
}

#[test]
fn a_random_walk_on_16_px_cells() {
    random_walk(0);
}

#[test]
fn a_random_walk_on_32_px_cells() {
    random_walk(1);
}

#[test]
fn the_start_has_two_free_cells_each_way() {
    for variant in 0..2 {
        let (mut walk, mut random) = (Walk::start(variant), Rng::with_seed(0));
        for (x, y) in WAYS {
            for way in [(x, y), (x, y), (-x, -y), (-x, -y)] {
                walk.step(way, &mut random);
            }
        }
        walk.stand(Keys::NONE, 2);
    }
}

#[test]
fn a_gate_swells_a_wave_fades_and_settles_somewhere_else() {
    let paths: [&[Point]; 2] = [&[RIGHT, RIGHT, DOWN, DOWN], &[DOWN, DOWN, RIGHT]];
    for (variant, path) in paths.into_iter().enumerate() {
        let (mut walk, mut random) = (Walk::start(variant), Rng::with_seed(0));
        path.iter().for_each(|&way| walk.step(way, &mut random));
        assert_eq!(walk.hero, walk.corner_of("castle gate"));
        walk.console.hold(Keys::NONE);

        let (mut widths, mut black_frames) = (Vec::new(), 0);
        for _ in 0..160 {
            let frame = walk.console.frame();
            let first = scenery::scroll(&frame).0;
            let lines = frame.lines.iter().map(|line| line.register(scenery::GROUND_X));
            let shifts: Vec<_> = lines.map(|x| scenery::moved(first, x.into())).collect();
            let (least, most) = (shifts.iter().min().unwrap(), shifts.iter().max().unwrap());
            widths.push(most - least);
            let fade = frame.lines[0].register(0x0400_0054);
            if walk.console.screen().pixels().iter().all(|&pixel| pixel == 0) {
                walk.hero = walk.corner_of("isle gate");
                black_frames += 1;
                continue;
            }
            scenery::assert_laid_off_screen(&frame);
            if fade == 0 {
                // The wave is even about the camera, and shows what lies beyond the screen.
                let (left, top) = (walk.camera().0 - (most + least).div_euclid(2), walk.camera().1);
                walk.world
                    .assert_shown(&walk.console, 0..160, |y| (left + shifts[y as usize], top));
            }
        }
        let widest = widths.iter().position(|&width| width == 48).expect("24 px each way");
        assert!(widths[..widest].is_sorted() && widths[widest..].iter().rev().is_sorted());
        assert!(black_frames > 0 && widths[0] == 0);
        // It stands on the far gate, which does not send it back.
        walk.stand(Keys::NONE, 30);
        walk.step(UP, &mut random);
        walk.stand(Keys::NONE, 1);
        assert_eq!(walk.console.audit().lag_frames, 0);
    }
}
