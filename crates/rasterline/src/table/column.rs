//! Reading a table back, whatever its targets' types.

use super::{LineTable, RESTING_ROW, VISIBLE};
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
    register: Register,
}

impl<'a> Column<'a> {
    pub(super) fn new(table: &'a LineTable, register: Register) -> Self {
        Self { table, register }
    }

    /// The register that the column drives.
    pub fn register(&self) -> Register {
        self.register
    }

    /// Gives each claimed line one number that stands for its value: a scroll's offset, an affine
    /// line's `|PA| + |PC|` in 256ths, the sum of a colour's channels, and otherwise the claimed
    /// bits. The lines on which the register is the game's are left as they are.
    pub fn read_levels(&self, levels: &mut [i32; VISIBLE]) {
        let (register, store) = (self.register(), &self.table.store);
        for claim in self.table.claims_on(register) {
            let (all, cells) = (claim.lines.all(), || store.halfwords(claim.place));
            let lines = claim.lines.varying();
            let own = &mut levels[lines.clone()];
            if register.is_affine() {
                convert(own, &store.affine_rows(claim.place)[lines.clone()], |row| {
                    i32::from(row[0] as i16).abs() + i32::from(row[1] as i16).abs()
                });
            } else if register.is_scroll() {
                let resting = cells()[RESTING_ROW];
                convert(own, &cells()[lines.clone()], |&cell| i32::decode(cell, resting));
            } else if register.is_colour() {
                convert(own, &cells()[lines.clone()], |&cell| Colour(cell).channels().iter().sum());
            } else {
                convert(own, &cells()[lines.clone()], |&cell| cell.into());
            }
            let (first, last) = (levels[lines.start], levels[lines.end - 1]);
            levels[all.start..lines.start].fill(first);
            levels[lines.end..all.end].fill(last);
        }
    }
}

#[inline(never)] // Alone, each loop keeps its variables in Thumb's few registers.
fn convert<T>(levels: &mut [i32], cells: &[T], level_of: impl Fn(&T) -> i32) {
    for (level, cell) in levels.iter_mut().zip(cells) {
        *level = level_of(cell);
    }
}
