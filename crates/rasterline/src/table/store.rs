//! The memory that holds a table's columns.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Claim, MAX_CLAIMS};
use crate::{
    Register,
    lines::iwram::{AFFINE_WORDS, NARROW_WORDS},
};

const POOL_WORDS: usize = MAX_CLAIMS * NARROW_WORDS;

/// Hands out IWRAM for one column. An effect names its source, so the memory is linked only into
/// games that use the effect.
pub(crate) type FastSource = fn() -> &'static mut [u32];

/// Where a column starts: a word of the pool, or one of the two IWRAM columns.
///
/// A table that is not the engine's has no IWRAM. It keeps those two in its pool, marked as fast,
/// so that it finds the same lines too heavy as the engine would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(u16);

impl Place {
    pub(crate) const POOL_START: Self = Self::pooled(0, false);

    /// 0 and 1 are the IWRAM columns: small numbers are the cheapest to test for in Thumb.
    const fn pooled(word: usize, fast: bool) -> Self {
        Self((word as u16 + 1) << 1 | !fast as u16)
    }

    #[inline(always)]
    fn in_pool(self) -> usize {
        usize::from(self.0 >> 1) - 1
    }

    #[inline(always)]
    fn fast_slot(self) -> Option<usize> {
        (self.0 < 2).then_some(self.0.into())
    }

    pub(crate) fn is_fast(self) -> bool {
        self.0 == 1 || self.0 & 1 == 0
    }
}

#[repr(C)]
pub(crate) struct Store {
    /// One narrow and one affine column in IWRAM, once an effect has brought them.
    fast: [&'static mut [u32]; 2],
    /// Only the engine's own two tables may take IWRAM: there are two of each column.
    may_take_fast: bool,
    pool: [u32; POOL_WORDS],
}

impl Store {
    pub(crate) const fn new(may_take_fast: bool) -> Self {
        Self { fast: [&mut [], &mut []], may_take_fast, pool: [0; POOL_WORDS] }
    }

    /// Room for a column of `register`, beside those of the claims that are `taken`.
    pub(crate) fn find_room(
        &mut self,
        register: Register,
        fast: Option<FastSource>,
        taken: &[Claim],
    ) -> Option<Place> {
        let slot = usize::from(register.is_affine());
        let rival = |claim: &Claim| {
            claim.place.is_fast() && claim.shape.register().is_affine() == register.is_affine()
        };
        let fast = fast.filter(|_| !taken.iter().any(rival));
        if let Some(source) = fast.filter(|_| self.may_take_fast) {
            if self.fast[slot].is_empty() {
                self.fast[slot] = source();
            }
            return Some(Place(slot as u16));
        }
        let (spare, columns) = Self::spare_room(taken);
        let place = Place::pooled(spare.in_pool(), fast.is_some());
        (columns * NARROW_WORDS >= column_words(register)).then_some(place)
    }

    /// Where the pool is free, and for how many halfword columns.
    pub(crate) fn spare_room(taken: &[Claim]) -> (Place, usize) {
        let in_pool = taken.iter().filter(|claim| claim.place.fast_slot().is_none());
        let ends =
            in_pool.map(|claim| claim.place.in_pool() + column_words(claim.shape.register()));
        let used = ends.max().unwrap_or(0);
        (Place::pooled(used, false), (POOL_WORDS - used) / NARROW_WORDS)
    }

    /// From `place` to the end of the memory that holds it.
    pub(crate) fn words(&self, place: Place) -> &[u32] {
        match place.fast_slot() {
            Some(slot) => self.fast[slot],
            None => &self.pool[place.in_pool()..],
        }
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self, place: Place) -> &mut [u32] {
        match place.fast_slot() {
            Some(slot) => self.fast[slot],
            None => &mut self.pool[place.in_pool()..],
        }
    }

    pub(crate) fn halfwords(&self, place: Place) -> &[u16] {
        cast_slice(self.words(place))
    }

    #[inline(always)]
    pub(crate) fn halfwords_mut(&mut self, place: Place) -> &mut [u16] {
        cast_slice_mut(self.words_mut(place))
    }

    pub(crate) fn affine_rows(&self, place: Place) -> &[[u32; 4]] {
        self.words(place).as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn affine_rows_mut(&mut self, place: Place) -> &mut [[u32; 4]] {
        self.words_mut(place).as_chunks_mut().0
    }

    /// A column to read, and the memory from `to` on, which lies after it, to write.
    pub(crate) fn copy_pair(&mut self, from: Place, to: Place) -> (&[u16], &mut [u16]) {
        let (before, after) = self.pool.split_at_mut(to.in_pool());
        let source = match from.fast_slot() {
            Some(slot) => &*self.fast[slot],
            None => &before[from.in_pool()..],
        };
        (cast_slice(source), cast_slice_mut(after))
    }
}

const fn column_words(register: Register) -> usize {
    if register.is_affine() { AFFINE_WORDS } else { NARROW_WORDS }
}
