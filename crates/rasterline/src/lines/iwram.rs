//! IWRAM for the columns that are rebuilt and read most. Each source is in a section of its own,
//! so that the linker drops it from a game that has no effect which names it.

use core::cell::{Cell, UnsafeCell};

/// A column has a row for each line, and one after the last.
const ROWS: usize = crate::HEIGHT as usize + 1;
/// Words in a column of halfwords, rounded up so that every column is word-aligned.
pub(crate) const NARROW_WORDS: usize = ROWS.div_ceil(2);
/// Words in an affine column.
pub(crate) const AFFINE_WORDS: usize = ROWS * 4;

/// A column for each of the engine's two tables.
struct Columns<const WORDS: usize> {
    words: [UnsafeCell<[u32; WORDS]>; 2],
    taken: Cell<u8>,
}

// SAFETY: `take` is the only way in. Only the engine's tables call it, through the one `Raster`,
// which stays on its thread.
unsafe impl<const WORDS: usize> Sync for Columns<WORDS> {}

impl<const WORDS: usize> Columns<WORDS> {
    const fn new() -> Self {
        Self { words: [const { UnsafeCell::new([0; WORDS]) }; 2], taken: Cell::new(0) }
    }

    #[expect(clippy::mut_from_ref, reason = "each column is given out once")]
    fn take(&'static self) -> &'static mut [u32] {
        let taken = self.taken.get();
        let column = &self.words[usize::from(taken)];
        self.taken.set(taken + 1);
        // SAFETY: the count has passed this column, so no other reference to it is ever made.
        unsafe { &mut *column.get() }
    }
}

/// A flag that starts clear. Where nothing sets it, the compiler knows its value.
pub(crate) struct Switch(Cell<bool>);

// SAFETY: it is set only on the GBA, which has one CPU, by one store, and is never cleared.
unsafe impl Sync for Switch {}

impl Switch {
    pub(crate) const fn new() -> Self {
        Self(Cell::new(false))
    }

    #[inline(always)]
    pub(crate) fn set(&self) {
        self.0.set(true);
    }

    #[inline(always)]
    pub(crate) fn is_set(&self) -> bool {
        self.0.get()
    }
}

/// In a program that never sets this, link-time optimisation drops the affine columns.
pub(crate) static AFFINE_IS_ALLOWED: Switch = Switch::new();

/// For an affine layer; empty, unless it is allowed.
pub(crate) fn affine() -> &'static mut [u32] {
    #[cfg_attr(target_os = "none", unsafe(link_section = ".iwram.rasterline.affine_columns"))]
    static COLUMNS: Columns<AFFINE_WORDS> = Columns::new();
    if AFFINE_IS_ALLOWED.is_set() { COLUMNS.take() } else { &mut [] }
}

/// For a halfword register.
pub(crate) fn narrow() -> &'static mut [u32] {
    #[cfg_attr(target_os = "none", unsafe(link_section = ".iwram.rasterline.narrow_columns"))]
    static COLUMNS: Columns<NARROW_WORDS> = Columns::new();
    COLUMNS.take()
}
