//! The memory that holds a table's cells: a pool in the table itself, and two columns in IWRAM.

use bytemuck::{must_cast_mut, must_cast_ref};

use super::{DRIVEN_HEAD, MAX_CLAIMS};
use crate::lines::iwram::{AFFINE_WORDS, COLUMN_WORDS, Source, Weaver};

/// The pool is handed out in slots, each of which holds a column of halfwords.
pub(crate) const AFFINE_SLOTS: usize = AFFINE_WORDS.div_ceil(COLUMN_WORDS);
/// Enough for the most claims, two of them on the affine layers.
pub(super) const SLOTS: usize = MAX_CLAIMS - 2 + 2 * AFFINE_SLOTS;
const SLOT_BYTES: usize = 4 * COLUMN_WORDS;

/// A column of halfwords.
pub(crate) type Cells = [u16; 2 * COLUMN_WORDS];
/// An affine layer's column.
type AffineRows = [[u32; 4]; AFFINE_WORDS / 4];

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

    /// Where a block's first row is, after the words that its routines need.
    pub(crate) const fn after_head(self) -> Self {
        Self(self.0 + 4 * DRIVEN_HEAD as u32)
    }

    const fn word(self) -> usize {
        self.0 as usize / 4
    }
}

#[repr(C)]
pub(crate) struct Store {
    /// A column of halfwords and an affine one in IWRAM, once an effect has brought them.
    fast_cells: Option<&'static mut [u32; COLUMN_WORDS]>,
    fast_rows: Option<&'static mut [u32; AFFINE_WORDS]>,
    /// What an effect has brought for DMA to carry several columns at once.
    pub(crate) weaver: Option<&'static Weaver>,
    /// There are two of each column in IWRAM, so only the engine's two tables ask for one.
    pub(crate) is_engines: bool,
    pub(crate) pool: [u32; SLOTS * COLUMN_WORDS],
}

impl Store {
    pub(super) const fn new() -> Self {
        Self { fast_cells: None, fast_rows: None, weaver: None, is_engines: false, pool: [0; _] }
    }

    /// The place of this table's column in IWRAM, if it has one or can get one from `source`.
    #[inline]
    pub(super) fn in_iwram(&mut self, is_affine: bool, source: &Source) -> Option<Place> {
        let place = |store: &Self| match is_affine {
            true => store.fast_rows.as_deref().map(|column| Place::of(column)),
            false => store.fast_cells.as_deref().map(|column| Place::of(column)),
        };
        place(self).or_else(|| place(self.take_from(source)))
    }

    #[cold]
    fn take_from(&mut self, source: &Source) -> &Self {
        if self.is_engines {
            self.weaver = self.weaver.or(source.weaver);
            match (source.take)() {
                Some(rows) if rows.len() == AFFINE_WORDS => self.fast_rows = rows.first_chunk_mut(),
                Some(cells) => self.fast_cells = cells.first_chunk_mut(),
                None => (),
            }
        }
        self
    }

    /// Whether the first affine column of a frame would be in IWRAM. A table on the host answers as
    /// a game's would.
    pub(crate) fn has_fast_affine(&self) -> bool {
        self.fast_rows.is_some()
            || match self.is_engines {
                true => crate::lines::iwram::affine_is_left(),
                false => cfg!(not(target_os = "none")),
            }
    }

    /// The address of the column at `place`, for DMA.
    #[cfg(feature = "engine")]
    #[inline]
    pub(crate) fn address(&self, place: Place) -> usize {
        let base = if place.is_in_iwram() { 0 } else { self.pool.as_ptr().expose_provenance() };
        base + place.0 as usize
    }

    /// The pool from `place` on. A block or a multiplexer is never in IWRAM.
    pub(crate) fn words(&self, place: Place) -> &[u32] {
        &self.pool[place.word()..]
    }

    pub(crate) fn words_mut(&mut self, place: Place) -> &mut [u32] {
        &mut self.pool[place.word()..]
    }

    pub(crate) fn halfwords(&self, place: Place) -> &Cells {
        must_cast_ref(column(&self.pool, place, self.fast_cells.as_deref()))
    }

    #[inline]
    pub(crate) fn halfwords_mut(&mut self, place: Place) -> &mut Cells {
        must_cast_mut(column_mut(&mut self.pool, place, self.fast_cells.as_deref_mut()))
    }

    pub(crate) fn affine_rows(&self, place: Place) -> &AffineRows {
        must_cast_ref(column(&self.pool, place, self.fast_rows.as_deref()))
    }

    #[inline]
    pub(crate) fn affine_rows_mut(&mut self, place: Place) -> &mut AffineRows {
        must_cast_mut(column_mut(&mut self.pool, place, self.fast_rows.as_deref_mut()))
    }
}

/// The column at `place` in the pool. Any place beyond that is the one in IWRAM.
fn column<'a, const N: usize>(
    pool: &'a [u32],
    place: Place,
    fast: Option<&'a [u32; N]>,
) -> &'a [u32; N] {
    let in_pool = pool.get(place.word()..place.word() + N).and_then(<[_]>::first_chunk);
    in_pool.or(fast).expect("it is a column")
}

#[inline]
fn column_mut<'a, const N: usize>(
    pool: &'a mut [u32],
    place: Place,
    fast: Option<&'a mut [u32; N]>,
) -> &'a mut [u32; N] {
    let in_pool = pool.get_mut(place.word()..place.word() + N).and_then(<[_]>::first_chunk_mut);
    in_pool.or(fast).expect("it is a column")
}
