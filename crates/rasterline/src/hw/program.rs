//! A plan, in the form that `handler.s` reads.

use core::cell::UnsafeCell;

use super::registers::{address, dma};
use crate::{
    LineTable, Register,
    plan::{Plan, Set, members},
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

/// The steps of a register's first claim, by its number.
static STEPS: [u8; Register::BLDY.0 as usize + 1] = {
    let (mut steps, mut register) = ([0; _], Register::DISPCNT);
    while register.0 <= Register::BLDY.0 {
        steps[register.0 as usize] = (step::OPENS
            | match register {
                _ if register.is_affine() => step::AFFINE,
                _ if register.is_set_by_runtime() => 0,
                _ if register.is_readable() => step::READ,
                _ => step::REST,
            }) as u8;
        register = register.plus(1);
    }
    steps
};

impl Entry {
    /// `kept` is the address of the program's first [`Kept`].
    #[inline(always)]
    fn set(&mut self, claim: &Claim, cells: u32, kept: u32) {
        let register = claim.register();
        (self.cells, self.register) = (cells, address(register).as_usize() as u32);
        let mut flags = match STEPS.get(usize::from(register.0)) {
            Some(&steps) => steps.into(),
            None => {
                step::OPENS
                    | step::READ
                    | (u32::from(register.is_colour()) * u32::from(EFFECT_COLOUR))
            }
        };
        self.resting = if flags & step::READ != 0 {
            kept + size_of::<Kept>() as u32 * u32::from(claim.column)
        } else if flags & step::AFFINE == 0 {
            cells + 2 * RESTING_ROW as u32
        } else {
            label!(rasterline_list_affine)
        };
        if !claim.opens() {
            flags &= !(step::OPENS | step::READ | step::REST);
        }
        self.flags = flags | (u32::from(claim.lines().start == 0) * step::TOP);
    }

    /// Makes it a field's, whose one cell is its own `kept`.
    #[inline(always)]
    fn merge_field(&mut self, claim: &Claim, kept: &Kept) {
        let (key, line) = (claim.shape.key, claim.lines().start as u32);
        let mask = key.part().field_mask().unwrap_or(0);
        self.flags |=
            step::FIELD | u32::from(mask) << 8 | u32::from(key.field_bits()) << 16 | line << 24;
        self.cells = address_of(&kept.merged) - 2 * line;
    }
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
    /// Any of [`Program::FROM_TOP`] and [`Program::ALONE`].
    pub(super) dma_role: u8,
    pub(super) has_colours: bool,
    pub(super) entries: [Entry; MAX_CLAIMS],
    kept: [Kept; MAX_CLAIMS],
    /// The plan's, as the entries have it.
    chunk: u8,
    /// The entry that has [`step::LAST`].
    last: u8,
}

impl Program {
    /// DMA0 starts in VBlank.
    pub(super) const FROM_TOP: u8 = 1;
    /// It leaves the handler nothing.
    pub(super) const ALONE: u8 = 2;

    #[expect(clippy::declare_interior_mutable_const, reason = "it only fills the two statics")]
    pub(super) const EMPTY: Self = Self {
        by_dma: 0,
        edges_by_dma: 0,
        runs: 0,
        dma: [0; 3],
        wide: 0,
        room: 0,
        lead: 0,
        dma_role: 0,
        has_colours: false,
        entries: [Entry { cells: 0, register: 0, resting: 0, flags: 0 }; _],
        kept: [const { Kept { resting: UnsafeCell::new(0), merged: UnsafeCell::new(0) } }; _],
        chunk: 0,
        last: 0,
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
        self.dma_role = u8::from(burst.lines().start == 0) * Self::FROM_TOP;
        if burst.edges() != 0 && table.has_only(burst.columns - u8::from(burst.bridge != 0)) {
            self.dma_role |= Self::ALONE;
        }
        if burst.set != 0 {
            let halfwords = if burst.first.is_affine() { 8 } else { u32::from(burst.columns) };
            let is_aligned = (halfwords | u32::from(burst.first.0)) & 1 == 0;
            let count = if is_aligned { dma::WORDS | halfwords >> 1 } else { halfwords };
            self.dma = [
                address_of(plan.burst_rows(table))
                    + 2 * halfwords * burst.lines().start.max(1) as u32,
                address(burst.first).as_usize() as u32,
                dma::ENABLE | dma::AT_HBLANK | dma::REPEAT | dma::RELOAD_DESTINATION | count,
            ];
        }

        let claims = table.claims();
        if changed == Set::MAX {
            self.has_colours = false;
        }
        for index in members(changed).take_while(|&index| index < claims.len()) {
            self.enter(index, table);
        }
        if self.wide != 0 && (changed & self.wide != 0 || self.chunk != plan.chunk) {
            self.chunk = plan.chunk;
            self.enter_wide(table, plan);
        }
        if changed != 0 {
            // The handler has no use for a column's later claims, but for a field or line 0.
            let is_used = |(index, claim): &(usize, &Claim)| {
                usize::from(claim.column) == *index
                    || claim.lines().start == 0
                    || claim.shape.key.is_field()
            };
            let last = claims.iter().enumerate().rfind(is_used).map_or(0, |(index, _)| index);
            self.entries[usize::from(self.last) % MAX_CLAIMS].flags &= !step::LAST;
            self.entries[last % MAX_CLAIMS].flags |= step::LAST;
            self.last = last as u8;
        }
    }

    #[inline(never)] // Alone, it keeps its variables in Thumb's few registers.
    fn enter(&mut self, index: usize, table: &LineTable) {
        let (claim, entry) = (table.claim_of(index), &mut self.entries[index % MAX_CLAIMS]);
        if claim.shape.key.is_field() {
            entry.set(claim, 0, address_of(&self.kept));
            return entry.merge_field(claim, &self.kept[index % MAX_CLAIMS]);
        }
        entry.set(claim, cells(table, claim.place()), address_of(&self.kept));
        self.has_colours |= claim.register().is_colour();
    }

    /// Finishes the entries of the columns whose rows are more than a halfword.
    #[inline(never)]
    fn enter_wide(&mut self, table: &LineTable, plan: &Plan) {
        let mut columns = self.wide;
        for (entry, claim) in self.entries.iter_mut().zip(table.claims()) {
            if columns & 1 != 0 && claim.shape.key.is_driven() {
                entry.resting = table.store.words(claim.place())[0];
                entry.flags = entry.flags & step::LAST
                    | step::DRIVEN
                    | u32::from(claim.column) << 8
                    | u32::from(plan.chunk) << 16;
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
