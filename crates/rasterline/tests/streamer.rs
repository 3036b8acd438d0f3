//! The streamer, against a model: a ring of cells and a position that never wraps.

use std::collections::HashSet;

use fastrand::Rng;
use rasterline::fixnum::{Vector2D, vec2};
use rasterline::map::{CellSize, Grid, Streamer};

const SIZES: [CellSize; 3] = [CellSize::Px8, CellSize::Px16, CellSize::Px32];

struct Model {
    streamer: Streamer,
    grid: Grid,
    margin: [i64; 2],
    position: [i64; 2],
    /// The map's size in cells, and the world's cell at each of its places.
    map_size: Vector2D<i32>,
    map: Vec<Option<Vector2D<i32>>>,
}

impl Model {
    fn new(grid: Grid, start: Vector2D<i32>, margin: (i32, i32), map: (i32, i32)) -> Self {
        let map_size = Vector2D::<i32>::from(map) / grid.cell_size().pixels();
        let mut model = Self {
            streamer: Streamer::new(grid, start).with_margin(margin.0, margin.1),
            grid,
            margin: [margin.0.into(), margin.1.into()],
            position: [start.x.into(), start.y.into()],
            map_size,
            map: vec![None; (map_size.x * map_size.y) as usize],
        };
        let window = model.streamer.window();
        assert_eq!(model.scroll_by(vec2(0, 0)).len() as i32, window.x * window.y);
        model
    }

    fn index(&self, place: Vector2D<i32>) -> usize {
        let size = self.map_size;
        (place.y.rem_euclid(size.y) * size.x + place.x.rem_euclid(size.x)) as usize
    }

    /// Each place of the map that the screen and margin show, with the cell that belongs there.
    fn in_view(&self) -> Vec<(usize, Vector2D<i32>)> {
        let (size, scroll) = (i64::from(self.grid.cell_size().pixels()), self.streamer.scroll());
        let axis = |axis: usize, length: i64, scroll: i32, cells: i32| {
            let (position, margin) = (self.position[axis], self.margin[axis]);
            assert_eq!(position.rem_euclid(size), i64::from(scroll) % size);
            let pixels = (-margin..length + margin).step_by(8).chain([length + margin - 1]);
            pixels.map(move |pixel| {
                let cell = (position + pixel).div_euclid(size).rem_euclid(cells.into());
                ((i64::from(scroll) + pixel).div_euclid(size) as i32, cell as i32)
            })
        };
        let columns: Vec<_> = axis(0, 240, scroll.x, self.grid.cells().x).collect();
        axis(1, 160, scroll.y, self.grid.cells().y)
            .flat_map(|y| columns.iter().map(move |x| (self.index(vec2(x.0, y.0)), vec2(x.1, y.1))))
            .collect()
    }

    /// Moves, checks the picture, and returns the places written.
    fn scroll_by(&mut self, pixels: Vector2D<i32>) -> HashSet<usize> {
        let mut writes = Vec::new();
        self.streamer.scroll_by(pixels, |cell, place| writes.push((cell, place)));
        self.position[0] += i64::from(pixels.x);
        self.position[1] += i64::from(pixels.y);
        let mut places = HashSet::new();
        for (cell, place) in writes {
            let index = self.index(place);
            self.map[index] = Some(cell);
            assert!(places.insert(index), "{place:?} was written twice");
        }
        for (index, cell) in self.in_view() {
            assert_eq!(self.map[index], Some(cell), "at {:?}, by {pixels:?}", self.position);
        }
        places
    }
}

fn within(random: &mut Rng, reach: i32) -> Vector2D<i32> {
    vec2(random.i32(-reach..=reach), random.i32(-reach..=reach))
}

#[test]
fn every_speed_and_direction_shows_the_right_crop_on_the_smallest_map() {
    for size in SIZES {
        let map = if size == CellSize::Px32 { (512, 256) } else { (256, 256) };
        let mut model = Model::new(Grid::new(size, 37, 23), vec2(5, -3), (0, 0), map);
        for velocity in (-16..=16).flat_map(|y| (-16..=16).map(move |x| vec2(x, y))) {
            for _ in 0..5 {
                model.scroll_by(velocity);
            }
        }
    }
}

#[test]
fn any_world_margin_and_jump_shows_the_right_crop() {
    let mut random = Rng::with_seed(6);
    for _ in 0..200 {
        let mut side = || [1, random.i32(1..80), Grid::MAX_CELLS][random.usize(..3)];
        let (columns, rows) = (side(), side());
        let grid = Grid::new(SIZES[random.usize(..3)], columns, rows);
        let margin = (random.i32(0..=104), random.i32(0..=128));
        let mut model = Model::new(grid, within(&mut random, 300), margin, (512, 512));
        for _ in 0..40 {
            let reach = [1, 16, 100, 2000, i32::MAX][random.usize(..5)];
            model.scroll_by(within(&mut random, reach));
        }
        model.scroll_by(vec2(i32::MIN, i32::MAX));
    }
}

#[test]
fn crossing_a_cell_writes_one_strip_once() {
    for size in SIZES {
        let mut model = Model::new(Grid::new(size, 50, 50), vec2(0, 0), (0, 0), (512, 256));
        let window = model.streamer.window();
        assert_eq!(window, [vec2(31, 21), vec2(16, 11), vec2(9, 6)][size as usize / 16]);
        for way in [vec2(1, 0), vec2(0, -1), vec2(0, 1), vec2(-1, 0), vec2(-1, 0)] {
            let counts = (0..size.pixels()).map(|_| model.scroll_by(way).len() as i32);
            let strips: Vec<_> = counts.filter(|&count| count > 0).collect();
            assert_eq!(strips, [if way.x == 0 { window.x } else { window.y }]);
        }
    }
}

/// What `TileMap` promises, since its writes show at once.
#[test]
fn on_a_wide_map_moves_of_up_to_64_px_leave_the_last_picture_alone() {
    let mut random = Rng::with_seed(7);
    for size in SIZES {
        let mut model = Model::new(Grid::new(size, 41, 29), vec2(0, 0), (64, 0), (512, 256));
        for _ in 0..1000 {
            let shown = model.in_view();
            let written = model.scroll_by(within(&mut random, 64));
            assert!(shown.iter().all(|(index, _)| !written.contains(index)));
        }
    }
}

#[test]
fn the_shortest_way_crosses_the_worlds_edge() {
    let mut streamer = Streamer::new(Grid::new(CellSize::Px16, 40, 30), vec2(639, 0));
    streamer.scroll_by(vec2(0, 0), |_, _| {});
    let mut written = 0;
    streamer.scroll_to(vec2(0, 479), |_, _| written += 1);
    assert_eq!(written, 16 + 10);
    assert_eq!((streamer.position(), streamer.scroll()), (vec2(0, 479), vec2(128, 511)));
    assert_eq!(streamer.to_screen(vec2(630, 20)), vec2(-10, 21));
}

#[test]
#[should_panic = "from 1 to 16,777,216 cells"]
fn an_empty_world_is_refused() {
    let _ = Grid::new(CellSize::Px8, 0, 10);
}
