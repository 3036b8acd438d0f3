//! Accepting a claim, or refusing it, and finding its column.

use core::{ops::Range, panic::Location};

use super::{
    Claim, Extent, FastSource, Key, LineTable, Lines, MAX_CLAIMS, Place, Shape, Tally,
    store::AFFINE_SLOTS,
};
use crate::{Error, Register, error::Cause};

/// What has become of a claim whose register may have been claimed already.
enum Search {
    Free,
    Joined(Place, Beneath),
    Refused,
}

/// What the earlier claims on its register have on a claim's lines.
#[derive(Clone, Copy)]
pub(super) enum Beneath {
    Nothing,
    /// One value on all of them, as a band has under a wave.
    Held(u16),
    Values,
}

/// From claim `index` on, the first of a column's that has some of `lines`; or else its last.
#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn next_on_lines(
    claims: &[Claim; MAX_CLAIMS],
    mut index: usize,
    lines: Range<usize>,
) -> (usize, bool) {
    loop {
        let claim = &claims[index % MAX_CLAIMS];
        if claim.lines().end > lines.start && claim.lines().start < lines.end {
            return (index, true);
        } else if claim.next == 0 {
            return (index, false);
        }
        index = claim.next.into();
    }
}

impl LineTable {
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
        let (index, register) = (self.tally.on_screen, key.register());
        let claim = |key| Claim {
            shape: Shape { key, lines },
            column: index,
            opens: true,
            shown_at: Some(shown_at),
            ..Claim::UNUSED
        };
        let bit = 1 << ((register.0 + (register.0 >> 5)) & 31);
        if usize::from(index) >= MAX_CLAIMS {
            self.overflow(&claim(key));
            return None;
        }
        if self.tally.registers & bit != 0 {
            match self.search(key, lines, shown_at) {
                Search::Joined(place, beneath) => return Some((place, beneath)),
                Search::Refused => return None,
                Search::Free => {}
            }
        }
        self.tally.registers |= bit;
        if register.is_affine() {
            self.tally.affine |= 1 << index;
        }
        let place = self.make_room(register, fast);
        self.claims[usize::from(index)] = claim(key.at(place));
        self.tally.on_screen = index + 1;
        Some((place, Beneath::Nothing))
    }

    /// Looks for an earlier claim on the register, and joins its column.
    #[inline(never)]
    fn search(&mut self, key: Key, lines: Lines, shown_at: &'static Location<'static>) -> Search {
        let shape = Shape { key, lines };
        let claim = || Claim { shape, shown_at: Some(shown_at), ..Claim::UNUSED };
        let first = self.claims().iter().position(|claim| claim.register() == key.register());
        if let Some(first) = first.filter(|&first| self.tally.driven >> first & 1 == 0) {
            return self.join(first, claim());
        }
        let slots = if key.register().is_affine() { AFFINE_SLOTS } else { 1 };
        if self.tally.driven != 0 && self.vet_beside_driven(&claim(), slots.into()).is_none() {
            return Search::Refused;
        }
        Search::Free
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
        let place = Place::slot(self.tally.slots);
        self.tally.slots += if affine { AFFINE_SLOTS } else { 1 };
        place
    }

    /// Adds a claim to the column whose `first` claim is on its register.
    #[inline(always)]
    fn join(&mut self, first: usize, mut claim: Claim) -> Search {
        let (index, key) = (self.tally.on_screen, claim.shape.key);
        let (last, beneath) = match self.share_lines(first, &claim) {
            Ok(found) => found,
            Err(error) => {
                self.refuse(error);
                return Search::Refused;
            }
        };
        claim.is_spread = !matches!(beneath, Beneath::Nothing);
        let Claim { shape, mut column, .. } = self.claims[last % MAX_CLAIMS];
        if self.claims[usize::from(column) % MAX_CLAIMS].shape.key.is_field() && !key.is_field() {
            column = index;
            self.renumber(key.register(), column);
        }
        self.claims[last % MAX_CLAIMS].next = index;
        (claim.shape.key, claim.column) = (key.at(shape.key.place()), column);
        self.claims[usize::from(index) % MAX_CLAIMS] = claim;
        self.tally.on_screen = index + 1;
        Search::Joined(shape.key.place(), beneath)
    }

    /// Readies each of a column's claims that has some of `claim`'s lines for it to add to, and
    /// finds the column's last.
    #[inline(always)]
    fn share_lines(&mut self, mut index: usize, claim: &Claim) -> Result<(usize, Beneath), Error> {
        let (ours, mut beneath) = (claim.shape.lines, Beneath::Nothing);
        loop {
            let meets;
            (index, meets) = next_on_lines(&self.claims, index, ours.all());
            if !meets {
                return Ok((index, beneath));
            }
            let earlier = self.claims[index % MAX_CLAIMS];
            let (theirs, top) = (earlier.shape.lines, ours.all().start);
            if !claim.shape.key.may_share_with(earlier.shape.key) {
                return Err(Error::conflict(claim, &earlier, top.max(theirs.all().start)));
            }
            self.spread_claim(index);
            let covers = theirs.all().start <= top && ours.all().end <= theirs.all().end;
            beneath = match beneath {
                Beneath::Nothing
                    if covers && theirs.varying().len() == 1 && ours.varying() == ours.all() =>
                {
                    Beneath::Held(self.store.halfwords_mut(earlier.place())[top])
                }
                _ => Beneath::Values,
            };
            if earlier.next == 0 {
                return Ok((index, beneath));
            }
            index = earlier.next.into();
        }
    }

    #[cold]
    fn renumber(&mut self, register: Register, column: u8) {
        let claims = self.claims.iter_mut().take(column.into());
        claims.filter(|claim| claim.register() == register).for_each(|claim| claim.column = column);
    }

    /// Such a claim costs nothing and counts toward no limit, but `check_anywhere` must know of it.
    #[inline(never)]
    fn note_off_screen(&mut self, key: Key, shown_at: &'static Location<'static>) {
        self.tally.off_screen = self.tally.off_screen.saturating_add(1);
        let count = usize::from(self.tally.off_screen);
        if self.claims().len() + count <= MAX_CLAIMS {
            let shape = Shape { key, ..Shape::NONE };
            self.claims[MAX_CLAIMS - count] =
                Claim { shape, shown_at: Some(shown_at), ..Claim::UNUSED };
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
