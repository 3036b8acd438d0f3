//! Claims on many registers at once: blocks of colours, and the multiplexer.
//!
//! The table gives such a *driven* claim room for its words, and sole use of its registers. The
//! claim brings the handler's routines for it, so a game that makes none does not link them.

use super::{
    Claim, Kind, LineTable, Lines, MAX_CLAIMS, Request, VISIBLE, flag,
    store::{AFFINE_SLOTS, SLOTS},
};
use crate::{Error, Register, error::Cause, lines::iwram::COLUMN_WORDS};

/// The addresses of the handler's routines for a driven claim: the one that writes it for a line,
/// and the one that puts the game's values back.
pub(crate) type Routines = [u32; 2];

/// A driven claim's words start with its [`Routines`], and with how many words of registers it has.
pub(crate) const DRIVEN_HEAD: usize = 3;

impl LineTable {
    /// Claims so many `words` of registers from `first` on, for the whole frame, and returns `room`
    /// words to fill. The claim counts even if it has no lines, so that moving it never has a frame
    /// refused.
    #[track_caller]
    pub(crate) fn claim_driven(
        &mut self,
        (kind, routines): (Kind, Routines),
        (first, words): (Register, usize),
        lines: Lines,
        room: usize,
    ) -> Option<&mut [u32]> {
        let flags = flag::DRIVEN | if first.is_colour() { flag::OUTLIVES_COMMIT } else { 0 };
        let index = self.draft(first, Request { kind, flags, resting: words as u16 }, lines);
        let (place, slots) =
            (self.claims[index].place, (DRIVEN_HEAD + room).div_ceil(COLUMN_WORDS));
        if index == MAX_CLAIMS {
            self.refuse_one_too_many();
            return None;
        }
        self.vet_beside_driven(slots)?;
        self.totals.driven += 1;
        self.totals.on_screen += 1;
        self.totals.slots += slots as u8;
        let (head, words_of_claim) = self.store.words_mut(place).split_at_mut(DRIVEN_HEAD);
        head.copy_from_slice(&[routines[0], routines[1], words as u32]);
        Some(&mut words_of_claim[..room])
    }

    /// Refuses the claim that is being admitted unless its registers are free and the pool has so
    /// many `slots` left. In a frame with no driven claim, that is always so.
    #[inline(never)]
    pub(super) fn vet_beside_driven(&mut self, slots: usize) -> Option<()> {
        let claim = &self.claims[self.claim_count()];
        // Two pages of sprites on one line would take too long, so multiplexers are rivals anywhere.
        let is_multiplexer = |claim: &Claim| claim.kind() == Kind::Multiplexer;
        let own = if is_multiplexer(claim) { 0..usize::MAX } else { claim.registers() };
        let is_near =
            |rival: &&Claim| rival.registers().start < own.end && own.start < rival.registers().end;
        let is_rival = |rival: &&Claim| {
            claim.shares_a_register(rival) || is_multiplexer(claim) && is_multiplexer(rival)
        };
        let line = claim.first_line();
        let error = match self.claims().iter().filter(is_near).find(is_rival) {
            Some(rival) => Error::conflict(claim, rival, line),
            None => match self.excess_bytes(slots) {
                Some(bytes) => Error::new(Cause::Bytes, claim, line, bytes),
                None => return Some(()),
            },
        };
        self.refuse(error);
        None
    }

    /// The bytes that there are and those asked for, if `slots` more would not fit.
    fn excess_bytes(&self, slots: usize) -> Option<[usize; 2]> {
        let asked = usize::from(self.totals.slots) + slots;
        (asked > SLOTS).then(|| [SLOTS, asked].map(|slots| slots * COLUMN_WORDS * 4))
    }

    /// The first of `columns` for which there would be no room if each had every line, with the
    /// bytes that there are and those that it asks for.
    pub(crate) fn bytes_anywhere<'a>(
        &self,
        mut columns: impl Iterator<Item = &'a Claim>,
    ) -> Option<(&'a Claim, [usize; 2])> {
        let mut more = 0;
        columns.find_map(|claim| {
            let (lines, words) = (claim.own.all().len(), usize::from(claim.words()));
            let slots = |lines: usize| (DRIVEN_HEAD + lines * words).div_ceil(COLUMN_WORDS);
            more += match claim.kind() {
                Kind::LineBlock => slots(VISIBLE) - slots(lines),
                Kind::ConstantBlock if lines == 0 => slots(VISIBLE + 1) - slots(0),
                _ if claim.is(flag::DRIVEN) || lines != 0 => 0,
                _ if claim.is(flag::AFFINE) => AFFINE_SLOTS,
                _ => 1,
            };
            Some((claim, self.excess_bytes(more)?))
        })
    }
}
