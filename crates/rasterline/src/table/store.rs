//! The memory that holds a table's columns.

use bytemuck::{cast_slice, cast_slice_mut};

use super::MAX_CLAIMS;
use crate::lines::iwram::{AFFINE_WORDS, NARROW_WORDS, Switch};

/// The pool is handed out in slots, each of which holds a column of halfwords.
pub(super) const AFFINE_SLOTS: u8 = AFFINE_WORDS.div_ceil(NARROW_WORDS) as u8;
/// Enough for the most claims, two of them on the affine layers.
pub(super) const SLOTS: u8 = MAX_CLAIMS as u8 - 2 + 2 * AFFINE_SLOTS;

/// A column of halfwords.
pub(super) type Cells = [u16; 2 * NARROW_WORDS];

/// Hands out IWRAM for one column. An effect names its source, so the memory is linked only into
/// games that use the effect. It is empty if the game spares that memory.
pub(crate) type FastSource = fn() -> &'static mut [u32];

static IS_USED: Switch = Switch::new();

/// Whether any claim has had a column. By this, a program that makes none links no planner.
#[inline(always)]
pub(crate) fn is_ever_used() -> bool {
    IS_USED.is_set()
}

#[inline(always)]
pub(super) fn note_use() {
    // A computer has threads, and no engine.
    if cfg!(target_os = "none") {
        IS_USED.set();
    }
}

/// Where a column is: a slot of the pool, or one of the IWRAM columns. Each of those has its own
/// number, so that equal places in one of the engine's buffers are equal addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(pub(super) u8);

impl Place {
    pub(crate) const NONE: Self = Self(0);
    const POOL: u8 = 8;

    #[inline(always)]
    pub(super) const fn slot(slot: u8) -> Self {
        Self(Self::POOL + slot)
    }

    #[inline(always)]
    pub(crate) const fn is_fast(self) -> bool {
        self.0 < Self::POOL
    }

    #[inline(always)]
    fn word(self) -> Option<usize> {
        usize::from(self.0).checked_sub(Self::POOL.into()).map(|slot| slot * NARROW_WORDS)
    }
}

#[repr(C)]
pub(crate) struct Store {
    /// One narrow and one affine column in IWRAM, once an effect has brought them.
    fast: [Option<&'static mut [u32]>; 2],
    /// The place of the first of those. There are two of each, so only the engine's two tables may
    /// take any, and all others have 0 here.
    bank: u8,
    pool: [u32; SLOTS as usize * NARROW_WORDS],
}

impl Store {
    pub(super) const fn new() -> Self {
        Self { fast: [None, None], bank: 0, pool: [0; _] }
    }

    /// Lets it take the first or the second of each source's IWRAM columns.
    pub(crate) fn allow_iwram(&mut self, second: bool) {
        self.bank = if second { 4 } else { 2 };
    }

    pub(super) fn may_take_iwram(&self) -> bool {
        self.bank != 0
    }

    /// The IWRAM column of one kind, if this table may have it.
    #[inline(always)]
    pub(super) fn fast_place(&mut self, affine: bool, source: FastSource) -> Option<Place> {
        let column = &mut self.fast[usize::from(affine)];
        if column.is_none() {
            if self.bank == 0 {
                return None;
            }
            note_use();
            *column = Some(Some(source()).filter(|words| !words.is_empty())?);
        }
        Some(Place(self.bank & 6 | u8::from(affine)))
    }

    /// From `place` to the end of the memory that holds it.
    #[inline(always)]
    pub(crate) fn words(&self, place: Place) -> &[u32] {
        match place.word() {
            Some(word) => &self.pool[word..],
            None => self.fast[usize::from(place.0 & 1)].as_deref().unwrap_or_default(),
        }
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self, place: Place) -> &mut [u32] {
        match place.word() {
            Some(word) => &mut self.pool[word..],
            None => self.fast[usize::from(place.0 & 1)].as_deref_mut().unwrap_or_default(),
        }
    }

    pub(crate) fn halfwords(&self, place: Place) -> &[u16] {
        cast_slice(self.words(place))
    }

    #[inline(always)]
    pub(crate) fn halfwords_mut(&mut self, place: Place) -> &mut Cells {
        let words = match place.0.checked_sub(Place::POOL) {
            Some(slot) => &mut self.pool.as_chunks_mut().0[usize::from(slot)],
            None => {
                self.words_mut(place).first_chunk_mut::<NARROW_WORDS>().expect("it is a column")
            }
        };
        cast_slice_mut(words).try_into().expect("a word is two cells")
    }

    pub(crate) fn affine_rows(&self, place: Place) -> &[[u32; 4]] {
        self.words(place).as_chunks().0
    }

    #[inline(always)]
    pub(crate) fn affine_rows_mut(&mut self, place: Place) -> &mut [[u32; 4]] {
        self.words_mut(place).as_chunks_mut().0
    }

    /// A column to read, and the pool from `to` on, which lies after it, to write.
    #[inline(always)]
    pub(crate) fn copy_pair(&mut self, from: Place, to: Place) -> (&[u32], &mut [u32]) {
        let (before, after) = self.pool.split_at_mut(to.word().unwrap_or(0));
        let source = match from.word() {
            Some(word) => &before[word..],
            None => self.fast[usize::from(from.0 & 1)].as_deref().unwrap_or_default(),
        };
        (source, after)
    }
}
