//! Accepting a claim or refusing it, and finding its column.

use core::panic::Location;

use super::{
    Claim, LineTable, Lines, MAX_CLAIMS, Place, Request, flag,
    overlap::{Beneath, meet},
    store::AFFINE_SLOTS,
};
use crate::{Error, Register, error::Cause, lines::iwram::Source};

/// A register's bit in [`Totals::registers`](super::Totals::registers). No two video registers share one.
#[inline]
fn bit_of(register: Register) -> u32 {
    1 << ((register.0 + 17 * (register.0 >> 5)) & 31)
}

impl LineTable {
    /// A quick test of whether a register is claimed. It may say yes wrongly, but never no.
    #[inline]
    pub(crate) fn may_claim(&self, register: Register) -> bool {
        self.totals.registers & bit_of(register) != 0
    }

    /// The index of the latest claim on `register`.
    #[inline]
    pub(crate) fn latest_on(&self, register: Register) -> Option<usize> {
        let is_on = |claim: &Claim| claim.register == register;
        self.may_claim(register).then(|| self.claims().iter().rposition(is_on))?
    }

    /// Records a claim, and returns the place of its cells and what is in them. `None` means that
    /// there is nothing to fill: the claim is off the screen, or it was refused, and the frame with it.
    ///
    /// The first column that brings a `source` of IWRAM is put there.
    // Most of a claim is constant where it is made. Inlining saves 150 cycles of each, for 300 bytes.
    #[cfg_attr(not(for_size), inline(always))]
    #[track_caller]
    pub(super) fn admit(
        &mut self,
        register: Register,
        request: Request,
        lines: Lines,
        source: Option<&'static Source>,
    ) -> Option<(Place, Beneath)> {
        let index = self.draft(register, request, lines);
        let is_plain = index < MAX_CLAIMS && !lines.is_empty() && self.totals.driven == 0;
        let mut beneath = Beneath::Nothing;
        if !is_plain || self.may_claim(register) {
            beneath = self.vet_and_join()?;
        }
        let (claim, totals) = (&mut self.claims[index], &mut self.totals);
        if claim.previous == 0 {
            let is_affine = request.flags & flag::AFFINE != 0;
            totals.registers |= bit_of(register);
            // A column in IWRAM takes its slots too, so that every table gives the same verdict.
            totals.slots += if is_affine { AFFINE_SLOTS as u8 } else { 1 };
            let is_taken = &mut totals.has_used_iwram[usize::from(is_affine)];
            if let Some(source) = source.filter(|_| !*is_taken)
                && let Some(place) = self.store.in_iwram(is_affine, source)
            {
                (claim.place, *is_taken) = (place, true);
            }
        }
        totals.streamed += u16::from(lines.streamed_count());
        if request.flags & flag::READABLE == 0 {
            // A scroll wins a tie, as the other scroll of its layer can go with it.
            let cells = u16::from(claim.streamed_so_far);
            let weight = match request.flags & flag::AFFINE {
                0 => cells + u16::from(cells != 0 && register.is_scroll()),
                _ => 2 * cells,
            };
            if weight >= totals.busiest_lines {
                (totals.busiest, totals.busiest_lines) = (index as u8, weight);
            }
        }
        totals.on_screen = index as u8 + 1;
        Some((claim.place, beneath))
    }

    /// Writes a claim just after the accepted ones, and returns its index. There is one spare claim, so
    /// that the one too many can be named in the error.
    #[inline]
    #[track_caller]
    pub(super) fn draft(&mut self, register: Register, request: Request, lines: Lines) -> usize {
        let index = self.claim_count();
        self.claims[index] = Claim {
            request,
            lines,
            place: Place::pool(self.totals.slots.into()),
            register,
            previous: 0,
            streamed_so_far: lines.streamed_count(),
            own: lines,
            shown_at: Some(Location::caller()),
        };
        index
    }

    /// Checks the drafted claim against the others, and adds it to its register's column if there is one.
    #[inline(never)]
    fn vet_and_join(&mut self) -> Option<Beneath> {
        let index = self.claim_count();
        let Some((earlier, [claim, _, ..])) = self.claims.split_at_mut_checked(index) else {
            return self.leave_out(index);
        };
        if claim.lines.is_empty() {
            return self.leave_out(index);
        }
        let (register, mut previous) = (claim.register, index as u8 + 1);
        let latest = earlier.iter_mut().rfind(|earlier| {
            previous -= 1;
            earlier.register == register
        });
        let Some(latest) = latest.filter(|latest| !latest.is(flag::DRIVEN)) else {
            let slots = if claim.is(flag::AFFINE) { AFFINE_SLOTS } else { 1 };
            if self.totals.driven != 0 {
                self.vet_beside_driven(slots)?;
            }
            return Some(Beneath::Nothing);
        };
        (claim.place, claim.previous) = (latest.place, previous);
        claim.streamed_so_far = claim.streamed_so_far.saturating_add(latest.streamed_so_far);
        // Bands mostly come from the top down, and then only the latest can touch this one.
        let (start, above) = (claim.lines.start(), latest.lines.end());
        if self.totals.is_out_of_order || above > start {
            return self.place_among_earlier(index, usize::from(previous) - 1);
        } else if above == start {
            return Some(meet(claim, latest, true, &mut self.store));
        }
        Some(Beneath::Nothing)
    }

    /// Adds `bands` below the latest claim, each with its cell, for as long as they go down the screen.
    /// It returns the first that does not. A band takes a quarter as long as a claim that is admitted.
    #[inline(never)]
    pub(crate) fn hold_below<V>(
        &mut self,
        bands: &mut impl Iterator<Item = (Lines, V)>,
        cell_of: impl Fn(V) -> u16,
    ) -> Option<(Lines, V)> {
        let (first, totals) = (self.claim_count(), &mut self.totals);
        let Some(([.., above], free)) = self.claims[..MAX_CLAIMS].split_at_mut_checked(first)
        else {
            return bands.next();
        };
        let (cells, mut above) = (self.store.halfwords_mut(above.place), above);
        for claim in free {
            let (lines, value) = bands.next()?;
            if lines.is_empty() || lines.start() < above.lines.end() {
                return Some((lines, value));
            }
            *claim = Claim { lines, own: lines, previous: totals.on_screen, ..*above };
            if above.lines.end() == lines.start() {
                above.set(flag::CONTINUED);
            }
            totals.busiest += u8::from(totals.busiest + 1 == totals.on_screen);
            totals.on_screen += 1;
            (cells[lines.start()], above) = (cell_of(value), claim);
        }
        bands.next()
    }

    /// The drafted claim is off the screen, or else one too many. The first kind counts toward no limit,
    /// but `check_anywhere` must know of it.
    #[cold]
    fn leave_out(&mut self, index: usize) -> Option<Beneath> {
        if self.claims[index].lines.is_empty() {
            self.totals.off_screen = self.totals.off_screen.saturating_add(1);
            let count = usize::from(self.totals.off_screen);
            if index + count <= MAX_CLAIMS {
                self.claims[MAX_CLAIMS + 1 - count] = self.claims[index];
            }
        } else {
            self.refuse_one_too_many();
        }
        None
    }

    #[cold]
    pub(super) fn refuse_one_too_many(&mut self) {
        let claim = &self.claims[MAX_CLAIMS];
        self.refuse(Error::new(Cause::Claims, claim, claim.first_line(), [MAX_CLAIMS; 2]));
        self.error.ask_for_one_more();
    }

    /// Refuses the frame, for an effect that cannot share `register` with the game. Committing then
    /// gives a [`Conflict`](crate::ErrorKind::Conflict) that names the caller and the `reason`.
    #[cold]
    #[track_caller]
    pub fn refuse_because(&mut self, register: Register, reason: &'static str) {
        self.refuse(Error::declined(register, reason));
    }

    /// Runs `show`, and has errors name this call for all that it claims. That is what
    /// `#[track_caller]` does, but it also works through closures and function pointers.
    #[inline]
    #[track_caller]
    pub fn on_callers_behalf(&mut self, show: impl FnOnce(&mut Self)) {
        let (first, was_refused) = (self.claim_count(), self.totals.is_refused);
        show(self);
        let (end, caller) = (self.claim_count(), Location::caller());
        for claim in self.claims.get_mut(first..end).unwrap_or_default() {
            claim.shown_at = Some(caller);
        }
        if self.totals.is_refused && !was_refused {
            self.error.blame(caller);
        }
    }

    /// Refuses the frame. The first error stands.
    #[cold]
    pub(super) fn refuse(&mut self, error: Error) {
        if !core::mem::replace(&mut self.totals.is_refused, true) {
            self.error = error;
        }
    }
}
