//! Claims on many registers at once, which a routine of their own writes.
//!
//! The table only gives such a claim its number, room for its words, and sole use of its registers.
//! The back end that has the routine makes the claim, so games without one do not link the routine.

use core::panic::Location;

use super::{
    Claim, Extent, Key, LineTable, MAX_CLAIMS, Place, Shape, Tally, VISIBLE,
    store::{AFFINE_SLOTS, SLOTS},
};
use crate::{Error, error::Cause, lines::iwram::NARROW_WORDS};

/// A block of colours starts with so many words: its routine, its pairs of colours, and its lines.
pub(crate) const BLOCK_HEAD: usize = 3;

impl LineTable {
    /// Claims the registers that a [driven](Key::driven) `key` names, on every line, and returns
    /// `words` of the pool. The first must be given the routine's address.
    ///
    /// The routine is called for the first of `lines`, for each that varies, and for the line after
    /// the last. The claim counts even if it has no lines, so moving it never has a frame refused.
    #[track_caller]
    pub(crate) fn claim_driven(
        &mut self,
        key: Key,
        lines: Option<Extent>,
        words: usize,
    ) -> Option<&mut [u32]> {
        let (index, place) = (self.tally.on_screen, Place::slot(self.tally.slots));
        let lines = lines.map_or(Shape::NONE.lines, |lines| lines.packed());
        let claim = Claim { column: index, ..Claim::new(key.at(place), lines, Location::caller()) };
        if usize::from(index) >= MAX_CLAIMS {
            self.overflow(&claim);
            return None;
        }
        let slots = words.div_ceil(NARROW_WORDS);
        self.claims[usize::from(index)] = claim;
        self.vet_beside_driven(slots)?;
        self.tally.flags |= if key.is_spread() { 0 } else { Tally::ALWAYS_DRIVEN };
        self.tally.driven |= 1 << index;
        self.tally.on_screen += 1;
        self.take_slots(slots as u8);
        Some(&mut self.store.words_mut(place)[..words])
    }

    /// As [`claim_driven`](Self::claim_driven), for a multiplexer, whose routine chooses its own lines.
    /// A second is refused: two pages on one line would keep interrupts masked for too long.
    #[track_caller]
    pub(crate) fn claim_oam(&mut self, key: Key, words: usize) -> Option<&mut [u32]> {
        if let Some(first) = self.multiplexer() {
            let second = Claim { shown_at: Some(Location::caller()), ..*first };
            self.refuse(Error::conflict(&second, first, 0));
            return None;
        }
        self.claim_driven(key, None, words)
    }

    #[inline(never)]
    pub(crate) fn multiplexer(&self) -> Option<&Claim> {
        self.claims().iter().find(|claim| claim.shape.key.is_multiplexer())
    }

    /// Refuses the new claim, which opens a column, unless its registers are free and the pool has
    /// room. Without driven claims that is always so.
    #[inline(never)]
    pub(super) fn vet_beside_driven(&mut self, slots: usize) -> Option<()> {
        let claim = &self.claims[self.claims().len() % MAX_CLAIMS];
        let meets = claim.shape.key.meets();
        if let Some(rival) = self.claims().iter().find(|rival| meets(rival.shape.key)) {
            self.refuse(Error::conflict(claim, rival, claim.lines().start));
            return None;
        }
        if let Some(bytes) = self.excess_bytes(slots) {
            self.refuse(Error::new(Cause::Bytes, claim, claim.lines().start, bytes));
            return None;
        }
        Some(())
    }

    /// The bytes that there are and those asked for, if `slots` more would not fit.
    #[inline(always)]
    fn excess_bytes(&self, slots: usize) -> Option<[usize; 2]> {
        // Columns in IWRAM count too, so that every table gives the same verdict.
        let fast = |bit: u8, slots| if self.tally.flags & bit == 0 { 0 } else { slots };
        let used = self.tally.slots + fast(Tally::NARROW, 1) + fast(Tally::AFFINE, AFFINE_SLOTS);
        let bytes = [SLOTS.into(), usize::from(used) + slots].map(|slots| slots * NARROW_WORDS * 4);
        (bytes[1] > bytes[0]).then_some(bytes)
    }

    /// The first of the claims that open `columns` for which there would be no room, if each had
    /// every line; with the bytes that there are, and those that it brings them to.
    pub(crate) fn bytes_anywhere<'a>(
        &self,
        mut columns: impl Iterator<Item = &'a Claim>,
    ) -> Option<(&'a Claim, [usize; 2])> {
        let mut more = 0;
        columns.find_map(|claim| {
            let (key, lines) = (claim.shape.key, claim.lines().len());
            let slots = |lines: usize| (BLOCK_HEAD + lines * key.words()).div_ceil(NARROW_WORDS);
            more += match key {
                _ if key.is_by_line() => slots(VISIBLE) - slots(lines),
                _ if key.is_driven() || lines != 0 => 0,
                _ if key.register().is_affine() => AFFINE_SLOTS.into(),
                _ => 1,
            };
            Some((claim, self.excess_bytes(more)?))
        })
    }
}
