//! A world of square cells that wraps on both axes.

use crate::fixnum::{Vector2D, vec2};

/// The side of a map's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellSize {
    /// One tile.
    Px8 = 8,
    /// Two tiles by two.
    Px16 = 16,
    /// Four tiles by four.
    Px32 = 32,
}

impl CellSize {
    /// The side in pixels.
    pub const fn pixels(self) -> i32 {
        self as i32
    }

    /// The cell that a pixel lies in, by a shift: the CPU has no divide instruction.
    #[inline]
    pub(super) const fn cell_at(self, pixel: Vector2D<i32>) -> Vector2D<i32> {
        let shift = 3 + self as u32 / 16;
        vec2(pixel.x >> shift, pixel.y >> shift)
    }
}

/// The shape of a world that wraps on both axes, for a [`Streamer`](super::Streamer) or a
/// [`Walker`](super::Walker). Its sides need not be powers of two.
///
/// ```
/// use rasterline::map::{CellSize, Grid};
/// use rasterline::fixnum::vec2;
///
/// let grid = Grid::new(CellSize::Px16, 40, 30);
/// // From the last column, the first lies just to the right.
/// assert_eq!(grid.shortest_way(vec2(624, 0), vec2(0, 0)), vec2(16, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    cell_size: CellSize,
    cells: Vector2D<i32>,
}

impl Grid {
    /// The most cells on a side. Use it for a world that is made by rule and has no size.
    pub const MAX_CELLS: i32 = 1 << 24;

    /// A world of `columns` by `rows` cells.
    ///
    /// # Panics
    /// Unless each is from 1 to [`MAX_CELLS`](Self::MAX_CELLS).
    #[track_caller]
    pub const fn new(cell_size: CellSize, columns: i32, rows: i32) -> Self {
        assert!(
            matches!((columns, rows), (1..=Self::MAX_CELLS, 1..=Self::MAX_CELLS)),
            "a grid has from 1 to 16,777,216 cells on a side"
        );
        Self { cell_size, cells: vec2(columns, rows) }
    }

    /// The shape of a layer converted from a Tiled map.
    pub const fn of(layer: &crate::art::MapLayer) -> Self {
        let cell_size = match layer.cell_size() {
            8 => CellSize::Px8,
            16 => CellSize::Px16,
            _ => CellSize::Px32,
        };
        Self::new(cell_size, layer.width() as i32, layer.height() as i32)
    }

    /// The side of a cell.
    pub const fn cell_size(&self) -> CellSize {
        self.cell_size
    }

    /// The columns and the rows.
    pub const fn cells(&self) -> Vector2D<i32> {
        self.cells
    }

    /// The width and the height in pixels.
    #[inline]
    pub fn pixels(&self) -> Vector2D<i32> {
        self.cells * self.cell_size.pixels()
    }

    /// Wraps a cell's column and row into the world.
    #[inline]
    pub(super) fn wrap_cell(&self, cell: Vector2D<i32>) -> Vector2D<i32> {
        vec2(wrap(cell.x, self.cells.x), wrap(cell.y, self.cells.y))
    }

    /// Wraps a pixel's position into the world.
    #[inline]
    pub(super) fn wrap_pixel(&self, pixel: Vector2D<i32>) -> Vector2D<i32> {
        let size = self.pixels();
        vec2(wrap(pixel.x, size.x), wrap(pixel.y, size.y))
    }

    /// The shortest move from one pixel to another, which may cross the world's edges.
    pub fn shortest_way(&self, from: Vector2D<i32>, to: Vector2D<i32>) -> Vector2D<i32> {
        let half = self.pixels() / 2;
        self.wrap_pixel(self.wrap_pixel(to) - self.wrap_pixel(from) + half) - half
    }
}

/// `value` modulo `size`. Division is slow, so it divides only when `value` is more than `size` out
/// of range, as after a jump.
#[inline]
const fn wrap(value: i32, size: i32) -> i32 {
    let nearer = match value {
        ..0 => value + size,
        _ if value < size => return value,
        _ => value - size,
    };
    if (nearer as u32) < size as u32 { nearer } else { value.rem_euclid(size) }
}
