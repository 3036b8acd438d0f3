//! The variables that the handler shares with the game's own code.

use core::{arch::asm, cell::UnsafeCell};

/// A byte, halfword or word that both may read and write.
#[repr(transparent)]
pub(super) struct Shared<T>(UnsafeCell<T>);

// SAFETY: the GBA has one CPU, and each access is one instruction, which no interrupt can split.
unsafe impl<T> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub(super) const fn new(value: T) -> Self {
        const { assert!(size_of::<T>() <= 4 && size_of::<T>() == align_of::<T>()) };
        Self(UnsafeCell::new(value))
    }

    #[inline]
    pub(super) fn get(&self) -> T {
        // SAFETY: see `Sync`.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline]
    pub(super) fn set(&self, value: T) {
        // Whatever the handler is being told of must be in memory first. `compiler_fence` would be a
        // library call on this CPU.
        // SAFETY: there is no instruction.
        unsafe { asm!("", options(nostack, preserves_flags)) };
        // SAFETY: see `Sync`.
        unsafe { self.0.get().write_volatile(value) }
    }
}

/// Work that the handler does with interrupts on. It gets the interrupts that it is for, IE as the game
/// has it, and the address of the IE that the handler puts back afterwards. It returns 1 if the handler
/// is then to take its next step, and otherwise 0.
pub(super) type Job = unsafe extern "C" fn(u16, u16, *mut u16) -> u32;

/// What is true of the frame on screen. VBlank clears it, as one word.
#[repr(C, align(4))]
pub(super) struct ThisFrame {
    /// The handler has loaded line 0, and VBlank has yet to put the game's values back.
    pub(super) is_running: Shared<bool>,
    /// The game has committed in the VBlank before it. Only such a frame uses DMA0, because a game
    /// that is not committing may be saving, and agb restarts DMA0 for each transfer to EEPROM.
    pub(super) is_fresh: Shared<bool>,
    /// It is running and not fresh, so the handler looks for the mark before each row.
    pub(super) is_watching: Shared<bool>,
    /// How many registers DMA0 carries.
    pub(super) dma_registers: Shared<u8>,
}

/// What the handler does before it returns to the game's own code.
#[repr(C, align(4))]
pub(super) struct Chores {
    pub(super) mix_is_due: Shared<bool>,
    /// The game may not run until the coming row has been written.
    pub(super) game_is_stopped: Shared<bool>,
}

/// While any of these is not 0, the chores wait.
#[repr(C, align(4))]
pub(super) struct Blockers {
    /// How many of the runtime's handlers, and of the chores, are running.
    pub(super) depth: Shared<u8>,
    /// The game was waiting when this VBlank began, and has not finished its commit.
    pub(super) committing: Shared<bool>,
    /// How many calls have asked the chores to wait.
    pub(super) locks: Shared<u8>,
}

/// The handler's variables. It starts as zeros. A buffer's address is 0 where there are no effects.
#[repr(C)]
pub(super) struct State {
    pub(super) this_frame: ThisFrame,
    pub(super) chores: Chores,
    pub(super) blockers: Blockers,
    /// The game has announced a commit, and runs none of its own code until that is done.
    pub(super) waiting: Shared<bool>,
    /// Our interrupts are always let into the runtime's handlers, and no others ever are.
    pub(super) always_shields: Shared<bool>,
    /// The first register that DMA0 carries.
    pub(super) dma_first: Shared<u16>,
    /// The line on which the handler is to start it, or 0 if it is running.
    pub(super) dma_top: Shared<u8>,
    /// These two are the running plan's.
    pub(super) lead: Shared<u8>,
    pub(super) chunk: Shared<u8>,
    /// The address of the row that DMA0 reads for line 1.
    pub(super) dma_second_row: Shared<u32>,
    /// The buffer that each frame shows.
    pub(super) shown: Shared<u32>,
    /// The buffer of the announced commit; and the same once the commit's VBlank has begun.
    pub(super) announced: Shared<u32>,
    pub(super) due: Shared<u32>,
    /// The address of the halfword that has the [mark](super::handler::MARK).
    pub(super) marked: Shared<u32>,
    /// The line for which the handler next has something to do. See `frame.s`.
    pub(super) next_line: Shared<i32>,
    /// The last line before a claim next begins or ends.
    pub(super) same_until: Shared<i32>,
    /// What the handler last wrote to DISPSTAT, and the VCount setting in that if it is ours.
    pub(super) dispstat: Shared<u32>,
    pub(super) alarm: Shared<u32>,
    /// VBlanks so far.
    pub(super) frames: Shared<u32>,
    /// The address of the first entry of OAM after the runtime's sprites, and of the first that the
    /// engine may not use.
    pub(super) first_free_sprite: Shared<u32>,
    pub(super) sprites_end: Shared<u32>,
    /// The interrupts that the runtime acknowledges itself, because it finds them in IF.
    pub(super) left_pending: Shared<u32>,
    /// Runs the runtime's handlers for some interrupts. There is one exactly while an engine lives.
    pub(super) runtime: Shared<Option<Job>>,
    /// Mixes a frame of sound.
    pub(super) mixer: Shared<Option<extern "C" fn()>>,
    /// The `next_line` for that, or 0 if there is no mixer.
    pub(super) mix_line: Shared<i32>,
}

unsafe extern "C" {
    // SAFETY: `frame.s` gives it its size in zeros, which are a valid value of every field.
    #[link_name = "rasterline_state"]
    pub(super) safe static STATE: State;
}

/// The game's own colour for each palette entry that an effect has written. Bit 15 may be set.
#[repr(C, align(4))]
pub(super) struct GamesColours(pub(super) [Shared<u16>; 512]);

#[cfg_attr(feature = "c", unsafe(link_section = ".sbss"))]
#[cfg_attr(
    not(any(feature = "agb", feature = "c")),
    unsafe(link_section = ".ewram.rasterline.games_colours")
)]
pub(super) static GAMES_COLOURS: GamesColours = GamesColours([const { Shared::new(0) }; _]);
