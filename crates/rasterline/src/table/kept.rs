//! Constant tables, whose cells need no second copying.
//!
//! The handler and DMA0 cannot read the cartridge, so a constant's values go into the table like any
//! others. They are still there when the table is next filled. If the claim then gets the same cells
//! for the same values, the copy is skipped.

use super::LineTable;
use crate::Register;

/// A table's stamps, in the order of its constants. Any further constants are copied every time.
pub(super) type Stamps = [Stamp; 4];
pub(super) const NO_STAMPS: Stamps = [Stamp::NONE; _];

/// Says which values were copied to which cells. All zeros says that none were.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// The addresses of both. The values are `'static`, so theirs is never reused.
    values: usize,
    cells: usize,
    register: Register,
    /// Whatever else decides the cells' bits, such as how many they are.
    form: u32,
}

impl Stamp {
    pub(crate) const NONE: Self =
        Self { values: 0, cells: 0, register: Register::DISPCNT, form: 0 };

    #[inline]
    pub(crate) fn new<V, C>(
        values: &'static [V],
        cells: &[C],
        register: Register,
        form: u32,
    ) -> Self {
        Self { values: values.as_ptr().addr(), cells: cells.as_ptr().addr(), register, form }
    }
}

impl LineTable {
    /// The stamp of the constant that had the next one's turn when the table was last filled.
    #[inline]
    pub(crate) fn last_stamp(&self) -> Stamp {
        let stamps = &self.stamps[..self.constants_before.into()];
        stamps.get(usize::from(self.totals.constants)).copied().unwrap_or(Stamp::NONE)
    }

    /// Notes that the frame's next constant is in the cells of its `stamp`.
    #[inline]
    pub(crate) fn keep(&mut self, stamp: Stamp) {
        if let Some(kept) = self.stamps.get_mut(usize::from(self.totals.constants)) {
            *kept = stamp;
            self.totals.constants += 1;
        }
    }

    /// For when a claim may change the cells of the earlier ones on its `register`.
    #[inline]
    pub(super) fn forget_constant_on(&mut self, register: Register) {
        for stamp in self.stamps.iter_mut().take(self.totals.constants.into()) {
            if stamp.register == register {
                *stamp = Stamp::NONE;
            }
        }
    }
}
