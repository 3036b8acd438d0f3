//! Chooses what DMA0 carries: one run of adjacent registers, on every line.

use core::ops::Range;

use super::rows::{Columns, Set};
use crate::{
    LineTable, Register,
    hw::loops::spread,
    table::{Claim, Place, RESTING_ROW, ROWS, VISIBLE},
};

/// The registers that DMA0 writes in each HBlank, and the rows that it reads.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) first: Register,
    /// Several columns are interleaved into spare room in each frame; one is read in place.
    columns: u8,
    pub(crate) place: Place,
}

impl Burst {
    /// The most gaps that a readable register may have, since each is filled in an interrupt.
    const MAX_SPREADS: usize = 3;

    /// The run that spares the handler most writes.
    pub(super) fn choose(columns: &Columns) -> Option<Self> {
        let table = columns.table;
        let (spare_place, spare_columns) = table.spare_room();
        let mut best = (0, None);
        for claim in columns.each(Set::MAX) {
            let first = claim.shape.register();
            let Some(mut saved) = lines_saved(table, first, Self::MAX_SPREADS) else { continue };
            if saved > best.0 {
                best = (saved, Some(Self { first, columns: 1, place: claim.place }));
            }
            if first.is_affine() || columns.count() == 1 || lines_saved(table, first, 0).is_none() {
                continue;
            }
            for count in 2..=spare_columns as u8 {
                let next = first.plus(u16::from(count) - 1);
                let Some(more) = lines_saved(table, next, 0).filter(|_| !next.is_affine()) else {
                    break;
                };
                saved += more;
                if saved > best.0 {
                    best = (saved, Some(Self { first, columns: count, place: spare_place }));
                }
            }
        }
        best.1
    }

    pub(crate) fn halfwords(&self) -> usize {
        usize::from(self.columns) * self.first.width()
    }

    pub(super) fn reads_in_place(&self) -> bool {
        self.columns == 1
    }

    fn registers(&self) -> impl Iterator<Item = Register> + use<> {
        let first = self.first;
        (0..self.columns).map(move |column| first.plus(column.into()))
    }

    pub(super) fn carries(&self, register: Register) -> bool {
        (self.first..self.first.plus(self.columns.into())).contains(&register)
    }

    pub(super) fn set(&self, columns: &Columns) -> Set {
        let carried = columns.each(Set::MAX).filter(|claim| self.carries(claim.shape.register()));
        carried.fold(0, |set, claim| set | 1 << claim.column)
    }

    /// How long it stops the CPU on each line. An affine row goes by words, the rest by halfwords.
    pub(super) fn cycles(&self) -> u32 {
        2 + match (self.first.is_affine(), self.place.is_fast()) {
            (true, true) => 4 * 2,
            (true, false) => 4 * 7,
            (false, true) => 2,
            (false, false) => 4 * u32::from(self.columns),
        }
    }

    pub(super) fn has_chores(&self, table: &LineTable) -> bool {
        !self.reads_in_place()
            || !self.first.is_readable() && table.gaps(self.first).next().is_some()
    }

    /// Gives every halfword that the burst reads a value.
    pub(super) fn complete(&self, table: &mut LineTable) {
        if self.first.is_affine() {
            return;
        }
        for (lane, register) in self.registers().enumerate() {
            let Some(&Claim { place, .. }) = table.claims_on(register).next() else { continue };
            if !register.is_readable() {
                table.for_each_gap(register, |store, gap| {
                    let cells = store.halfwords_mut(place);
                    let resting = cells[RESTING_ROW];
                    spread(&mut cells[gap], resting);
                });
            }
            if !self.reads_in_place() {
                let (column, rows) = table.store.copy_pair(place, self.place);
                let stride = usize::from(self.columns);
                let mut at = lane;
                for &value in &column[..VISIBLE] {
                    rows[at] = value;
                    at += stride;
                }
                // The burst after the last line shows nowhere; VBlank then restores the register.
                rows[at] = column[ROWS - 2];
            }
        }
    }
}

/// The writes that DMA would take over from the handler, or `None` if it cannot carry `register`.
fn lines_saved(table: &LineTable, register: Register, max_spreads: usize) -> Option<usize> {
    let mut saved = None;
    for Claim { shape, .. } in table.claims_on(register) {
        if shape.part().field_mask().is_some() {
            return None;
        }
        let Range { start, end } = shape.lines();
        *saved.get_or_insert(0) += if shape.is_steady() { 0 } else { end - start };
    }
    let too_many_gaps =
        || register.is_readable() && table.gaps(register).nth(max_spreads).is_some();
    saved.filter(|_| !too_many_gaps()).map(|lines| lines * if register.is_affine() { 3 } else { 1 })
}
