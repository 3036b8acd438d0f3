//! Walking cell by cell, as in a role-playing game.

use super::Grid;
use crate::{
    HEIGHT, WIDTH,
    fixnum::{Vector2D, vec2},
};

/// A way that a [`Walker`] can face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the top of the screen.
    Up,
    /// Toward the bottom of the screen.
    Down,
    /// Toward the left of the screen.
    Left,
    /// Toward the right of the screen.
    Right,
}

impl Direction {
    /// A move of one that way.
    pub const fn vector(self) -> Vector2D<i32> {
        match self {
            Self::Up => vec2(0, -1),
            Self::Down => vec2(0, 1),
            Self::Left => vec2(-1, 0),
            Self::Right => vec2(1, 0),
        }
    }
}

/// What a [`Walker`] did in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stride {
    /// It stayed on its cell.
    Stood,
    /// It turned to face a cell that blocks, and stayed on its own.
    Blocked,
    /// It moved, and is between two cells.
    Walked,
    /// It moved, and is now squarely on a new cell: the moment for gates and encounters.
    Arrived,
}

/// A character who walks a wrapping world from cell to cell.
///
/// A step, once begun, runs to the next cell. The frame after it ends can begin another in any
/// direction, so walking on has no pause and a turn costs no frame.
///
/// ```
/// use rasterline::map::{CellSize, Direction, Grid, Stride, Walker};
/// use rasterline::fixnum::vec2;
///
/// let mut hero = Walker::new(Grid::new(CellSize::Px16, 40, 30), vec2(0, 5));
/// let is_sea = |cell| cell == vec2(39, 4);
///
/// // One frame's press walks one cell, here round the world's edge.
/// assert_eq!(hero.update(Some(Direction::Left), is_sea), Stride::Walked);
/// while hero.update(None, is_sea) != Stride::Arrived {}
/// assert_eq!(hero.position(), vec2(39 * 16, 5 * 16));
///
/// assert_eq!(hero.update(Some(Direction::Up), is_sea), Stride::Blocked);
/// assert_eq!(hero.facing(), Direction::Up);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walker {
    /// Pixels a frame, 1 at first; less counts as 1. The last move of a step is shorter if this
    /// does not divide the cell's size.
    pub speed: i32,
    grid: Grid,
    cell: Vector2D<i32>,
    facing: Direction,
    remaining: i32,
}

impl Walker {
    /// A walker who stands on `cell`, facing down.
    pub fn new(grid: Grid, cell: Vector2D<i32>) -> Self {
        Self { speed: 1, grid, cell: grid.wrap_cell(cell), facing: Direction::Down, remaining: 0 }
    }

    /// Runs one frame. Between steps it turns the `wanted` way, and sets off unless the cell there
    /// `blocks`. That cell is always within the [`Grid`].
    pub fn update(
        &mut self,
        wanted: Option<Direction>,
        blocks: impl FnOnce(Vector2D<i32>) -> bool,
    ) -> Stride {
        if self.remaining == 0 {
            let Some(direction) = wanted else { return Stride::Stood };
            self.facing = direction;
            let ahead = self.ahead();
            if blocks(ahead) {
                return Stride::Blocked;
            }
            self.cell = ahead;
            self.remaining = self.grid.cell_size().pixels();
        }
        self.remaining -= self.speed.clamp(1, self.remaining);
        if self.remaining == 0 { Stride::Arrived } else { Stride::Walked }
    }

    /// Stands it on `cell` at once.
    pub fn place(&mut self, cell: Vector2D<i32>) {
        self.cell = self.grid.wrap_cell(cell);
        self.remaining = 0;
    }

    /// The cell that it stands on, or is stepping to.
    pub fn cell(&self) -> Vector2D<i32> {
        self.cell
    }

    /// The cell beyond [`cell`](Self::cell), the way that it faces.
    pub fn ahead(&self) -> Vector2D<i32> {
        self.grid.wrap_cell(self.cell + self.facing.vector())
    }

    /// The way that it faces.
    pub fn facing(&self) -> Direction {
        self.facing
    }

    /// The pixels left of its step, or 0 when it stands: for choosing a frame of animation.
    pub fn remaining(&self) -> i32 {
        self.remaining
    }

    /// Its top left corner, in the world's pixels.
    pub fn position(&self) -> Vector2D<i32> {
        let corner = self.cell * self.grid.cell_size().pixels();
        self.grid.wrap_pixel(corner - self.facing.vector() * self.remaining)
    }

    /// The top left corner of the view that has it in the middle, for
    /// [`Streamer::scroll_to`](super::Streamer::scroll_to).
    pub fn camera(&self) -> Vector2D<i32> {
        let size = self.grid.cell_size().pixels();
        self.grid.wrap_pixel(self.position() - vec2(WIDTH - size, HEIGHT - size) / 2)
    }
}
