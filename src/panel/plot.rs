//! One column of the line table, drawn down the screen's right edge: a bar beside each line.

use alloc::boxed::Box;

use rasterline::{Column, HEIGHT, Register, lines::in_iwram};

use super::meter;
use crate::console::{TILES, Tile};
use crate::overlay::Ink::{Cyan, Night, Teal};
use crate::overlay::{COLUMNS, Cell, Overlay, ROWS};

const LINES: usize = HEIGHT as usize;
/// In px: two tiles.
const WIDTH: usize = 16;
const FIRST_TILE: usize = meter::END_TILE;
const _: () = assert!(FIRST_TILE + 2 * ROWS <= TILES);
const BORDER: Cell = Cell::tile(5);
/// The level of a line on which the register is the game's.
const UNCLAIMED: i32 = i32::MIN;

/// A line's two tile rows, for each place of the bar's bright tip.
static BARS: [[u32; 2]; WIDTH] = {
    let mut bars = [[0; 2]; WIDTH];
    let mut index = 0;
    while index < WIDTH * WIDTH {
        let (tip, x) = (index / WIDTH, index % WIDTH);
        let ink = if x < tip {
            Teal
        } else if x == tip {
            Cyan
        } else {
            Night
        };
        bars[tip][x / 8] |= (ink as u32) << (x % 8 * 4);
        index += 1;
    }
    bars
};

pub struct Plot {
    levels: Box<[i32; LINES]>,
    /// The register plotted, and the levels at the plot's left and right edges.
    range: Option<(Register, i32, i32)>,
    /// A refresh reads on one frame, and paints on the next.
    has_read: bool,
    is_laid: bool,
}

impl Plot {
    pub fn new() -> Self {
        Self { levels: Box::new([UNCLAIMED; LINES]), range: None, has_read: false, is_laid: false }
    }

    /// Does half of a refresh.
    pub fn draw(&mut self, overlay: &mut Overlay, column: Option<Column>) {
        self.has_read = !self.has_read;
        if self.has_read {
            self.read(column);
            if !self.is_laid {
                self.lay_out(overlay);
            }
        } else {
            self.paint(overlay);
        }
    }

    fn read(&mut self, column: Option<Column>) {
        let Some(column) = column else { return };
        column.read_levels(&mut self.levels);
        // Every fourth line is enough to set the scale by.
        let claimed = self.levels.iter().step_by(4).filter(|&&level| level != UNCLAIMED);
        let (low, high) = claimed
            .fold((i32::MAX, i32::MIN), |(low, high), &level| (low.min(level), high.max(level)));
        let register = column.register();
        self.range = (low <= high).then(|| match self.range {
            // The scale widens at once but narrows slowly, so that a swaying effect is seen to sway.
            Some((same, left, right)) if same == register => {
                (register, low.min(left + (low - left) / 32), high.max(right - (right - high) / 32))
            }
            _ => (register, low, high),
        });
    }

    fn paint(&mut self, overlay: &mut Overlay) {
        let (low, high) = self.range.map_or((0, 0), |(_, low, high)| (low, high));
        // A steady value goes in the middle.
        let (low, span) = if low == high { (low - 1, 2) } else { (low, high - low) };
        let scale = ((WIDTH as i32 - 1) << 12) / span;
        let tiles = overlay.tiles_mut(FIRST_TILE..FIRST_TILE + 2 * ROWS).as_chunks_mut().0;
        let (tiles, levels): (&mut [[Tile; 2]; ROWS], _) =
            (tiles.try_into().expect("two tiles a row"), &mut *self.levels);
        in_iwram(move || {
            for (line, level) in levels.iter_mut().enumerate() {
                let [left, right] = &mut tiles[line / 8];
                [left[line % 8], right[line % 8]] = match core::mem::replace(level, UNCLAIMED) {
                    UNCLAIMED => [Night.row(); 2],
                    level => {
                        BARS[((level - low).max(0).min(span) * scale + 0x800) as usize >> 12 & 15]
                    }
                };
            }
        });
    }

    fn lay_out(&mut self, overlay: &mut Overlay) {
        self.is_laid = true;
        overlay.tiles_mut(FIRST_TILE..FIRST_TILE + 2 * ROWS).fill([Night.row(); 8]);
        for row in 0..ROWS {
            let left = FIRST_TILE + 2 * row;
            overlay.lay(row, COLUMNS - 3, [BORDER, Cell::tile(left), Cell::tile(left + 1)]);
        }
    }
}
