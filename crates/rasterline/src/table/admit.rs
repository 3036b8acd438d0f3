//! Accepting a claim, or refusing it, and finding its column.

use core::panic::Location;

use super::{
    Claim, Extent, FastSource, Key, LineTable, Lines, MAX_CLAIMS, Place, Shape, Tally,
    store::{AFFINE_SLOTS, note_use},
};
use crate::{Error, Register, error::Cause};

/// What the earlier claims on its register have on a claim's lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Beneath {
    Nothing,
    /// One value on all of them, as a band has under a wave. It is in the first line's cell.
    Held,
    Values,
}

/// A register's bit in the tally.
#[inline(always)]
fn bit_of(register: Register) -> u32 {
    1 << ((register.0 + (register.0 >> 5)) & 31)
}

impl LineTable {
    /// False only if the register is not claimed.
    #[inline(always)]
    pub(crate) fn may_claim(&self, register: Register) -> bool {
        self.tally.registers & bit_of(register) != 0
    }

    /// Records a claim, and gives its lines, its column, and what earlier claims have on
    /// those lines. `None` means that there is nothing to write: it is off the screen, or it was
    /// refused, and the frame with it.
    #[inline(always)]
    #[track_caller]
    pub(super) fn claim(
        &mut self,
        key: Key,
        lines: Option<Extent>,
        fast: Option<FastSource>,
    ) -> Option<(Extent, Place, Beneath)> {
        let Some(lines) = lines else {
            self.note_off_screen(key, Location::caller());
            return None;
        };
        let (place, beneath) = self.admit(key, lines.packed(), fast, Location::caller())?;
        Some((lines, place, beneath))
    }

    #[inline]
    fn admit(
        &mut self,
        key: Key,
        lines: Lines,
        fast: Option<FastSource>,
        shown_at: &'static Location<'static>,
    ) -> Option<(Place, Beneath)> {
        let index = self.claim_count();
        if index >= MAX_CLAIMS {
            self.overflow(&Claim::new(key, lines, shown_at));
            return None;
        }
        self.claims[index] = Claim { column: index as u8, ..Claim::new(key, lines, shown_at) };
        if self.may_claim(key.register()) || self.tally.driven != 0 {
            return self.search(fast);
        }
        Some((self.open(index, key, fast), Beneath::Nothing))
    }

    /// Where the claim that is being admitted lies: just after those that have been.
    #[inline(always)]
    fn new_index(&self) -> usize {
        self.claim_count() % MAX_CLAIMS
    }

    /// Gives the new claim, at `index`, a column of its own.
    #[inline(always)]
    fn open(&mut self, index: usize, key: Key, fast: Option<FastSource>) -> Place {
        self.tally.registers |= bit_of(key.register());
        if key.register().is_affine() {
            self.tally.affine |= 1 << index;
        }
        let place = self.make_room(key.register(), fast);
        self.claims[index].shape.key = key.at(place);
        self.tally.on_screen = index as u8 + 1;
        place
    }

    /// The first column of each kind that brings IWRAM gets it.
    #[inline(always)]
    fn make_room(&mut self, register: Register, fast: Option<FastSource>) -> Place {
        let affine = register.is_affine();
        let taken = if affine { Tally::AFFINE } else { Tally::NARROW };
        if let Some(source) = fast
            && self.tally.flags & taken == 0
            && let Some(place) = self.store.fast_place(affine, source)
        {
            self.tally.flags |= taken;
            return place;
        }
        self.take_slots(if affine { AFFINE_SLOTS } else { 1 })
    }

    #[inline(always)]
    pub(super) fn take_slots(&mut self, count: u8) -> Place {
        note_use();
        self.tally.slots += count;
        Place::slot(self.tally.slots - count)
    }

    /// Adds the new claim to the column of the latest on its register, if there is one.
    #[inline(never)]
    fn search(&mut self, fast: Option<FastSource>) -> Option<(Place, Beneath)> {
        let index = self.new_index();
        let key = self.claims[index].shape.key;
        let Some(last) = self.latest_on(key.register(), index) else {
            return self.open_if_free(fast);
        };
        let latest = &mut self.claims[last % MAX_CLAIMS];
        let (theirs, column) = (latest.shape.key, latest.column);
        if theirs.is_driven() {
            return self.open_if_free(fast);
        }
        let reach = latest.earlier_reach.max(latest.lines().end as u8);
        let claim = &mut self.claims[index];
        (claim.shape.key, claim.column) = (key.at(theirs.place()), column);
        claim.earlier_reach = reach;
        let mut beneath = Beneath::Nothing;
        if usize::from(reach) > claim.lines().start {
            beneath = self.share_lines(last)?;
        }
        self.claims[last % MAX_CLAIMS].next = index as u8;
        self.tally.on_screen = index as u8 + 1;
        if theirs.is_field() && !key.is_field() {
            self.renumber(index);
        }
        Some((theirs.place(), beneath))
    }

    /// The last of the claims `before` that one to be on `register`.
    #[inline(always)]
    fn latest_on(&self, register: Register, before: usize) -> Option<usize> {
        self.claims[..before].iter().rposition(|claim| claim.register() == register)
    }

    #[inline(never)]
    fn open_if_free(&mut self, fast: Option<FastSource>) -> Option<(Place, Beneath)> {
        let index = self.new_index();
        let key = self.claims[index].shape.key;
        if self.tally.driven != 0 {
            self.vet_beside_driven(if key.register().is_affine() {
                AFFINE_SLOTS.into()
            } else {
                1
            })?;
        }
        Some((self.open(index, key, fast), Beneath::Nothing))
    }

    /// Readies each claim that has some of the new one's lines for it to add to. `last` is the latest
    /// on its register.
    #[inline(never)]
    fn share_lines(&mut self, last: usize) -> Option<Beneath> {
        let new = self.new_index();
        let (Shape { key, lines: ours }, mut beneath) = (self.claims[new].shape, Beneath::Nothing);
        let mut index = last % MAX_CLAIMS;
        loop {
            let earlier = &mut self.claims[index];
            let (theirs, reach) = (earlier.shape.lines, earlier.earlier_reach);
            if ours.meets(theirs) {
                if !key.may_share_with(earlier.shape.key) {
                    self.conflict(new);
                    return None;
                }
                let is_held = beneath == Beneath::Nothing && theirs.is_held_under(ours);
                beneath = if is_held { Beneath::Held } else { Beneath::Values };
                if is_held && theirs.all() == ours.all() {
                    // The new claim writes all its cells.
                    earlier.is_spread = true;
                } else {
                    self.spread_claim(index);
                }
                self.claims[new].is_spread = true;
            }
            if usize::from(reach) <= ours.all().start {
                return Some(beneath);
            }
            index = self.latest_on(key.register(), index)? % MAX_CLAIMS;
        }
    }

    /// Refuses claim `new`, and names the first that it cannot share its lines with.
    #[cold]
    fn conflict(&mut self, new: usize) {
        let claim = &self.claims[new];
        let rival = self.claims_on(claim.register()).find(|rival| {
            rival.shape.lines.meets(claim.shape.lines)
                && !claim.shape.key.may_share_with(rival.shape.key)
        });
        if let Some(rival) = rival {
            self.refuse(Error::conflict(
                claim,
                rival,
                claim.lines().start.max(rival.lines().start),
            ));
        }
    }

    /// Gives the column claim `new`'s number, if it has only had fields until now.
    #[cold]
    fn renumber(&mut self, new: usize) {
        let (register, column) = (self.claims[new].register(), self.claims[new].column);
        if self.claims[usize::from(column)].shape.key.is_field() {
            let claims =
                self.claims[..=new].iter_mut().filter(|claim| claim.register() == register);
            claims.for_each(|claim| claim.column = new as u8);
        }
    }

    /// Such a claim costs nothing and counts toward no limit, but `check_anywhere` must know of it.
    #[inline(never)]
    fn note_off_screen(&mut self, key: Key, shown_at: &'static Location<'static>) {
        self.tally.off_screen = self.tally.off_screen.saturating_add(1);
        let count = usize::from(self.tally.off_screen);
        if self.claims().len() + count <= MAX_CLAIMS {
            self.claims[MAX_CLAIMS - count] = Claim::new(key, Shape::NONE.lines, shown_at);
        }
    }

    #[cold]
    pub(super) fn overflow(&mut self, claim: &Claim) {
        self.refuse(Error::new(Cause::Claims, claim, claim.lines().start, [MAX_CLAIMS; 2]));
        self.error.ask_for_one_more();
    }

    #[cold]
    pub(super) fn refuse(&mut self, error: Error) {
        if self.refusal().is_ok() {
            self.error = error;
            self.tally.flags |= Tally::REFUSED;
        }
    }
}
