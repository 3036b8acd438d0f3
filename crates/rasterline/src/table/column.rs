//! Reading a table back, whatever its targets' types.

use super::{Claim, LineTable, RESTING_ROW, VISIBLE};
use crate::{Colour, Register, value::sealed::Halfword};

/// One register's values down the screen, for plots and debugging. To read a value with its type,
/// use [`Target::value`](crate::Target::value).
///
/// ```
/// use rasterline::{Layer, LineTable};
///
/// let mut table = LineTable::new();
/// Layer::new(2, (500, 0)).scroll_x().hold(&mut table, 0..40, -3);
///
/// let column = table.columns().next().unwrap();
/// assert_eq!(column.register().to_string(), "BG2HOFS");
/// let mut levels = [99; 160];
/// column.read_levels(&mut levels);
/// assert_eq!(levels[39..41], [-3, 99]);
/// ```
#[derive(Clone, Copy)]
pub struct Column<'a> {
    table: &'a LineTable,
    first: &'a Claim,
}

impl<'a> Column<'a> {
    pub(super) fn new(table: &'a LineTable, first: &'a Claim) -> Self {
        Self { table, first }
    }

    /// The register that the column drives.
    pub fn register(&self) -> Register {
        self.first.shape.register()
    }

    /// Gives each claimed line one number that stands for its value: a scroll's offset, an affine
    /// line's `|PA| + |PC|` in 256ths, the sum of a colour's channels, and otherwise the claimed
    /// bits. The lines on which the register is the game's are left as they are.
    pub fn read_levels(&self, levels: &mut [i32; VISIBLE]) {
        let (register, store) = (self.register(), &self.table.store);
        for Claim { shape, place, .. } in self.table.claims_on(register) {
            let (lines, cells) = (shape.lines(), store.halfwords(*place));
            let levels = &mut levels[lines.clone()];
            if register.is_affine() {
                convert(levels, &store.affine_rows(*place)[lines], |row| {
                    i32::from(row[0] as i16).abs() + i32::from(row[1] as i16).abs()
                });
            } else if let Some(mask) = shape.part().field_mask() {
                levels.fill((cells[lines.start] & mask).into());
            } else if register.is_set_by_runtime() {
                let resting = cells[RESTING_ROW];
                convert(levels, &cells[lines], |&cell| i32::decode(cell, resting));
            } else if register >= Register::PALETTE {
                convert(levels, &cells[lines], |&cell| Colour(cell).channels().iter().sum());
            } else {
                convert(levels, &cells[lines], |&cell| cell.into());
            }
        }
    }
}

#[inline(never)] // Alone, each loop keeps its variables in Thumb's few registers.
fn convert<T>(levels: &mut [i32], cells: &[T], level_of: impl Fn(&T) -> i32) {
    for (level, cell) in levels.iter_mut().zip(cells) {
        *level = level_of(cell);
    }
}
