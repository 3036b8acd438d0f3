//! Installs the handler, and hands it one of two buffers while the game fills the other.

use core::{
    arch::{asm, global_asm},
    cell::UnsafeCell,
    marker::PhantomData,
};

use super::{
    program::{Assembler, Program, label},
    registers::{DISPSTAT, IE, IF, IME, VCOUNT, VECTOR, interrupt, raise},
};
use crate::{
    Backend, Error, LineTable,
    plan::{Plan, START_LINE},
    table::Store,
};

/// A BLDALPHA that no runtime commits, as its weights stop at 16. The handler writes it in the
/// VBlank of a commit. Finding it gone, it knows that the picture has changed and so must the
/// tables, even if the runtime is still tidying up and has not returned to us.
pub(crate) const MARK: u16 = 0x1F;

global_asm!(include_str!("handler.s"), MARK = const MARK, START_LINE = const START_LINE);

/// A word that the handler shares with the game's thread.
#[repr(transparent)]
struct Shared(UnsafeCell<u32>);

impl Shared {
    #[inline(always)]
    fn get(&self) -> u32 {
        // SAFETY: an aligned word is read in one instruction, which an interrupt cannot split.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline(always)]
    fn set(&self, value: u32) {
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
struct State {
    /// The program that each frame starts.
    shown: Shared,
    /// The program that waits for its picture to be committed.
    next: Shared,
    /// `next`, as it was when this VBlank began.
    due: Shared,
    /// The second part of the program that is running, until VBlank has run it.
    ending: Shared,
    frames: Shared,
    /// What [`MARK`] replaced.
    unmarked: Shared,
    runtime: Shared,
}

// SAFETY: its words are only reached through `Shared`, on one CPU.
unsafe impl Sync for State {}

unsafe extern "C" {
    // SAFETY: `handler.s` defines it, with this layout.
    #[link_name = "rasterline_state"]
    safe static STATE: State;
    fn rasterline_prime();
}

#[repr(C)]
struct Buffer {
    /// The back end that `plan` and `program` were made for.
    backend: Backend,
    /// The program's address; and the same, or 0 if it has nothing to do.
    address: u32,
    start: u32,
    plan: Plan,
    table: LineTable,
    program: Program,
}

struct Buffers([UnsafeCell<Buffer>; 2]);

// SAFETY: only the one `Engine` reaches them from Rust.
unsafe impl Sync for Buffers {}

#[unsafe(link_section = ".ewram.rasterline.buffers")]
static BUFFERS: Buffers = Buffers(
    [const {
        UnsafeCell::new(Buffer {
            backend: Backend::Interrupt,
            address: 0,
            start: 0,
            plan: Plan::EMPTY,
            table: LineTable::with_store(Store::new(true)),
            program: Program::EMPTY,
        })
    }; 2],
);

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
    /// Puts the handler in front of `runtime`, which is called with the other interrupts' flags.
    ///
    /// # Safety
    /// `runtime` must be safe to call in an interrupt, and to be interrupted by our handler.
    #[track_caller]
    pub(crate) unsafe fn install(runtime: unsafe extern "C" fn(u16)) -> Self {
        let master = IME.read();
        IME.write(0);
        let is_first = STATE.runtime.get() == 0;
        if !is_first {
            IME.write(master);
        }
        assert!(is_first, "there is already a Raster: drop it before making another");
        STATE.runtime.set(runtime as usize as u32);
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

        let [front, back] = &BUFFERS.0;
        let mut engine = Self {
            front,
            back,
            running: u32::MAX,
            ready_on: 0,
            announced: 0,
            found,
            stays_on_its_thread: PhantomData,
        };
        // An earlier engine may have left a frame in either.
        for _ in 0..2 {
            engine.back().clear();
            engine.back_buffer().start = 0;
            engine.back().forget_plan();
            core::mem::swap(&mut engine.front, &mut engine.back);
        }
        engine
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
        // SAFETY: as for `back_buffer`.
        unsafe { &(*self.back.get()).table }
    }

    #[inline(always)]
    fn front_buffer(&self) -> &Buffer {
        // SAFETY: Rust does not change the front buffer. The handler writes only cells that it
        // alone reads: the resting row of a readable register, the lines of such a register that no
        // claim has, and the bits around a field. Any value of them is a valid `u16`.
        unsafe { &*self.front.get() }
    }

    /// The table of the frame on screen, and its plan.
    pub(crate) fn front(&self) -> (&LineTable, &Plan) {
        let Buffer { table, plan, .. } = self.front_buffer();
        (table, plan)
    }

    /// The game's own value of a readable register that the frame on screen claims.
    #[cfg(feature = "agb")]
    pub(crate) fn resting_value(&self, claim: &crate::table::Claim) -> u16 {
        use super::registers::address;
        // On these lines a program is part of the way through reading the registers.
        while usize::from(VCOUNT.read()) >= START_LINE - 1 {}
        if STATE.ending.get() == 0 {
            return address(claim.shape.register()).read();
        }
        let cell = &self.front().0.store.halfwords(claim.place)[crate::table::RESTING_ROW];
        // SAFETY: it is a reference; the read is volatile because the handler wrote the cell.
        unsafe { core::ptr::read_volatile(cell) }
    }

    /// Readies the back buffer, and tells the handler that it goes with the next picture.
    #[inline(always)]
    pub(crate) fn announce(&mut self, backend: Backend) -> Result<(), Error> {
        let running = self.running;
        let back = self.back_buffer();
        // One test for all that is unusual, since a branch costs four instructions' time.
        let changed = back.table.change_since_plan() | back.backend as u8 ^ backend as u8;
        if changed | u8::from(back.plan.has_chores()) != 0 {
            back.prepare(backend, changed != 0)?;
        }
        let (program, shown) = (back.address, back.start & running);
        // An empty program has to be announced too, if it replaces one that is not.
        if shown | STATE.shown.get() != 0 {
            STATE.next.set(program);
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
        let ending = STATE.ending.get();
        if ending != 0 && !self.front_buffer().program.holds(ending) {
            self.wait_until_idle();
        }
    }

    /// Returns in VBlank, with no program running.
    #[cold]
    fn wait_until_idle(&self) {
        let began = frames();
        while STATE.ending.get() != 0 && frames() == began {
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
        STATE.shown.set(self.front_buffer().start);
    }

    /// Takes back the [`MARK`], for a runtime whose commit does not write BLDALPHA.
    #[cfg(feature = "gba")]
    pub(crate) fn unmark() {
        let alpha = super::registers::address(crate::Register::BLDALPHA);
        if STATE.due.get() != 0 && alpha.read() == MARK {
            alpha.write(STATE.unmarked.get() as u16);
        }
    }
}

impl Buffer {
    #[inline(never)]
    fn prepare(&mut self, backend: Backend, replan: bool) -> Result<(), Error> {
        let Self { table, program, .. } = self;
        if replan {
            let mut assembler = Assembler::new(program);
            self.plan = table.replan(backend, &mut |table, op| assembler.append(table, op))?;
            self.backend = backend;
            self.address = program.address();
            self.start = if table.is_empty() { 0 } else { self.address };
        }
        self.plan.complete(table);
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
        IF.write(interrupt::HBLANK);
        STATE.runtime.set(0);
        IME.write(master);
    }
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
