//! Scrolling a world that is larger than a hardware map.

use core::ops::Range;

use super::Grid;
use crate::fixnum::{Vector2D, vec2};
use crate::{HEIGHT, WIDTH};

/// The scroll registers wrap at 512, which is a multiple of every plain map's width and height.
const SCROLL_PERIOD: i32 = 512;

/// Scrolls over a world of any size through a small hardware map. The hardware map wraps, so cells
/// that come into view can overwrite those that have left it. The streamer says which cells to
/// write, and where.
///
/// It keeps a window of cells written: the screen, its [margin](Self::with_margin), and one cell
/// more on each axis. Each time the view crosses a cell's edge, one row or column is written.
///
/// A move calls `write(cell, place)` for each such cell. `cell` is its column and row in the
/// world, always within the [`Grid`]. `place` is its column and row on the map, in cells; take it
/// modulo the map's size, as agb's `set_tile` does. Then scroll the map to
/// [`scroll`](Self::scroll). One streamer serves all the layers that move together.
///
/// ```
/// use rasterline::map::{CellSize, Grid, Streamer};
/// use rasterline::fixnum::vec2;
///
/// let mut view = Streamer::new(Grid::new(CellSize::Px16, 100, 100), vec2(0, 0));
/// let mut map = [[vec2(0, 0); 16]; 16]; // 32×32 tiles.
/// let mut written = 0;
/// for _ in 0..17 {
///     view.scroll_by(vec2(0, -1), |cell, place| {
///         map[place.y as usize % 16][place.x as usize % 16] = cell;
///         written += 1;
///     });
/// }
/// // The whole window at the first move, and one row after it.
/// assert_eq!(written, 16 * 11 + 16);
/// assert_eq!(map[14][3], vec2(3, 98));
/// assert_eq!(view.scroll(), vec2(0, 512 - 17));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Streamer {
    grid: Grid,
    margin: Vector2D<i32>,
    position: Vector2D<i32>,
    /// This is kept separately from `position`, since the world's size need not be a multiple of
    /// the map's.
    scroll: Vector2D<i32>,
    filled: bool,
}

impl Streamer {
    /// A view whose top left corner is at the pixel `position`. Its first move, even of nothing,
    /// writes the whole window.
    pub fn new(grid: Grid, position: Vector2D<i32>) -> Self {
        let position = grid.wrap_pixel(position);
        Self { grid, margin: vec2(0, 0), position, scroll: wrap_scroll(position), filled: false }
    }

    /// The same, keeping `x` more pixels written to each side and `y` above and below, for a wave
    /// or a shake that shows what lies beyond the screen. Each is clamped to 0..=128.
    #[must_use]
    pub fn with_margin(self, x: i32, y: i32) -> Self {
        Self { margin: vec2(x.clamp(0, 128), y.clamp(0, 128)), filled: false, ..self }
    }

    /// The columns and rows of cells that it keeps written, which is the smallest map that it can
    /// use. With no margin, a map of 32×32 tiles does for cells of 8 and 16 px, and one of 64×32
    /// for cells of 32 px.
    #[inline]
    pub fn window(&self) -> Vector2D<i32> {
        let size = self.grid.cell_size();
        // At worst the first cell shows one pixel, and the rest are rounded up to whole cells.
        let slack = 2 * (size.pixels() - 1);
        size.cell_at(vec2(WIDTH + slack, HEIGHT + slack) + self.margin * 2)
    }

    /// The world's pixel at the screen's top left corner, within the [`Grid`].
    pub fn position(&self) -> Vector2D<i32> {
        self.position
    }

    /// What to scroll the map to, from 0 to 511 on each axis.
    pub fn scroll(&self) -> Vector2D<i32> {
        self.scroll
    }

    /// Where a pixel of the world is on the screen, for placing sprites. As the world repeats,
    /// this is its place nearest the middle of the screen.
    pub fn to_screen(&self, pixel: Vector2D<i32>) -> Vector2D<i32> {
        let middle = vec2(WIDTH / 2, HEIGHT / 2);
        middle + self.grid.shortest_way(self.position + middle, pixel)
    }

    /// Moves the screen's top left corner to a pixel of the world, by the shortest way.
    #[inline]
    pub fn scroll_to(
        &mut self,
        position: Vector2D<i32>,
        write: impl FnMut(Vector2D<i32>, Vector2D<i32>),
    ) {
        self.scroll_by(self.grid.shortest_way(self.position, position), write);
    }

    /// Moves the view by any number of pixels. No cell is written twice, and a jump writes no more
    /// than the window.
    pub fn scroll_by(
        &mut self,
        pixels: Vector2D<i32>,
        mut write: impl FnMut(Vector2D<i32>, Vector2D<i32>),
    ) {
        let strips = self.move_window(pixels);
        if strips.iter().all(|(columns, rows)| columns.is_empty() || rows.is_empty()) {
            return;
        }
        let size = self.grid.cell_size();
        let first_cell = size.cell_at(self.position - self.margin);
        let first_place = size.cell_at(wrap_scroll(self.scroll - self.margin));
        let last = self.grid.cells() - vec2(1, 1);
        for (columns, rows) in strips {
            let corner = self.grid.wrap_cell(first_cell + vec2(columns.start, rows.start));
            let mut y = corner.y;
            for row in rows {
                let mut x = corner.x;
                for column in columns.clone() {
                    write(vec2(x, y), first_place + vec2(column, row));
                    x = if x == last.x { 0 } else { x + 1 };
                }
                y = if y == last.y { 0 } else { y + 1 };
            }
        }
    }

    /// Moves, and returns the parts of the window that are new, each as columns and rows: whole
    /// rows, and then columns without those rows.
    fn move_window(&mut self, pixels: Vector2D<i32>) -> [(Range<i32>, Range<i32>); 2] {
        // No window is as wide as this, so a longer move differs only in where it ends.
        const FAR: i32 = 2 * SCROLL_PERIOD;
        let (size, window) = (self.grid.cell_size(), self.window());
        let corner = self.position - self.margin;
        let near = vec2(pixels.x.clamp(-FAR, FAR), pixels.y.clamp(-FAR, FAR));
        let crossed = size.cell_at(corner + near) - size.cell_at(corner);
        let crossed = if self.filled { crossed } else { window };

        self.position = self.grid.wrap_pixel(self.position + self.grid.wrap_pixel(pixels));
        self.scroll = wrap_scroll(self.scroll + wrap_scroll(pixels));
        self.filled = true;

        let (new_columns, _) = new_and_kept(crossed.x, window.x);
        let (new_rows, kept_rows) = new_and_kept(crossed.y, window.y);
        [(0..window.x, new_rows), (new_columns, kept_rows)]
    }
}

/// After the window has moved by `crossed` rows or columns, says which of its `count` are new, and
/// which were there before.
#[inline]
fn new_and_kept(crossed: i32, count: i32) -> (Range<i32>, Range<i32>) {
    let new = crossed.abs().min(count);
    if crossed < 0 { (0..new, new..count) } else { (count - new..count, 0..count - new) }
}

#[inline]
fn wrap_scroll(pixels: Vector2D<i32>) -> Vector2D<i32> {
    vec2(pixels.x & (SCROLL_PERIOD - 1), pixels.y & (SCROLL_PERIOD - 1))
}
