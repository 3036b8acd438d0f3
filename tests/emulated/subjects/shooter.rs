//! The `shooter` scene: every frame is the right crop of the whole level, painted on the host.

use rasterline_assets::Image;
use rasterline_emulated::Console;
use rasterline_runner::{Frame, Keys, Options};

use crate::backdrop::art;
use crate::scenery::{self, Point, World};

const BAR_TOP: usize = 144;

/// The cartridge, and where its view ought to be.
struct Flight {
    console: Console,
    world: World,
    bar: Image,
    /// The scroll registers, and the sum of their moves, which never wraps.
    scroll: Point,
    position: Point,
}

impl Flight {
    fn start(variant: usize, map: &str, rule: impl Fn(usize) -> usize) -> Self {
        let cycles = ["shooter/lamps", "shooter/lava"];
        let mut flight = Self {
            console: Console::scene("shooter", variant, Options::new().lines(true).vram(true)),
            world: World::paint("shooter", map, cycles, rule),
            bar: art("shooter/bar"),
            scroll: (0, 0),
            position: (0, 0),
        };
        flight.coast(Keys::NONE, 200); // The title card leaves.
        flight
    }

    /// Runs a frame, and returns how far the picture moved.
    fn frame(&mut self) -> (Frame, Point) {
        let frame = self.console.frame();
        let (from, to) = (self.scroll, scenery::scroll(&frame));
        let moved = (scenery::moved(from.0, to.0), scenery::moved(from.1, to.1));
        (self.scroll, self.position) = (to, (self.position.0 + moved.0, self.position.1 + moved.1));
        scenery::assert_laid_off_screen(&frame);
        assert!(!frame.lagged);
        (frame, moved)
    }

    /// Follows the view through frames in which the panel may hide it.
    fn coast(&mut self, keys: Keys, frames: u32) {
        self.console.hold(keys);
        for _ in 0..frames {
            self.frame();
        }
    }

    /// Presses `key` on a row of the panel, counted from the scene's first.
    fn tune(&mut self, row: usize, key: Keys) {
        let downs = std::iter::repeat_n(Keys::DOWN, 2 + row);
        for key in [Keys::SELECT].into_iter().chain(downs).chain([key, Keys::SELECT]) {
            self.coast(key, 2);
            self.coast(Keys::NONE, 2);
        }
        self.coast(Keys::NONE, 12);
    }

    fn set_speed_to_zero(&mut self) {
        (0..2).for_each(|_| self.tune(0, Keys::LEFT));
    }

    /// Every frame must move by `way` times `speed`, and show that crop above a bar that is still.
    fn fly(&mut self, way: Point, speed: i32, frames: u32) {
        for _ in 0..frames {
            let (frame, moved) = self.frame();
            assert_eq!(moved, (way.0 * speed, way.1 * speed));
            self.world.assert_shown(&self.console, 0..BAR_TOP as i32, |_| self.position);
            self.assert_bar(speed as usize);
            // At most a row of 16 cells and a column of 10 more.
            assert!(scenery::entries_set(&frame, 0).len() <= 26 * 4);
        }
    }

    fn assert_bar(&self, speed: usize) {
        let screen = self.console.screen();
        for (x, y) in (0..240).flat_map(|x| (4..20).map(move |y| (x, y))) {
            let expected = match (x / 8, y / 8) {
                (4..9 | 26..29, 1) => continue, // Digits.
                (gauge @ 14..22, 1) => {
                    let lit = speed.saturating_sub(2 * (gauge - 14)).min(2);
                    self.bar.colour((10 + lit) * 8 + x % 8, 24 + y % 8)
                }
                _ => self.bar.colour(x, y),
            };
            assert_eq!(Some(screen.pixel(x, BAR_TOP + y - 4)), expected, "the bar at ({x}, {y})");
        }
    }

    /// Frames at top speed that go right round the world, and so round the scroll registers too.
    fn lap(&self) -> u32 {
        self.world.width.max(self.world.height) as u32 / 16 + 8
    }
}

/// Flies a course at each speed, forward and in reverse.
fn fixed_course(mut flight: Flight, mut way: Point) {
    flight.fly(way, 2, 40);
    flight.set_speed_to_zero();
    for speed in 0..=16 {
        let frames = if speed == 16 { flight.lap() } else { 20 };
        flight.fly(way, speed, frames);
        flight.tune(1, if speed % 2 == 0 { Keys::LEFT } else { Keys::RIGHT });
        way = (-way.0, -way.1);
        flight.fly(way, speed, frames);
        flight.tune(0, Keys::RIGHT);
    }
}

#[test]
fn by_rule_every_fourth_row_is_a_base() {
    // The kit has four bases and then four kinds of pipes, each two cells tall.
    let rule = |cell_row: usize| {
        let row = cell_row / 2;
        let first_of_kind = if row.is_multiple_of(4) { 0 } else { 4 };
        2 * (first_of_kind + (row + row / 4) % 4) + cell_row % 2
    };
    fixed_course(Flight::start(0, "rule.tmx", rule), (0, -1));
}

#[test]
fn from_a_level_file() {
    fixed_course(Flight::start(1, "level.tmx", |row| row), (0, -1));
}

#[test]
fn horizontally() {
    fixed_course(Flight::start(2, "strip.tmx", |row| row), (1, 0));
}

#[test]
fn in_any_direction() {
    let mut flight = Flight::start(3, "open.tmx", |row| row);
    flight.fly((0, -1), 2, 40);
    flight.set_speed_to_zero();
    for speed in 0..=16 {
        for (y, vertical) in [(-1, Keys::UP), (0, Keys::NONE), (1, Keys::DOWN)] {
            for (x, horizontal) in [(1, Keys::RIGHT), (-1, Keys::LEFT), (0, Keys::NONE)] {
                if (x, y) != (0, 0) {
                    // A press shows on the frame after it.
                    flight.coast(horizontal | vertical | Keys::A, 1);
                    flight.fly((x, y), speed, if speed == 16 { flight.lap() } else { 17 });
                }
            }
        }
        flight.tune(0, Keys::RIGHT);
    }
}

#[test]
fn the_boost_reaches_top_speed_and_eases_back() {
    let mut flight = Flight::start(1, "level.tmx", |row| row);
    for (keys, speed) in [(Keys::B, 16), (Keys::NONE, 2)] {
        flight.coast(keys, 60);
        flight.fly((0, -1), speed, 10);
    }
}
