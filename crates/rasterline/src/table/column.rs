//! Reading a table back, whatever its targets' types.

use super::{Claim, LineTable, RESTING_ROW};
use crate::{Affine, Colour, Register, value::sealed::Halfword};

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
/// assert_eq!((column.level(39), column.level(40)), (Some(-3), None));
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

    /// One number that stands for the value on a line, or `None` where the register is the game's:
    /// a scroll's offset, an affine line's `|PA| + |PC|` in 256ths, the sum of a colour's
    /// channels, and otherwise the claimed bits.
    pub fn level(&self, line: i32) -> Option<i32> {
        let (register, store) = (self.register(), &self.table.store);
        let line = usize::try_from(line).ok()?;
        let shape = self.table.claim_at(register, line)?.shape;
        if register.is_affine() {
            let matrix = Affine::from_row(store.affine_rows(self.first.place)[line]).matrix;
            return Some(i32::from(matrix.a.to_raw()).abs() + i32::from(matrix.c.to_raw()).abs());
        }
        let cells = store.halfwords(self.first.place);
        Some(if let Some(mask) = shape.part().field_mask() {
            (cells[shape.lines().start] & mask).into()
        } else if register.is_set_by_runtime() {
            i32::decode(cells[line], cells[RESTING_ROW])
        } else if register >= Register::PALETTE {
            Colour(cells[line]).channels().iter().sum()
        } else {
            cells[line].into()
        })
    }
}
