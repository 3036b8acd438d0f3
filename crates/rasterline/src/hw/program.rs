//! A plan, in the form that `handler.s` reads.

use core::cell::UnsafeCell;

use super::registers::{address, dma};
use crate::{
    LineTable,
    plan::{Plan, Set},
    table::{Claim, MAX_CLAIMS, Place, RESTING_ROW},
    value::EFFECT_COLOUR,
};

/// The address of a label in `handler.s`.
macro_rules! label {
    ($name:ident) => {{
        unsafe extern "C" {
            static $name: u32;
        }
        (&raw const $name).expose_provenance() as u32
    }};
}
pub(super) use label;

/// What the handler does for a claim before line 0, and after line 159.
pub(super) mod step {
    /// It is its register's first, so VBlank puts the register back.
    pub(in crate::hw) const OPENS: u32 = 1;
    /// Read the resting value from the register.
    pub(in crate::hw) const READ: u32 = 2;
    /// Merge a field with the resting value. The flags' next three bytes are the field's mask, its
    /// bits and its line.
    pub(in crate::hw) const FIELD: u32 = 4;
    /// Write the resting value.
    pub(in crate::hw) const REST: u32 = 8;
    /// Write line 0.
    pub(in crate::hw) const TOP: u32 = 0x10;
    /// Its rows are an affine layer's. The flags' top byte is what one costs.
    pub(in crate::hw) const AFFINE: u32 = 0x20;
    /// A routine of its own writes it. The flags' next two bytes are its number and the plan's chunk.
    pub(in crate::hw) const DRIVEN: u32 = 0x40;
    pub(in crate::hw) const LAST: u32 = 0x80;
}

/// One claim. All but the flags are addresses.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Entry {
    /// Of line 0's cell.
    cells: u32,
    register: u32,
    /// Of the resting value. For a row that is more than a halfword, of the routine that lists it.
    resting: u32,
    /// The [steps](step), and for a palette entry [`EFFECT_COLOUR`].
    flags: u32,
}

/// Halfwords that the handler writes. It writes nothing else in a buffer.
#[repr(C)]
struct Kept {
    /// The game's value of the column that has this claim's number, if it is readable.
    resting: UnsafeCell<u16>,
    /// This claim's field, merged with that.
    merged: UnsafeCell<u16>,
}

#[repr(C)]
pub(super) struct Program {
    /// The columns whose streamed lines DMA0 writes, and those whose other lines it writes too.
    pub(super) by_dma: Set,
    pub(super) edges_by_dma: Set,
    /// The address of the plan's first run.
    pub(super) runs: u32,
    /// DMA0's source, destination and control.
    pub(super) dma: [u32; 3],
    /// The columns whose rows are more than a halfword.
    pub(super) wide: Set,
    /// The cycles that a row's writes may take.
    pub(super) room: u8,
    /// How many lines before a run the handler wakes.
    pub(super) lead: u8,
    /// Whether DMA0 starts in VBlank.
    pub(super) dma_from_top: bool,
    pub(super) has_colours: bool,
    pub(super) entries: [Entry; MAX_CLAIMS],
    kept: [Kept; MAX_CLAIMS],
}

impl Program {
    #[expect(clippy::declare_interior_mutable_const, reason = "it only fills the two statics")]
    pub(super) const EMPTY: Self = Self {
        by_dma: 0,
        edges_by_dma: 0,
        runs: 0,
        dma: [0; 3],
        wide: 0,
        room: 0,
        lead: 0,
        dma_from_top: false,
        has_colours: false,
        entries: [Entry { cells: 0, register: 0, resting: 0, flags: 0 }; _],
        kept: [const { Kept { resting: UnsafeCell::new(0), merged: UnsafeCell::new(0) } }; _],
    };

    #[inline(always)]
    pub(super) fn address(&self) -> u32 {
        address_of(self)
    }

    /// The game's value of a readable register, as the handler last saw it.
    #[cfg(feature = "agb")]
    pub(super) fn resting(&self, claim: &Claim) -> u16 {
        let kept = &self.kept[usize::from(claim.column)];
        // SAFETY: an aligned halfword is read in one instruction, which an interrupt cannot split.
        unsafe { kept.resting.get().read_volatile() }
    }

    /// `plan` must be the plan for `table`. The entries of all but the `changed` claims stand.
    #[inline(always)]
    pub(super) fn assemble(&mut self, table: &LineTable, plan: &Plan, changed: Set) {
        let burst = &plan.burst;
        (self.by_dma, self.edges_by_dma) = (burst.set, burst.edges());
        self.runs = address_of(plan.runs());
        self.wide = plan.columns.affine | plan.columns.driven;
        self.room = plan.room() as u8;
        self.lead = 1 + u8::from(plan.is_crowded());
        self.dma_from_top = burst.lines().start == 0;
        if burst.set != 0 {
            let halfwords = if burst.first.is_affine() { 8 } else { u32::from(burst.columns) };
            let is_aligned = (halfwords | u32::from(burst.first.0)) & 1 == 0;
            let count = if is_aligned { dma::WORDS | halfwords >> 1 } else { halfwords };
            self.dma = [
                cells(table, burst.place) + 2 * halfwords * burst.lines().start.max(1) as u32,
                address(burst.first).as_usize() as u32,
                dma::ENABLE | dma::AT_HBLANK | dma::REPEAT | dma::RELOAD_DESTINATION | count,
            ];
        }

        let (claims, mut rest, mut index) = (table.claims(), changed, 0);
        if changed == Set::MAX {
            self.has_colours = false;
        }
        while rest != 0
            && let Some(claim) = claims.get(index)
        {
            if rest & 1 != 0 {
                self.enter(index, claim, cells(table, claim.place()));
            }
            (rest, index) = (rest >> 1, index + 1);
        }
        if self.wide != 0 {
            self.enter_wide(table, plan);
        }
        if let Some(last) = self.entries.get_mut(claims.len().wrapping_sub(1)) {
            last.flags |= step::LAST;
        }
    }

    #[inline(never)] // Alone, it keeps its variables in Thumb's few registers.
    fn enter(&mut self, index: usize, claim: &Claim, cells: u32) {
        let (register, line) = (claim.register(), claim.lines().start as u32);
        let kept = address_of(&self.kept[usize::from(claim.column) % MAX_CLAIMS].resting);
        let (mut flags, resting) = if register.is_colour() {
            self.has_colours = true;
            (step::OPENS | step::READ | u32::from(EFFECT_COLOUR), kept)
        } else if register.is_affine() {
            (step::OPENS | step::AFFINE, label!(rasterline_list_affine))
        } else if register.is_set_by_runtime() {
            (step::OPENS, cells + 2 * RESTING_ROW as u32)
        } else if register.is_readable() {
            (step::OPENS | step::READ, kept)
        } else {
            (step::OPENS | step::REST, cells + 2 * RESTING_ROW as u32)
        };
        if !claim.opens {
            flags &= !(step::OPENS | step::READ | step::REST);
        }
        flags |= u32::from(line == 0) * step::TOP;
        let register = address(register).as_usize() as u32;
        let (entry, key) = (&mut self.entries[index % MAX_CLAIMS], claim.shape.key);
        *entry = Entry { cells, register, resting, flags };
        if key.is_field() {
            let mask = key.part().field_mask().unwrap_or(0);
            entry.flags |=
                step::FIELD | u32::from(mask) << 8 | u32::from(key.field_bits()) << 16 | line << 24;
            entry.cells = address_of(&self.kept[index % MAX_CLAIMS].merged) - 2 * line;
        }
    }

    /// Finishes the entries of the columns whose rows are more than a halfword.
    #[inline(never)]
    fn enter_wide(&mut self, table: &LineTable, plan: &Plan) {
        let mut columns = self.wide;
        for (entry, claim) in self.entries.iter_mut().zip(table.claims()) {
            if columns & 1 != 0 && claim.shape.key.is_driven() {
                entry.resting = table.store.words(claim.place())[0];
                entry.flags =
                    step::DRIVEN | u32::from(claim.column) << 8 | u32::from(plan.chunk) << 16;
            } else if columns & 1 != 0 {
                entry.flags |= (plan.columns.affine_cycles(1 << claim.column) as u32) << 24;
            }
            columns >>= 1;
        }
    }
}

#[inline(always)]
fn cells(table: &LineTable, place: Place) -> u32 {
    address_of(table.store.words(place))
}

#[inline(always)]
fn address_of<T: ?Sized>(thing: &T) -> u32 {
    core::ptr::from_ref(thing).expose_provenance() as u32
}
