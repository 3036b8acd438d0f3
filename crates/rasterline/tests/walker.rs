//! The walker, against a model: a queue of moves of one pixel.

use std::collections::HashSet;

use fastrand::Rng;
use rasterline::fixnum::{Vector2D, vec2};
use rasterline::map::{CellSize, Direction, Grid, Stride, Walker};

const WAYS: [(Direction, (i32, i32)); 4] = [
    (Direction::Up, (0, -1)),
    (Direction::Down, (0, 1)),
    (Direction::Left, (-1, 0)),
    (Direction::Right, (1, 0)),
];

fn is_rock(cell: Vector2D<i32>) -> bool {
    assert!((0..7).contains(&cell.x) && (0..5).contains(&cell.y), "{cell:?} is outside the world");
    (cell.x * 3 + cell.y) % 7 == 6
}

#[test]
fn a_random_walk_moves_as_the_model_does() {
    for size in [CellSize::Px8, CellSize::Px16, CellSize::Px32] {
        let (side, mut random) = (size.pixels(), Rng::with_seed(size as u64));
        let wrap = |at: Vector2D<i32>| vec2(at.x.rem_euclid(7 * side), at.y.rem_euclid(5 * side));
        let mut walker = Walker::new(Grid::new(size, 7, 5), vec2(0, 0));
        let (mut position, mut facing, mut queue) = (vec2(0, 0), Direction::Down, Vec::new());
        let mut turns = HashSet::new();

        for _ in 0..50_000 {
            let wanted = WAYS.get(random.usize(..5));
            let mut expected = Stride::Stood;
            if let Some(&(direction, way)) = wanted.filter(|_| queue.is_empty()) {
                turns.insert((facing, direction));
                facing = direction;
                if is_rock(wrap(position + Vector2D::<i32>::from(way) * side) / side) {
                    expected = Stride::Blocked;
                } else {
                    queue = vec![Vector2D::<i32>::from(way); side as usize];
                }
            }
            if let Some(way) = queue.pop() {
                position = wrap(position + way);
                expected = if queue.is_empty() { Stride::Arrived } else { Stride::Walked };
            }
            assert_eq!(walker.update(wanted.map(|way| way.0), is_rock), expected);
            assert_eq!((walker.position(), walker.facing()), (position, facing));
            assert_eq!(walker.remaining(), queue.len() as i32);
            assert_eq!(walker.camera(), wrap(position + vec2(side / 2 - 120, side / 2 - 80)));
        }
        assert_eq!(turns.len(), 16);
    }
}

#[test]
fn a_step_ends_on_its_cell_at_any_speed() {
    for (speed, frames) in [(i32::MIN, 16), (0, 16), (2, 8), (5, 4), (16, 1), (i32::MAX, 1)] {
        let mut walker = Walker::new(Grid::new(CellSize::Px16, 7, 5), vec2(6, 0));
        walker.speed = speed;
        let mut step = || walker.update(Some(Direction::Right), |_| false);
        assert_eq!((1..).find(|_| step() == Stride::Arrived), Some(frames));
        assert_eq!(walker.position(), vec2(0, 0));
    }
}

#[test]
fn placing_ends_a_step() {
    let mut walker = Walker::new(Grid::new(CellSize::Px8, 7, 5), vec2(0, 0));
    walker.update(Some(Direction::Down), is_rock);
    walker.place(vec2(-1, 7));
    assert_eq!(walker.update(None, is_rock), Stride::Stood);
    assert_eq!((walker.position(), walker.ahead()), (vec2(48, 16), vec2(6, 3)));
}
