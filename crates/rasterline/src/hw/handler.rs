//! The handler's assembly, and the variables that it shares with the game's thread.

use core::{
    arch::{asm, global_asm},
    cell::UnsafeCell,
    mem::offset_of,
};

use super::program::{Program, step};
use crate::{
    plan::{Burst, Run},
    value::EFFECT_COLOUR,
};

/// A BLDALPHA that no runtime commits, as its weights stop at 16. The handler writes it in the
/// VBlank of a commit. Finding it gone, it knows that the picture has changed and so must the
/// tables, even if the runtime is still tidying up and has not returned to us.
pub(super) const MARK: u16 = 0x1F;

/// The line of VBlank on which the game's values are read, and a frame's program starts.
pub(super) const START_LINE: u16 = 216;
/// Set beside the address in `next` and `due`, which may be 0.
pub(super) const ANNOUNCED: u32 = 1;
/// A VCount setting for a line that never comes.
pub(super) const NOT_BORROWED: u32 = 0xFF00;

global_asm!(
    include_str!("handler.s"),
    include_str!("frame.s"),
    MARK = const MARK,
    ANNOUNCED = const ANNOUNCED,
    NOT_BORROWED = const NOT_BORROWED,
    START_LINE = const START_LINE,
    EFFECT_COLOUR = const EFFECT_COLOUR,
    WIDEST_BURST = const Burst::WIDEST,
    STARTS_BURST = const Run::STARTS_BURST,
    ENDS_BURST = const Run::ENDS_BURST,
    DMA = const offset_of!(Program, dma),
    WIDE = const offset_of!(Program, wide),
    ROOM = const offset_of!(Program, room),
    LEAD = const offset_of!(Program, lead),
    DMA_ROLE = const offset_of!(Program, dma_role),
    FROM_TOP = const Program::FROM_TOP,
    ALONE = const Program::ALONE,
    ENTRIES = const offset_of!(Program, entries),
    OPENS = const step::OPENS,
    READ = const step::READ,
    FIELD = const step::FIELD,
    REST = const step::REST,
    TOP = const step::TOP,
    AFFINE = const step::AFFINE,
    DRIVEN = const step::DRIVEN,
    LAST = const step::LAST,
);

/// A word that the handler shares with the game's thread.
#[repr(transparent)]
pub(super) struct Shared(UnsafeCell<u32>);

impl Shared {
    #[inline(always)]
    pub(super) fn get(&self) -> u32 {
        // SAFETY: an aligned word is read in one instruction, which an interrupt cannot split.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline(always)]
    pub(super) fn set(&self, value: u32) {
        // Whatever the handler is being told of must be in memory first. `compiler_fence` would
        // be a library call on this CPU.
        // SAFETY: there is no instruction.
        unsafe { asm!("", options(nostack, preserves_flags)) };
        // SAFETY: as for `get`.
        unsafe { self.0.get().write_volatile(value) }
    }
}

/// The handler's variables. A program's address is 0 where there is none.
#[repr(C)]
pub(super) struct State {
    /// The program that each frame starts.
    pub(super) shown: Shared,
    /// The program that waits for its picture to be committed.
    pub(super) next: Shared,
    /// `next`, as it was when this VBlank began.
    pub(super) due: Shared,
    /// The program that has started, until VBlank has put the game's values back.
    pub(super) running: Shared,
    pub(super) frames: Shared,
    /// What [`MARK`] replaced.
    pub(super) unmarked: Shared,
    pub(super) runtime: Shared,
    /// Not 0 if our interrupts are always let into the runtime's handlers, and no others ever are.
    pub(super) shields: Shared,
    /// A routine that blocks of colours want called after agb's commit, or 0.
    pub(super) after_commit: Shared,
    /// The VCount setting that the handler has put in DISPSTAT, or [`NOT_BORROWED`].
    pub(super) borrowed: Shared,
}

// SAFETY: its words are only reached through `Shared`, on one CPU.
unsafe impl Sync for State {}

unsafe extern "C" {
    // SAFETY: `frame.s` defines it, with this layout.
    #[link_name = "rasterline_state"]
    pub(super) safe static STATE: State;
    pub(super) fn rasterline_prime();
}
