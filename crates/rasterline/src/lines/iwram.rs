//! IWRAM for the columns that are rebuilt and read most.
//!
//! An effect names a [`Source`] when it claims a register. The linker therefore leaves the memory
//! out of a game that has no such effect. In a C game all zeroed statics are in IWRAM, so there it needs
//! no section of its own, and no room in the cartridge.

use core::cell::{Cell, UnsafeCell};

/// A column has a cell for each line, and one after the last.
const CELLS: usize = crate::HEIGHT as usize + 1;
/// Words in a column of halfwords, rounded up so that every column is word-aligned.
pub(crate) const COLUMN_WORDS: usize = CELLS.div_ceil(2);
/// Words in an affine column.
pub(crate) const AFFINE_WORDS: usize = CELLS * 4;

/// A column for each of the engine's two tables.
pub(crate) struct Source {
    /// Hands one out for good, while any is left.
    pub(crate) take: fn() -> Option<&'static mut [u32]>,
    pub(crate) weaver: Option<&'static Weaver>,
}

/// For a scroll register or a window's edges.
pub(crate) static HALFWORDS: Source = Source {
    take: || {
        #[cfg_attr(
            all(target_os = "none", not(feature = "c")),
            unsafe(link_section = ".iwram.rasterline.columns")
        )]
        static COLUMNS: Columns<COLUMN_WORDS> = Columns::new();
        COLUMNS.take()
    },
    // A game in C has less IWRAM to spare, and asks for it by name.
    weaver: if cfg!(feature = "c") { None } else { Some(&WEAVER) },
};

/// For an affine layer.
pub(crate) static AFFINE: Source = Source {
    take: || {
        #[cfg_attr(
            all(target_os = "none", not(feature = "c")),
            unsafe(link_section = ".iwram.rasterline.affine_columns")
        )]
        static COLUMNS: Columns<AFFINE_WORDS> = Columns::new();
        let column = AFFINE_IS_ALLOWED.is_set().then(|| COLUMNS.take())?;
        column.inspect(|_| AFFINE_IS_GONE.set_if(COLUMNS.is_taken[1].is_set()))
    },
    weaver: None,
};

/// In a program that never sets this, link-time optimisation drops the affine columns.
pub(crate) static AFFINE_IS_ALLOWED: Flag = Flag::new();
static AFFINE_IS_GONE: Flag = Flag::new();

/// Whether the game began with `Raster::sparing_iwram`, and so wants large loops left in the
/// cartridge. With `lto = "fat"`, such a game does not link what runs only if this is false.
#[inline]
pub fn is_sparing_iwram() -> bool {
    !AFFINE_IS_ALLOWED.is_set()
}

/// Whether [`AFFINE`] has a column to give.
pub(crate) fn affine_is_left() -> bool {
    AFFINE_IS_ALLOWED.is_set() && !AFFINE_IS_GONE.is_set()
}

struct Columns<const WORDS: usize> {
    words: [UnsafeCell<[u32; WORDS]>; 2],
    is_taken: [Flag; 2],
}

// SAFETY: `take` is the only way to the words, and it gives each column out once.
unsafe impl<const WORDS: usize> Sync for Columns<WORDS> {}

impl<const WORDS: usize> Columns<WORDS> {
    const fn new() -> Self {
        Self { words: [const { UnsafeCell::new([0; _]) }; 2], is_taken: [const { Flag::new() }; 2] }
    }

    #[expect(clippy::mut_from_ref, reason = "each column is given out once")]
    fn take(&'static self) -> Option<&'static mut [u32]> {
        let index = self.is_taken.iter().position(Flag::claim)?;
        // SAFETY: only this call has found the flag clear, so no other reference is ever made.
        Some(unsafe { &mut *self.words[index].get() })
    }
}

/// A flag that starts clear, and is never cleared. On the host it is never set either.
pub(crate) struct Flag(Cell<bool>);

// SAFETY: it is written only on the GBA, which has one CPU, and each access is one instruction.
unsafe impl Sync for Flag {}

impl Flag {
    const fn new() -> Self {
        Self(Cell::new(false))
    }

    #[inline]
    pub(crate) fn set_if(&self, is_so: bool) {
        if is_so && cfg!(target_os = "none") {
            self.0.set(true);
        }
    }

    #[inline]
    fn is_set(&self) -> bool {
        self.0.get()
    }

    /// Sets it, and says whether it was clear. An interrupt cannot come between the two.
    #[cfg(target_os = "none")]
    #[instruction_set(arm::a32)]
    fn claim(&self) -> bool {
        let was: u32;
        // SAFETY: the instruction swaps `true` with this flag's byte.
        unsafe {
            core::arch::asm!("swpb {}, {}, [{}]", out(reg) was, in(reg) 1, in(reg) self.0.as_ptr());
        }
        was == 0
    }

    #[cfg(not(target_os = "none"))]
    fn claim(&self) -> bool {
        false
    }
}

/// The memory and the loop with which several columns are woven into the rows that DMA reads.
pub(crate) struct Weaver {
    /// Gives each row one word, of a cell from each of two columns. From its low byte up, `shape` has
    /// the top line, the line after the last, and the bytes from row to row. The rows outside those
    /// lines get the cell after the screen's last.
    pub(crate) weave: unsafe extern "C" fn(*const u32, *const u32, to: *mut u32, shape: usize),
    pub(crate) rows: *mut [u32; Self::COLUMNS * COLUMN_WORDS],
}

// SAFETY: both fields are constant, and using either is `unsafe` by itself.
unsafe impl Sync for Weaver {}

impl Weaver {
    /// Both scrolls of two layers.
    pub(crate) const COLUMNS: usize = 4;
}

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("weave.s"), HEIGHT = const crate::HEIGHT);

pub(crate) static WEAVER: Weaver = {
    #[cfg(target_os = "none")]
    unsafe extern "C" {
        fn rasterline_weave(_: *const u32, _: *const u32, to: *mut u32, shape: usize);
    }
    #[cfg(not(target_os = "none"))]
    extern "C" fn rasterline_weave(_: *const u32, _: *const u32, _: *mut u32, _: usize) {
        unreachable!("the host has no DMA")
    }
    #[cfg_attr(
        all(target_os = "none", not(feature = "c")),
        unsafe(link_section = ".iwram.rasterline.woven_rows")
    )]
    static mut WOVEN_ROWS: [u32; Weaver::COLUMNS * COLUMN_WORDS] = [0; _];
    Weaver { weave: rasterline_weave, rows: &raw mut WOVEN_ROWS }
};
