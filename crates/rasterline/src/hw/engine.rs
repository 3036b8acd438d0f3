//! Installs the handler, and hands it one of two buffers while the game fills the other.

use core::{arch::asm, cell::UnsafeCell, marker::PhantomData};

use super::{
    handler::{ANNOUNCED, NOT_BORROWED, STATE, rasterline_prime},
    program::{Program, label},
    registers::{DISPSTAT, IE, IF, IME, VCOUNT, VECTOR, interrupt, raise},
};
use crate::{
    Backend, Error, LineTable,
    plan::Plan,
    table::{self, FastSource},
};

/// A table, with its own plan and program.
///
/// The game can reach the table, and so can swap it for another. That cannot harm the handler,
/// which takes every address and count from the program and the plan, and only reads cells.
#[repr(C)]
pub(super) struct Buffer {
    /// The program's address, or 0 if it has nothing to do.
    start: u32,
    pub(super) table: LineTable,
    plan: Plan,
    pub(super) program: Program,
}

struct Buffers([UnsafeCell<Buffer>; 2]);

// SAFETY: only the one `Engine` reaches them from Rust.
unsafe impl Sync for Buffers {}

/// Every byte is 0, so on agb they take no room in the cartridge. The `gba` crate's zeroed statics
/// are in IWRAM, where they would not fit.
#[cfg_attr(not(feature = "agb"), unsafe(link_section = ".ewram.rasterline.buffers"))]
static BUFFERS: Buffers = Buffers(
    [const {
        UnsafeCell::new(Buffer {
            start: 0,
            table: LineTable::new(),
            plan: Plan::NONE,
            program: Program::EMPTY,
        })
    }; 2],
);

/// What the handler must know of a runtime.
pub(super) struct Runtime {
    /// Called with the other interrupts' flags.
    pub(super) handlers: unsafe extern "C" fn(u16),
    /// Whether one of its handlers may let other interrupts in, by turning IME on.
    pub(super) nests: bool,
    /// Gives IWRAM for a buffer's [rows](Plan::fast_rows), if there is room.
    pub(super) spare_iwram: Option<FastSource>,
}

/// The running handler. There is at most one.
///
/// The handler and DMA only ever read statics, so forgetting this is harmless: the last frame
/// stays on screen. The invariant is that they never use the back buffer.
#[repr(C)]
pub(crate) struct Engine {
    front: &'static UnsafeCell<Buffer>,
    back: &'static UnsafeCell<Buffer>,
    /// All ones, or 0 while paused: a mask needs no branch.
    running: u32,
    /// The line on which the last frame was ready.
    ready_on: u16,
    /// The program that goes with the picture being committed.
    announced: u32,
    found: Found,
    #[cfg(feature = "agb")]
    holds: Option<super::agb::Holds>,
    /// Waiting for VBlank inside an interrupt handler would never end.
    stays_on_its_thread: PhantomData<*const ()>,
}

/// What was there before the engine.
struct Found {
    vector: usize,
    dispstat: u16,
    enabled: u16,
    master: u16,
}

impl Engine {
    /// Puts the handler in front of the runtime's.
    ///
    /// # Safety
    /// Its `handlers` must be safe to call in an interrupt, and to be interrupted by our handler.
    #[track_caller]
    pub(super) unsafe fn install(runtime: Runtime) -> Self {
        let master = IME.read();
        IME.write(0);
        let is_first = STATE.runtime.get() == 0;
        if !is_first {
            IME.write(master);
        }
        assert!(is_first, "there is already a Raster: drop it before making another");
        STATE.runtime.set(runtime.handlers as usize as u32);
        STATE.shields.set((!runtime.nests).into());
        let found =
            Found { vector: VECTOR.read(), dispstat: DISPSTAT.read(), enabled: IE.read(), master };
        // SAFETY: interrupts are off. With no program, the handler only passes interrupts on.
        unsafe {
            rasterline_prime();
            VECTOR.write(label!(rasterline_asleep) as usize);
        }
        DISPSTAT.write(found.dispstat | raise::VBLANK);
        IE.write(found.enabled | interrupt::VBLANK | interrupt::HBLANK);
        IME.write(1);
        unmask_cpu();

        let [front, back] = &BUFFERS.0;
        let mut engine = Self {
            front,
            back,
            running: u32::MAX,
            ready_on: 0,
            announced: 0,
            found,
            #[cfg(feature = "agb")]
            holds: None,
            stays_on_its_thread: PhantomData,
        };
        // An earlier engine may have left a frame in either.
        for second in [true, false] {
            let back = engine.back_buffer();
            back.table.clear();
            back.table.store.allow_iwram(second);
            back.plan.fast_rows.offer(runtime.spare_iwram);
            back.plan.forget();
            (back.start, back.program.has_colours) = (0, false);
            core::mem::swap(&mut engine.front, &mut engine.back);
        }
        engine
    }

    /// From now on, HBlank and VCount go off when agb's last handler for them is dropped.
    #[cfg(feature = "agb")]
    pub(super) fn hold(&mut self, holds: super::agb::Holds) {
        self.holds = Some(holds);
        self.found.dispstat |= raise::HBLANK;
        self.found.enabled |= interrupt::HBLANK | interrupt::VCOUNT;
    }

    #[inline(always)]
    fn back_buffer(&mut self) -> &mut Buffer {
        // SAFETY: there is one engine, and the handler does not use the back buffer.
        unsafe { &mut *self.back.get() }
    }

    /// The table for the next frame.
    #[inline(always)]
    pub(crate) fn back(&mut self) -> &mut LineTable {
        &mut self.back_buffer().table
    }

    /// The table for the next frame, to read.
    #[inline(always)]
    pub(crate) fn back_ref(&self) -> &LineTable {
        &self.buffers()[1].table
    }

    /// The buffer of the frame on screen, and the other.
    #[inline(always)]
    pub(super) fn buffers(&self) -> [&Buffer; 2] {
        // SAFETY: Rust changes a buffer only through `&mut self`. The handler changes nothing in
        // one but the program's `UnsafeCell`s.
        unsafe { [&*self.front.get(), &*self.back.get()] }
    }

    /// The table of the frame on screen, and its plan.
    pub(crate) fn front(&self) -> (&LineTable, &Plan) {
        let [Buffer { table, plan, .. }, _] = self.buffers();
        (table, plan)
    }

    /// Readies the back buffer, and tells the handler that it goes with the next picture.
    #[inline(always)]
    pub(crate) fn announce(&mut self, backend: Backend) -> Result<(), Error> {
        keep_alarm();
        let running = self.running;
        let back = self.back_buffer();
        back.table.refusal()?;
        if table::is_ever_used() {
            if !back.plan.is_for(&back.table, backend) {
                back.replan(backend)?;
            }
            back.plan.complete(&mut back.table);
        }
        let shown = back.start & running;
        // Nothing at all has to be announced too, if it replaces something.
        if shown | STATE.shown.get() != 0 {
            STATE.next.set(shown | ANNOUNCED);
        }
        (self.announced, self.ready_on) = (shown, VCOUNT.read());
        Ok(())
    }

    /// Makes the announced buffer the front one. Its picture must have been committed.
    #[inline(always)]
    pub(crate) fn flip(&mut self) {
        STATE.shown.set(self.announced);
        STATE.next.set(0);
        STATE.due.set(0);
        core::mem::swap(&mut self.front, &mut self.back);
        // If the commit was so late that the old program has started again, it must finish first.
        let running = STATE.running.get();
        if running != 0 && running != self.announced {
            self.wait_until_idle();
        }
    }

    /// Returns in VBlank, with no program running.
    #[cold]
    pub(super) fn wait_until_idle(&self) {
        let began = frames();
        while STATE.running.get() != 0 && frames() == began {
            wait_for_vblank();
        }
    }

    pub(crate) fn ready_on(&self) -> u16 {
        self.ready_on
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.running == 0
    }

    pub(crate) fn pause(&mut self) {
        self.running = 0;
        STATE.shown.set(0);
        self.wait_until_idle();
    }

    pub(crate) fn resume(&mut self) {
        self.running = u32::MAX;
        STATE.shown.set(self.buffers()[0].start);
    }

    /// Takes back the handler's mark, for a runtime whose commit does not write BLDALPHA.
    #[cfg(feature = "gba")]
    pub(crate) fn unmark() {
        let alpha = super::registers::address(crate::Register::BLDALPHA);
        if STATE.due.get() != 0 && alpha.read() == super::handler::MARK {
            alpha.write(STATE.unmarked.get() as u16);
        }
    }
}

impl Buffer {
    #[inline(never)]
    fn replan(&mut self, backend: Backend) -> Result<(), Error> {
        self.start = 0;
        let changed = self.plan.make(&self.table, backend, super::cut::cut)?;
        self.program.assemble(&self.table, &self.plan, changed);
        if !self.table.claims().is_empty() {
            self.start = self.program.address();
        }
        Ok(())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.pause();
        // A VBlank with nothing shown gives back the VCount interrupt.
        wait_for_vblank();
        IME.write(0);
        let Found { vector, dispstat, enabled, master } = self.found;
        // SAFETY: it is the handler that was there, and ours has nothing left to do.
        unsafe { VECTOR.write(vector) };
        let raised = raise::VBLANK | raise::HBLANK;
        let now = DISPSTAT.read();
        DISPSTAT.write(now & !raised | dispstat & raised);
        // If the game has taken up VCount meanwhile, it keeps it.
        let vcount = if now & raise::VCOUNT == 0 { interrupt::VCOUNT } else { 0 };
        let ours = interrupt::VBLANK | interrupt::HBLANK | vcount;
        IE.write(IE.read() & !ours | enabled & ours);
        #[cfg(feature = "agb")]
        drop(self.holds.take());
        IF.write(interrupt::HBLANK);
        STATE.runtime.set(0);
        IME.write(master);
    }
}

/// If the game has taken up VCount while the handler was asleep on it, wakes the handler by HBlank.
#[inline(always)]
pub(crate) fn keep_alarm() {
    if lost_alarm().is_some() {
        look_at_each_hblank();
    }
}

/// The line of an alarm that is no longer in DISPSTAT.
#[inline(always)]
fn lost_alarm() -> Option<u16> {
    let borrowed = STATE.borrowed.get();
    let differs = u32::from(DISPSTAT.read()) ^ borrowed;
    let is_lost = borrowed as u16 & raise::VCOUNT != 0
        && differs >> 8 | differs & u32::from(raise::VCOUNT) != 0
        // Otherwise it has only just rung.
        && STATE.borrowed.get() == borrowed;
    is_lost.then_some(borrowed as u16 >> 8)
}

#[cold]
#[inline(never)]
fn look_at_each_hblank() {
    let master = IME.read();
    IME.write(0);
    if let Some(alarm) = lost_alarm() {
        STATE.borrowed.set(NOT_BORROWED);
        let position = |line: u16| if line < 160 { line + 228 } else { line };
        // If its time has gone by, the handler must sleep through the rest of this frame.
        if position(VCOUNT.read()) + 1 < position(alarm) {
            DISPSTAT.write(DISPSTAT.read() | raise::HBLANK);
        }
    }
    IME.write(master);
}

/// Lets the CPU take interrupts. An emulator or loader that skips the BIOS may not have.
#[instruction_set(arm::a32)]
#[inline(never)]
pub(super) fn unmask_cpu() {
    // SAFETY: the runtimes mask by IME, and take this bit of CPSR to be clear.
    unsafe { asm!("mrs {0}, cpsr", "bic {0}, {0}, #0x80", "msr cpsr_c, {0}", out(reg) _) }
}

/// VBlanks so far. It wraps.
#[inline(always)]
pub(crate) fn frames() -> u32 {
    STATE.frames.get()
}

/// Sleeps until the next VBlank has begun, and its handlers have run.
#[instruction_set(arm::t32)] // The call's number has another place in an ARM instruction.
pub(crate) fn wait_for_vblank() {
    // SAFETY: VBlankIntrWait, a BIOS call that changes only the registers that any call may.
    unsafe { asm!("swi 5", clobber_abi("C")) }
}
