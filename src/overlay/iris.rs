//! The transition: an iris, which is itself a raster effect.
//!
//! Below the screen, the overlay's map holds a black wedge whose gap widens by 2 px each way on
//! every line. Scrolling each line of the screen to the right line of the wedge draws a circle.

use core::iter::repeat_n;

use rasterline::{HEIGHT, Layer, agb::Frame};

use super::{COLUMNS, Cell, Overlay, ROWS};

/// How far the iris is open when it has left the screen. At 0 it is shut.
pub const OPEN: u32 = 7;

/// The tiles of `frame.png` that the iris and the title card use.
pub const FRAME_TILES: usize = 4;
const BLACK: Cell = Cell::tile(0);
const INNER_EDGE: Cell = Cell::tile(1);
const OUTER_EDGE: Cell = Cell::tile(2);

const WEDGE_ROWS: usize = 8;
/// The radius in px at each step before [`OPEN`].
const RADII: [i32; OPEN as usize] = [0, 14, 32, 54, 78, 102, 124];

/// Each line's vertical scroll, at each step. The map is 256 lines high.
static SCROLLS: [[u8; 160]; OPEN as usize] = {
    let mut scrolls = [[0; 160]; OPEN as usize];
    let mut index = 0;
    while index < RADII.len() * 160 {
        let (step, line) = (index / 160, index % 160);
        // In half pixels, since the centre lies between two lines.
        let (radius, down) = (2 * RADII[step], 2 * line as i32 - 159);
        let across = if down.abs() < radius { (radius * radius - down * down).isqrt() } else { 0 };
        scrolls[step][line] = (ROWS as i32 * 8 + (across + 2) / 4 - line as i32) as u8;
        index += 1;
    }
    scrolls
};

/// Clears the overlay but for the wedge.
pub fn prepare(overlay: &mut Overlay) {
    overlay.load_frame(0..FRAME_TILES);
    overlay.raise(0);
    overlay.erase(0..ROWS + WEDGE_ROWS);
    for row in 0..WEDGE_ROWS {
        let mut half = [INNER_EDGE, OUTER_EDGE].into_iter().chain(repeat_n(BLACK, COLUMNS / 2));
        for (outward, cell) in (2 * row..COLUMNS / 2).zip(&mut half) {
            overlay.lay(ROWS + row, COLUMNS / 2 - 1 - outward, [cell]);
            overlay.lay(ROWS + row, COLUMNS / 2 + outward, [cell.mirrored()]);
        }
    }
}

/// Takes the wedge away, so that the overlay can scroll.
pub fn put_away(overlay: &mut Overlay) {
    overlay.erase(ROWS..ROWS + WEDGE_ROWS);
}

/// Draws the iris at a `step` below [`OPEN`], on the lines from `first_line` down.
pub fn show(frame: &mut Frame, overlay: Layer, step: u32, first_line: usize) {
    let scrolls = &SCROLLS[step as usize];
    overlay
        .scroll_y()
        .drive(frame, first_line as i32..HEIGHT, |line| scrolls[line as usize].into());
}
