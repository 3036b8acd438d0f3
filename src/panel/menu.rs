//! The panel's box, and the rows that show in it.

use alloc::string::ToString;
use core::iter::repeat_n;

use super::FRAME_TILES;
use crate::overlay::Ink::{Azure, Cream, Cyan, Navy, Silver, White};
use crate::overlay::text::{Face, Figures, Strip, Style};
use crate::overlay::{Cell, Overlay};
use crate::tuner::{Row, Tuner, Value};

/// The inside of the box, in tiles.
pub const WIDTH: usize = 14;
const SHOWN: usize = 5;
/// The map's row for the meter. The box's top edge is above it, and the menu below.
pub const HEADER: usize = 1;
const FIRST_TILE: usize = FRAME_TILES.end - FRAME_TILES.start;
pub const END_TILE: usize = FIRST_TILE + SHOWN * WIDTH;

const CORNER: Cell = Cell::tile(0);
const TOP: Cell = Cell::tile(1);
const SIDE: Cell = Cell::tile(2);
const CURSOR: Cell = Cell::tile(3);
const HEADER_SIDE: Cell = Cell::tile(4);
/// The top edge with an arrow, for rows that are out of sight.
const MORE: Cell = Cell::tile(6);

/// For a label and for its value; then the same under the cursor.
const STYLES: [[Style; 2]; 2] = [
    [Style::new(Navy, White, Silver), Style::new(Navy, Cyan, Cyan)],
    [Style::new(Azure, White, White), Style::new(Azure, Cream, Cream)],
];

pub struct Menu {
    /// The first row in sight, and how many there are in all.
    top: usize,
    count: usize,
    cursor: usize,
    /// The rows in sight, unless they may have changed.
    rows: Option<[Option<Row>; SHOWN]>,
    /// What each run of tiles shows, and whether under the cursor. Row n has run n mod `SHOWN`, so
    /// scrolling paints only one.
    painted: [Option<(Row, bool)>; SHOWN],
    is_settled: bool,
    /// The `top`, cursor and height that the map has.
    laid: (usize, usize, usize),
}

impl Menu {
    /// A box with only the meter's row.
    pub fn new(overlay: &mut Overlay) -> Self {
        lay_edge(overlay, HEADER - 1, false, |cell| cell);
        lay_sides(overlay, HEADER, HEADER_SIDE);
        lay_edge(overlay, HEADER + 1, false, Cell::upturned);
        let (painted, laid) = ([None; SHOWN], (0, 0, 0));
        Self { top: 0, count: 0, cursor: 0, rows: None, painted, is_settled: false, laid }
    }

    /// Has the rows read again.
    pub fn doubt(&mut self) {
        self.rows = None;
    }

    /// Reads the rows, or paints one, so the box unrolls as it opens. Returns whether there was work.
    pub fn draw(
        &mut self,
        overlay: &mut Overlay,
        cursor: usize,
        list: impl FnOnce(&mut Tuner),
    ) -> bool {
        if self.is_settled && self.rows.is_some() && cursor == self.cursor {
            return false;
        }
        let top = self.top.clamp(cursor.saturating_sub(SHOWN - 1), cursor);
        if top != self.top {
            self.doubt();
        }
        (self.top, self.cursor) = (top, cursor);
        let Some(rows) = &self.rows else {
            let mut tuner = Tuner::reading(top, self.rows.insert([None; SHOWN]));
            list(&mut tuner);
            (self.count, self.is_settled) = (tuner.rows(), false);
            return true;
        };

        let mut stale = [cursor].into_iter().chain(top..top + SHOWN).filter_map(|index| {
            let wanted = (rows[index - top]?, index == cursor);
            (self.painted[index % SHOWN] != Some(wanted)).then_some((index % SHOWN, wanted))
        });
        let Some((run, wanted)) = stale.next() else {
            self.is_settled = true;
            return true;
        };
        self.is_settled = false;
        paint(overlay, run, wanted);
        self.painted[run] = Some(wanted);
        self.lay_out(overlay);
        true
    }

    fn lay_out(&mut self, overlay: &mut Overlay) {
        let rows = self.top..self.top + SHOWN;
        let height = rows.take_while(|index| self.painted[index % SHOWN].is_some()).count();
        let (top, cursor, laid_height) =
            core::mem::replace(&mut self.laid, (self.top, self.cursor, height));
        for (index, row) in (self.top..self.top + height).zip(HEADER + 1..) {
            if top != self.top || index >= top + laid_height {
                let first = FIRST_TILE + index % SHOWN * WIDTH;
                overlay.lay(row, 1, (first..first + WIDTH).map(Cell::tile));
            } else if index != cursor && index != self.cursor {
                continue;
            }
            lay_sides(overlay, row, if index == self.cursor { CURSOR } else { SIDE });
        }
        if (top, laid_height) != (self.top, height) {
            lay_edge(overlay, HEADER - 1, self.top > 0, |cell| cell);
            lay_edge(overlay, HEADER + 1 + height, self.top + SHOWN < self.count, Cell::upturned);
        }
    }
}

fn lay_sides(overlay: &mut Overlay, row: usize, left: Cell) {
    overlay.lay(row, 0, [left]);
    overlay.lay(row, 1 + WIDTH, [left.mirrored()]);
}

fn lay_edge(overlay: &mut Overlay, row: usize, more: bool, turn: impl Fn(Cell) -> Cell) {
    lay_sides(overlay, row, turn(CORNER));
    overlay.lay(row, 1, repeat_n(turn(TOP), WIDTH));
    if more {
        overlay.lay(row, WIDTH / 2, [turn(MORE), turn(MORE).mirrored()]);
    }
}

fn paint(overlay: &mut Overlay, run: usize, (Row { label, value }, chosen): (Row, bool)) {
    let mut strip = Strip::new();
    let label_end = strip.write(Face::Text, 1, label).div_ceil(8);
    let right = 8 * WIDTH;
    match value {
        Value::Word(word) => strip.write_before(right, [word].into_iter()),
        Value::Number { raw, fraction_bits, unit } => {
            let gap =
                if unit.starts_with(|first: char| first.is_ascii_alphabetic()) { " " } else { "" };
            strip.write_before(
                right,
                [Figures::fixed(raw, fraction_bits).as_str(), gap, unit].into_iter(),
            )
        }
        Value::Register(register) => {
            let name = register.to_string();
            strip.write_before(right, [name.trim_start_matches("background ")].into_iter())
        }
    };
    let (first, styles) = (FIRST_TILE + run * WIDTH, &STYLES[usize::from(chosen)]);
    for (column, tile) in overlay.tiles_mut(first..first + WIDTH).iter_mut().enumerate() {
        styles[usize::from(column >= label_end)].paint(strip.0[column], tile);
    }
}
