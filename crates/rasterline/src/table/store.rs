//! The memory that holds a table's cells: a pool in the table itself, and two columns in IWRAM.

use bytemuck::{cast_slice, cast_slice_mut};

use super::MAX_CLAIMS;
use crate::lines::iwram::{AFFINE_WORDS, COLUMN_WORDS, Source, Weaver};

/// The pool is handed out in slots, each of which holds a column of halfwords.
pub(crate) const AFFINE_SLOTS: usize = AFFINE_WORDS.div_ceil(COLUMN_WORDS);
/// Enough for the most claims, two of them on the affine layers.
pub(super) const SLOTS: usize = MAX_CLAIMS - 2 + 2 * AFFINE_SLOTS;
const SLOT_BYTES: usize = 4 * COLUMN_WORDS;

/// A column of halfwords.
pub(crate) type Cells = [u16; 2 * COLUMN_WORDS];

/// Where a column is: its offset in the pool in bytes, or its address in IWRAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Place(u32);

impl Place {
    /// Every offset is below this, and every address is above it.
    pub(crate) const POOL_END: u32 = 1 << 16;
    pub(crate) const FIRST: Self = Self::pool(0);

    pub(super) const fn pool(slot: usize) -> Self {
        Self((slot * SLOT_BYTES) as u32)
    }

    fn of(column: &[u32]) -> Self {
        Self(column.as_ptr().expose_provenance() as u32)
    }

    pub(crate) const fn is_in_iwram(self) -> bool {
        self.0 >= Self::POOL_END
    }
}

#[repr(C)]
pub(crate) struct Store {
    /// A column of halfwords and an affine one, once an effect has brought them.
    iwram: [Option<&'static mut [u32]>; 2],
    /// What an effect has brought for DMA to carry several columns at once.
    pub(crate) weaver: Option<&'static Weaver>,
    /// There are two of each column in IWRAM, so only the engine's two tables ask for one.
    pub(crate) is_engines: bool,
    pub(crate) pool: [u32; SLOTS * COLUMN_WORDS],
}

impl Store {
    pub(super) const fn new() -> Self {
        Self { iwram: [None, None], weaver: None, is_engines: false, pool: [0; _] }
    }

    /// The place of this table's column in IWRAM, if it has one or can get one from `source`.
    #[inline]
    pub(super) fn in_iwram(&mut self, is_affine: bool, source: &Source) -> Option<Place> {
        let column = &mut self.iwram[usize::from(is_affine)];
        if column.is_none() && self.is_engines {
            (*column, self.weaver) = ((source.take)(), self.weaver.or(source.weaver));
        }
        column.as_deref().map(Place::of)
    }

    /// Whether the first affine column of a frame would be in IWRAM. A table on the host answers as
    /// a game's would.
    pub(crate) fn has_fast_affine(&self) -> bool {
        self.iwram[1].is_some()
            || match self.is_engines {
                true => crate::lines::iwram::affine_is_left(),
                false => cfg!(not(target_os = "none")),
            }
    }

    /// Which of the columns in IWRAM is at `place`.
    fn iwram_index(&self, place: Place) -> usize {
        usize::from(self.iwram[0].as_deref().map(Place::of) != Some(place))
    }

    /// The address of the column at `place`, for DMA.
    #[cfg(feature = "engine")]
    #[inline]
    pub(crate) fn address(&self, place: Place) -> usize {
        let base = if place.is_in_iwram() { 0 } else { self.pool.as_ptr().expose_provenance() };
        base + place.0 as usize
    }

    /// The memory from `place` on.
    pub(crate) fn words(&self, place: Place) -> &[u32] {
        match place.is_in_iwram() {
            true => self.iwram[self.iwram_index(place)].as_deref().unwrap_or_default(),
            false => &self.pool[place.0 as usize / 4..],
        }
    }

    #[inline]
    pub(crate) fn words_mut(&mut self, place: Place) -> &mut [u32] {
        match place.is_in_iwram() {
            true => self.iwram[self.iwram_index(place)].as_deref_mut().unwrap_or_default(),
            false => &mut self.pool[place.0 as usize / 4..],
        }
    }

    pub(crate) fn halfwords(&self, place: Place) -> &[u16] {
        cast_slice(self.words(place))
    }

    #[inline]
    pub(crate) fn halfwords_mut(&mut self, place: Place) -> &mut Cells {
        cast_slice_mut(self.words_mut(place)).first_chunk_mut().expect("it is a column")
    }

    pub(crate) fn affine_rows(&self, place: Place) -> &[[u32; 4]] {
        self.words(place).as_chunks().0
    }

    #[inline]
    pub(crate) fn affine_rows_mut(&mut self, place: Place) -> &mut [[u32; 4]] {
        self.words_mut(place).as_chunks_mut().0
    }
}
