//! Accepting a claim, or refusing it, and finding its column.

use core::panic::Location;

use super::{
    Claim, Extent, FastSource, Key, LineTable, Lines, MAX_CLAIMS, Place, Shape, Tally,
    store::AFFINE_SLOTS,
};
use crate::{Error, Register, error::Cause};

impl LineTable {
    /// Records a claim, and gives its lines, its column, and whether an earlier claim has some of
    /// those lines. `None` means that there is nothing to write: it is off the screen, or it was
    /// refused, and the frame with it.
    #[inline(always)]
    #[track_caller]
    pub(super) fn claim(
        &mut self,
        key: Key,
        lines: Option<Extent>,
        fast: Option<FastSource>,
    ) -> Option<(Extent, Place, bool)> {
        let Some(lines) = lines else {
            self.note_off_screen(key, Location::caller());
            return None;
        };
        let (place, overlaps) = self.admit(key, lines.packed(), fast, Location::caller())?;
        Some((lines, place, overlaps))
    }

    #[inline]
    fn admit(
        &mut self,
        key: Key,
        lines: Lines,
        fast: Option<FastSource>,
        shown_at: &'static Location<'static>,
    ) -> Option<(Place, bool)> {
        let (index, register) = (self.tally.on_screen, key.register());
        let claim = |key| Claim {
            shape: Shape { key, lines },
            column: index,
            opens: true,
            shown_at: Some(shown_at),
            ..Claim::UNUSED
        };
        if usize::from(index) >= MAX_CLAIMS {
            self.overflow(&claim(key));
            return None;
        }
        let bit = 1 << ((register.0 + (register.0 >> 5)) & 31);
        if self.tally.registers & bit != 0 {
            if let Some(first) = self.first_on(register) {
                return self.join(first, claim(key));
            }
            if self.tally.driven != 0 {
                let slots = if register.is_affine() { AFFINE_SLOTS } else { 1 };
                self.vet_beside_driven(&claim(key), slots.into())?;
            }
        }
        self.tally.registers |= bit;
        if register.is_affine() {
            self.tally.affine |= 1 << index;
        }
        let place = self.make_room(register, fast);
        self.claims[usize::from(index)] = claim(key.at(place));
        self.tally.on_screen = index + 1;
        Some((place, false))
    }

    #[inline(never)]
    fn first_on(&self, register: Register) -> Option<usize> {
        self.claims()
            .iter()
            .position(|claim| claim.register() == register && !claim.shape.key.is_driven())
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
    #[inline(never)]
    fn join(&mut self, first: usize, mut claim: Claim) -> Option<(Place, bool)> {
        let (index, Shape { key, lines }) = (self.tally.on_screen, claim.shape);
        let (place, column) = (self.claims[first].place(), self.claims[first].column);
        let has_only_fields = self.claims[usize::from(column)].shape.key.is_field();
        let column = if has_only_fields && !key.is_field() { index } else { column };
        let mut last = first;
        loop {
            let earlier = &self.claims[last];
            if let Some(line) = lines.first_shared(earlier.shape.lines) {
                if !key.may_share_with(earlier.shape.key) {
                    self.refuse(Error::conflict(&claim, earlier, line));
                    return None;
                }
                self.spread_claim(last);
                claim.is_spread = true;
            }
            let earlier = &mut self.claims[last];
            earlier.column = column;
            if earlier.next == 0 {
                earlier.next = index;
                break;
            }
            last = earlier.next.into();
        }
        (claim.shape.key, claim.column, claim.opens) = (key.at(place), column, false);
        self.claims[usize::from(index)] = claim;
        self.tally.on_screen = index + 1;
        Some((place, claim.is_spread))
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
