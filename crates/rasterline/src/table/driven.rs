//! Claims on many registers at once, which a routine of their own writes.
//!
//! The table only gives such a claim its number, room for its words, and sole use of its registers.
//! The back end that has the routine makes the claim, so games without one do not link the routine.

use core::{ops::Range, panic::Location};

use super::{
    Claim, Extent, Key, LineTable, MAX_CLAIMS, Place, Shape, Tally,
    store::{AFFINE_SLOTS, SLOTS},
};
use crate::{Error, error::Cause, lines::iwram::NARROW_WORDS};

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
        let claim = Claim {
            shape: Shape { key: key.at(place), lines },
            column: index,
            opens: true,
            shown_at: Some(Location::caller()),
            ..Claim::UNUSED
        };
        if usize::from(index) >= MAX_CLAIMS {
            self.overflow(&claim);
            return None;
        }
        let slots = words.div_ceil(NARROW_WORDS);
        self.vet_beside_driven(&claim, slots)?;
        self.claims[usize::from(index)] = claim;
        // Every later claim now searches, and so is vetted.
        self.tally.registers = u32::MAX;
        self.tally.driven |= 1 << index;
        self.tally.on_screen += 1;
        self.tally.slots += slots as u8;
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

    /// Refuses a claim that opens a column, unless its registers are free and the pool has room.
    /// Without driven claims that is always so.
    #[inline(never)]
    pub(super) fn vet_beside_driven(&mut self, claim: &Claim, slots: usize) -> Option<()> {
        let ours = claim.shape.key.registers();
        let meets = |theirs: Range<u16>| ours.start < theirs.end && theirs.start < ours.end;
        if let Some(rival) = self.claims().iter().find(|rival| meets(rival.shape.key.registers())) {
            self.refuse(Error::conflict(claim, rival, claim.lines().start));
            return None;
        }
        // Columns in IWRAM count too, so that every table gives the same verdict.
        let fast = |bit: u8, slots| if self.tally.flags & bit == 0 { 0 } else { slots };
        let used = self.tally.slots + fast(Tally::NARROW, 1) + fast(Tally::AFFINE, AFFINE_SLOTS);
        let bytes = [SLOTS.into(), usize::from(used) + slots].map(|slots| slots * NARROW_WORDS * 4);
        if bytes[1] > bytes[0] {
            self.refuse(Error::new(Cause::Bytes, claim, claim.lines().start, bytes));
            return None;
        }
        Some(())
    }
}
