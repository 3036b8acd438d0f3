//! Starting the engine, and the frame's round: begin, commit, VBlank.

use core::{cell::UnsafeCell, ffi::c_int, mem::MaybeUninit};

use rasterline::{
    Backend,
    c::{Raster, has_hblank, is_in_handler, is_in_irq_mode, ready_memory},
};

use crate::status::{self, Fault, Name, Outcome, RlStatus, call, fault};

/// For rl_set_backend: DMA0 carries the busiest register, where that is cheaper. It is the default.
pub const RL_DMA: c_int = 0;
/// For rl_set_backend: the HBlank interrupt writes everything, and DMA0 is left to the game.
pub const RL_INTERRUPT: c_int = 1;

/// Where the game is in the round. From `Idle` on there is a `Raster`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(u8)]
enum Stage {
    Stopped,
    Started,
    Idle,
    /// Between `rl_begin` and `rl_commit`.
    Open,
    /// The `Raster` is the VBlank interrupt's, which makes it `Idle` again.
    Committed,
}

#[repr(C)]
struct Engine {
    stage: UnsafeCell<Stage>,
    leaves_dma: UnsafeCell<bool>,
    /// The `Raster`'s, to be read at any stage.
    elapsed: UnsafeCell<c_int>,
    raster: UnsafeCell<MaybeUninit<Raster>>,
}

// SAFETY: the stage says who may use the rest, and the game's interrupt handlers are turned away.
unsafe impl Sync for Engine {}

static ENGINE: Engine = Engine {
    stage: UnsafeCell::new(Stage::Stopped),
    leaves_dma: UnsafeCell::new(false),
    elapsed: UnsafeCell::new(0),
    raster: UnsafeCell::new(MaybeUninit::uninit()),
};

#[inline]
fn stage() -> Stage {
    // SAFETY: it is one byte, which no interrupt can split.
    unsafe { ENGINE.stage.get().read_volatile() }
}

#[inline]
fn set_stage(stage: Stage) {
    // SAFETY: as above. The empty `asm!` finishes every write to the `Raster` before it changes hands.
    unsafe {
        core::arch::asm!("", options(nostack, preserves_flags));
        ENGINE.stage.get().write_volatile(stage);
    }
}

/// # Safety
/// The stage must give the caller the `Raster`, and no other reference to it may be in use.
#[inline]
unsafe fn raster() -> &'static mut Raster {
    // SAFETY: the caller's promise.
    unsafe { (*ENGINE.raster.get()).assume_init_mut() }
}

const IN_HANDLER: Fault =
    fault!(RlBadOrder, "it was called in an interrupt handler. Call it from the main loop");
const BAD_LINK: Fault = fault!(RlBadLink, "");
const HBLANK_IS_TAKEN: Fault = fault!(
    RlHblankTaken,
    "the game has the HBlank interrupt on, which Rasterline needs. Switch it off, and use rl_drive"
);

#[inline]
pub(crate) fn in_main_loop() -> Outcome {
    if is_in_handler() { Err(IN_HANDLER) } else { Ok(()) }
}

/// Does the `work` of a C function that adds to the frame, and fails if the table has refused it.
#[inline(always)]
pub(crate) fn in_frame(name: Name, work: impl FnOnce(&mut Raster) -> Outcome) -> RlStatus {
    call(name, || {
        if stage() != Stage::Open || is_in_handler() {
            return Err(not_in_frame());
        }
        // SAFETY: an open frame is the main loop's, and no C function calls another.
        let raster = unsafe { raster() };
        let was_refused = raster.refusal().is_err();
        work(raster)?;
        if was_refused { Ok(()) } else { Ok(raster.refusal()?) }
    })
}

/// A game may not have looked at what `rl_start` returned.
#[cold]
fn not_started() -> Fault {
    if ready_memory() { fault!(RlBadOrder, "call rl_start first") } else { BAD_LINK }
}

#[cold]
fn not_in_frame() -> Fault {
    match stage() {
        _ if is_in_handler() => IN_HANDLER,
        Stage::Stopped => not_started(),
        _ => fault!(RlBadOrder, "call rl_begin first"),
    }
}

/// Readies the library. Call it before or after irq_init, irqInit and mmInit, in any order. The first
/// rl_begin then puts the engine in front of the game's dispatcher, and switches VBlank's interrupt on.
#[unsafe(no_mangle)]
pub extern "C" fn rl_start() -> RlStatus {
    call(&"rl_start", || {
        if stage() == Stage::Stopped {
            if !ready_memory() {
                return Err(BAD_LINK);
            }
            set_stage(Stage::Started);
        }
        Ok(())
    })
}

/// Lets the last commit be drawn, ends all effects, and gives the interrupt vector, HBlank and DMA0 back
/// to the game. rl_start starts again. To end only the effects, commit an empty frame.
#[unsafe(no_mangle)]
pub extern "C" fn rl_stop() -> RlStatus {
    call(&"rl_stop", || {
        in_main_loop()?;
        if stage() == Stage::Stopped {
            return Err(not_started());
        } else if stage() >= Stage::Idle {
            wait_until_shown();
            // SAFETY: no commit is waiting, and the stage is about to say that there is no `Raster`.
            unsafe { (*ENGINE.raster.get()).assume_init_read() }.stop();
        }
        set_stage(Stage::Stopped);
        Ok(())
    })
}

/// Chooses RL_DMA or RL_INTERRUPT, from the next commit on. Both give the same picture.
#[unsafe(no_mangle)]
pub extern "C" fn rl_set_backend(backend: c_int) -> RlStatus {
    call(&"rl_set_backend", || {
        if !matches!(backend, RL_DMA | RL_INTERRUPT) {
            return Err(fault!(RlBadRange, "the back end must be RL_DMA or RL_INTERRUPT"));
        }
        // SAFETY: it is one byte, which no interrupt can split.
        unsafe { ENGINE.leaves_dma.get().write_volatile(backend == RL_INTERRUPT) };
        Ok(())
    })
}

/// Lets DMA0 carry up to four neighbouring registers in this frame, and not just one. That saves about
/// 8,000 cycles where both scrolls of a background change on every line, and links 1.4 KiB of IWRAM.
#[unsafe(no_mangle)]
pub extern "C" fn rl_widen_dma() -> RlStatus {
    in_frame(&"rl_widen_dma", |raster| {
        raster.widen_dma();
        Ok(())
    })
}

/// Starts a frame with no effects and nothing stated. If the last commit's VBlank has not come yet, it
/// first waits for that.
#[unsafe(no_mangle)]
pub extern "C" fn rl_begin() -> RlStatus {
    status::begin_frame();
    call(&"rl_begin", || {
        in_main_loop()?;
        if stage() == Stage::Stopped {
            return Err(not_started());
        } else if has_hblank() {
            return Err(HBLANK_IS_TAKEN);
        } else if stage() == Stage::Started {
            if is_in_irq_mode() {
                return Err(IN_HANDLER);
            }
            install();
        }
        wait_until_shown();
        // SAFETY: no commit is waiting.
        unsafe { raster() }.begin();
        set_stage(Stage::Open);
        Ok(())
    })
}

#[cold]
#[inline(never)]
fn install() {
    // SAFETY: nothing reads it at this stage.
    unsafe { ENGINE.raster.get().write(MaybeUninit::new(Raster::new(after_vblank))) };
    set_stage(Stage::Idle);
}

#[inline]
fn wait_until_shown() {
    Raster::keep_interrupts();
    while stage() == Stage::Committed {
        Raster::wait_for_vblank();
    }
}

fn after_vblank() {
    if stage() == Stage::Committed {
        // SAFETY: at this stage the main loop leaves it alone.
        unsafe {
            raster().show_committed();
            ENGINE.elapsed.get().write_volatile(raster().elapsed() as c_int);
        }
        set_stage(Stage::Idle);
    }
}

/// Hands the frame to the next VBlank, and returns at once: call it just before VBlankIntrWait. That
/// VBlank writes the stated values and changes the effects, which then last until the next commit.
///
/// If it fails, or any call has failed since rl_begin, the last good frame stays on screen.
#[unsafe(no_mangle)]
pub extern "C" fn rl_commit() -> RlStatus {
    if stage() != Stage::Open || is_in_handler() {
        // Where rl_begin has failed, its reason is the one that helps.
        let is_taken = status::frames_failure() == Some(RlStatus::RlHblankTaken);
        return call(&"rl_commit", || Err(if is_taken { HBLANK_IS_TAKEN } else { not_in_frame() }));
    }
    set_stage(Stage::Idle);
    status::frames_failure().unwrap_or_else(|| {
        call(&"rl_commit", || {
            if has_hblank() {
                return Err(HBLANK_IS_TAKEN);
            }
            Raster::keep_interrupts();
            // SAFETY: no commit is waiting, and `leaves_dma` is one byte.
            let (raster, leaves_dma) =
                unsafe { (raster(), ENGINE.leaves_dma.get().read_volatile()) };
            raster.set_backend(if leaves_dma { Backend::Interrupt } else { Backend::Dma });
            raster.commit()?;
            set_stage(Stage::Committed);
            Ok(())
        })
    })
}

/// The video frames that passed between the last two commits that were shown: 1 while the game keeps up,
/// and more after lag frames. Give it to the `advance` functions. It is 1 before the first.
#[unsafe(no_mangle)]
pub extern "C" fn rl_elapsed() -> c_int {
    // SAFETY: it is one word, which no interrupt can split.
    unsafe { ENGINE.elapsed.get().read_volatile() }.max(1)
}
