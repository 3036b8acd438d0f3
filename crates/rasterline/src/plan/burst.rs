//! Chooses what DMA0 carries: one run of adjacent registers, on every line.

use super::rows::{Columns, Set, members};
use crate::{
    LineTable, Register,
    lines::{interleave, spread},
    table::{MAX_CLAIMS, Place, RESTING_ROW, VISIBLE},
};

/// About what the handler takes for a halfword, and for a line that has any.
const WRITE_CYCLES: i32 = 15;
const LINE_CYCLES: i32 = 55;
/// About what it takes to interleave one more column, and for DMA to carry it.
const COLUMN_CYCLES: i32 = 2200;

/// The registers that DMA0 writes in each HBlank, and the rows that it reads.
#[derive(Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) first: Register,
    /// Several columns are interleaved into spare room in each frame; one is read in place.
    columns: u8,
    pub(crate) place: Place,
    pub(super) set: Set,
}

/// What the claims on a column come to.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// Its lines that change, and all its lines. Summed claims count twice.
    changing: u16,
    claimed: u16,
    claims: u8,
    has_field: bool,
    /// The column of the register after its own.
    next: Option<u8>,
}

impl Burst {
    /// A readable register's gaps are each filled in an interrupt, so it may have only so many
    /// claims to leave them.
    const MAX_READABLE_CLAIMS: u8 = 2;

    /// The run that saves most cycles.
    pub(super) fn choose(columns: &Columns) -> Option<Self> {
        let (mut usage, mut changing) = ([Usage::default(); MAX_CLAIMS], 0);
        for claim in columns.table.claims() {
            let (usage, shape) = (&mut usage[usize::from(claim.column) % MAX_CLAIMS], claim.shape);
            let lines = shape.lines().len() as u16;
            usage.claimed += lines;
            usage.claims += 1;
            usage.has_field |= shape.part().field_mask().is_some();
            if !shape.is_steady() {
                usage.changing += lines;
                changing |= 1 << claim.column;
            }
        }
        let register = |column| columns.first(column).shape.register();
        for column in members(changing) {
            let next = columns.table.claims_on(register(column).plus(1)).next();
            usage[column].next = next.map(|claim| claim.column);
        }
        // Interleaving is done before the resting value of a readable register is known.
        let can_interleave = |column: usize| {
            let Usage { claimed, has_field, .. } = usage[column];
            let has_no_gap = usize::from(claimed) == VISIBLE || !register(column).is_readable();
            has_no_gap && !has_field && !register(column).is_affine()
        };

        let (place, room) = columns.table.spare_room();
        let mut best = (i32::MIN, None);
        let mut consider = |burst: Self, writes: i32, lines: u16| {
            let spares_handler = if changing & !burst.set == 0 { LINE_CYCLES } else { 0 };
            let cost =
                if burst.reads_in_place() { 0 } else { COLUMN_CYCLES * i32::from(burst.columns) };
            let saved = WRITE_CYCLES * writes + spares_handler * i32::from(lines) - cost;
            if saved > best.0 {
                best = (saved, Some(burst));
            }
        };
        for column in members(changing) {
            let (first, Usage { changing: mut lines, claims, has_field, .. }) =
                (register(column), usage[column]);
            if has_field || first.is_readable() && claims > Self::MAX_READABLE_CLAIMS {
                continue;
            }
            let mut writes = i32::from(lines) * if first.is_affine() { 3 } else { 1 };
            let mut burst =
                Self { first, columns: 1, place: columns.first(column).place, set: 1 << column };
            consider(burst, writes, lines);
            let mut last = column;
            while can_interleave(last)
                && let Some(next) = usage[last].next
                && can_interleave(next.into())
                && usize::from(burst.columns) < room
            {
                last = next.into();
                burst =
                    Self { first, columns: burst.columns + 1, place, set: burst.set | 1 << last };
                writes += i32::from(usage[last].changing);
                lines = lines.max(usage[last].changing);
                consider(burst, writes, lines);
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
        for lane in 0..self.columns {
            let register = self.first.plus(lane.into());
            let Some(place) = table.claims_on(register).next().map(|claim| claim.place) else {
                continue;
            };
            if !register.is_readable() {
                for gap in table.gaps(register) {
                    let cells = table.store.halfwords_mut(place);
                    let resting = cells[RESTING_ROW];
                    spread(&mut cells[gap], resting);
                }
            }
            if !self.reads_in_place() {
                let (column, rows) = table.store.copy_pair(place, self.place);
                let (rows, stride) = (&mut rows[lane.into()..], usize::from(self.columns));
                interleave(&column[..VISIBLE], rows, stride);
                // The burst after the last line shows nowhere; VBlank then restores the register.
                rows[VISIBLE * stride] = column[VISIBLE - 1];
            }
        }
    }
}
