//! Installs the handler, and hands it one of two buffers while the game fills the other.

use core::{arch::asm, cell::UnsafeCell, marker::PhantomData};

use super::{
    dma::Stream,
    handler::{END_OF_ENTRIES, MARK, NO_ALARM, START_LINE, nudge, rasterline_prime, resume_chores},
    registers::{BIOS_FLAGS, DISPSTAT, IE, IF, IME, VCOUNT, VECTOR, address, interrupt, raise},
    state::{Job, STATE, Shared},
};
use crate::{Backend, Error, LineTable, Register, plan::Plan};

/// A table, and the plan that was made for it.
///
/// The game can swap the table for another of its own. That is harmless: a table's claims are sound
/// whoever filled it, and the plan is made once the game has let go of it.
#[repr(C)]
pub(super) struct Buffer {
    pub(super) plan: Plan,
    pub(super) table: LineTable,
}

pub(super) struct Buffers([UnsafeCell<Buffer>; 2]);

// SAFETY: only the one `Engine` reaches them from Rust, and the handler only reads them.
unsafe impl Sync for Buffers {}

/// Every byte is 0, so on agb and in C they take no room in the cartridge. The `gba` crate's zeroed
/// statics are in IWRAM, where they would not fit.
#[cfg_attr(feature = "c", unsafe(link_section = ".sbss"))]
#[cfg_attr(
    not(any(feature = "agb", feature = "c")),
    unsafe(link_section = ".ewram.rasterline.buffers")
)]
pub(super) static BUFFERS: Buffers =
    Buffers([const { UnsafeCell::new(Buffer { plan: Plan::NONE, table: LineTable::new() }) }; 2]);

/// Has the mark for a runtime that never commits by itself.
static OWN_MARK: Shared<u32> = Shared::new(0);

/// What the engine must know of a runtime.
pub(super) struct Runtime {
    /// Serves the other interrupts, through [`run_handlers`](super::handler::run_handlers).
    pub(super) handlers: Job,
    /// Whether one of its handlers may let other interrupts in, by turning IME on.
    pub(super) nests: bool,
    /// Whether it has a commit of its own, which rewrites all of OAM.
    pub(super) commits: bool,
}

/// The running handler. There is at most one.
///
/// The handler and DMA0 only ever read statics, so forgetting this is harmless: the last frame stays
/// on screen. They never use the back buffer before its commit has been announced.
pub(crate) struct Engine {
    front: &'static UnsafeCell<Buffer>,
    back: &'static UnsafeCell<Buffer>,
    shows_effects: bool,
    runtime_commits: bool,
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
    /// Puts the handler in front of the runtime's.
    ///
    /// # Safety
    /// Its `handlers` must be safe to call in an interrupt, and to be interrupted by our handler.
    #[track_caller]
    pub(super) unsafe fn install(runtime: Runtime) -> Self {
        assert!(!is_installed(), "there is already a Raster: drop it before making another");
        let master = IME.read();
        IME.write(0);
        let found =
            Found { vector: VECTOR.read(), dispstat: DISPSTAT.read(), enabled: IE.read(), master };
        STATE.runtime.set(Some(runtime.handlers));
        STATE.always_shields.set(!runtime.nests);
        let entry = |index: u16| address(Register::OAM.plus(4 * index)).as_usize() as u32;
        let own_mark = (&raw const OWN_MARK).expose_provenance() as u32;
        STATE.marked.set(if runtime.commits { entry(127) } else { own_mark });
        STATE.sprites_end.set(entry(127) + if runtime.commits { 0 } else { 8 });
        STATE.first_free_sprite.set(entry(0));
        STATE.alarm.set(NO_ALARM);
        STATE.next_line.set(i32::MAX);
        drop_entries();
        // SAFETY: interrupts are off. With nothing shown, the handler only passes interrupts on.
        unsafe {
            rasterline_prime();
            VECTOR.write(label!(rasterline_asleep) as usize);
        }
        IE.write(found.enabled | interrupt::VIDEO);
        IME.write(1);
        unmask_cpu();
        nudge();

        let [front, back] = &BUFFERS.0;
        for buffer in [front, back] {
            // SAFETY: there is no other engine, and the handler is showing neither.
            let table = unsafe { &mut (*buffer.get()).table };
            table.clear();
            table.store.is_engines = true;
        }
        Self {
            front,
            back,
            shows_effects: true,
            runtime_commits: runtime.commits,
            found,
            stays_on_its_thread: PhantomData,
        }
    }

    #[inline]
    fn back_buffer(&mut self) -> &mut Buffer {
        // SAFETY: there is one engine, and the handler does not use the back buffer.
        unsafe { &mut *self.back.get() }
    }

    /// The table for the next frame.
    #[inline]
    pub(crate) fn back(&mut self) -> &mut LineTable {
        &mut self.back_buffer().table
    }

    /// The table for the next frame, to read.
    #[inline]
    pub(crate) fn back_ref(&self) -> &LineTable {
        // SAFETY: a buffer changes only through `&mut self`.
        unsafe { &(*self.back.get()).table }
    }

    /// The table of the frame on screen, and its plan.
    #[inline]
    pub(crate) fn front(&self) -> (&LineTable, &Plan) {
        // SAFETY: as for `back_ref`.
        let Buffer { table, plan } = unsafe { &*self.front.get() };
        (table, plan)
    }

    /// A buffer as the handler is told of it.
    #[inline]
    fn address_of(&self, buffer: &UnsafeCell<Buffer>, table: &LineTable) -> u32 {
        let is_shown = self.shows_effects && table.totals.on_screen != 0;
        if is_shown { buffer.get().expose_provenance() as u32 } else { 0 }
    }

    /// Plans the back buffer, and tells the handler that it goes with the next VBlank's commit.
    #[inline]
    pub(crate) fn announce(&mut self, backend: Backend) -> Result<(), Error> {
        self.prepare(backend)?;
        // The BIOS clears this as it begins to wait, which tells the handler that it has.
        BIOS_FLAGS.write(BIOS_FLAGS.read() | interrupt::VBLANK);
        STATE.waiting.set(true);
        Ok(())
    }

    /// As `announce`, for a game that goes on running until that VBlank.
    #[cfg(feature = "c")]
    #[inline]
    pub(crate) fn hand_over(&mut self, backend: Backend) -> Result<(), Error> {
        self.prepare(backend)?;
        STATE.due.set(STATE.announced.get());
        Ok(())
    }

    #[inline]
    fn prepare(&mut self, backend: Backend) -> Result<(), Error> {
        let Buffer { plan, table } = self.back_buffer();
        plan.make(table, backend)?;
        STATE.announced.set(self.address_of(self.back, self.back_ref()));
        Ok(())
    }

    /// Makes the announced buffer the front one. Its picture must have been committed.
    #[inline]
    pub(crate) fn flip(&mut self) {
        // If the commit was so late that a frame has started, the handler changes over by itself.
        if STATE.this_frame.is_running.get() {
            nudge();
        }
        let shown = STATE.announced.get();
        STATE.shown.set(shown);
        let marked = core::ptr::with_exposed_provenance_mut::<u16>(STATE.marked.get() as usize);
        // SAFETY: it is an entry of OAM, or `OWN_MARK`.
        unsafe { marked.write_volatile(marked.read_volatile() | MARK) };
        STATE.waiting.set(false);
        STATE.due.set(0);
        core::mem::swap(&mut self.front, &mut self.back);

        let (table, Plan { burst, .. }) = self.front();
        let stream = if shown == 0 { None } else { Stream::of(burst, table) };
        masked(|| {
            if !STATE.this_frame.is_running.get() {
                drop_entries();
                if VCOUNT.read() >= 160 {
                    STATE.this_frame.is_fresh.set(true);
                    if let Some(stream) = stream {
                        stream.start();
                        if burst.is_whole_frame && self.runtime_commits {
                            sleep_through_frame();
                        }
                    }
                }
            }
        });
        STATE.blockers.committing.set(false);
        resume_chores();
    }

    /// Says that the picture has been committed, for a runtime that has no commit of its own.
    #[cfg(any(feature = "gba", feature = "c"))]
    pub(crate) fn take_mark() {
        OWN_MARK.set(0);
    }

    pub(crate) fn shows_effects(&self) -> bool {
        self.shows_effects
    }

    /// Switched off, it returns once the registers are the game's own and DMA0 is stopped.
    pub(crate) fn set_effects(&mut self, are_on: bool) {
        if are_on == self.shows_effects {
            return;
        }
        self.shows_effects = are_on;
        let (began, frame) = (frames(), &STATE.this_frame);
        // A frame whose DMA has been started must have the handler's part too.
        while frames() == began && frame.dma_registers.get() != 0 {}
        STATE.shown.set(self.address_of(self.front, self.front().0));
        let began = frames();
        while !are_on && frames() == began && frame.is_running.get() {}
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.set_effects(false);
        IME.write(0);
        let Found { vector, dispstat, enabled, master } = self.found;
        // SAFETY: it is the handler that was there, and ours has nothing left to do.
        unsafe { VECTOR.write(vector) };
        // If the game has taken up VCount meanwhile, it keeps it.
        let now = DISPSTAT.read();
        let has_vcount = now & raise::VCOUNT != 0 && u32::from(now & 0xFF20) != STATE.alarm.get();
        let kept = if has_vcount { 0xFF00 | raise::VCOUNT } else { 0 };
        DISPSTAT.write(now & kept | dispstat & !kept & !raise::VCOUNT);
        let ours = interrupt::VIDEO & !if has_vcount { interrupt::VCOUNT } else { 0 };
        IE.write(IE.read() & !ours | enabled & ours);
        IF.write(ours & !interrupt::VBLANK);
        STATE.runtime.set(None);
        STATE.chores.mix_is_due.set(false);
        IME.write(master);
    }
}

pub(crate) fn is_installed() -> bool {
    STATE.runtime.get().is_some()
}

/// Empties the handler's copy of the last frame's claims, whose table is about to be refilled.
#[inline]
fn drop_entries() {
    let entries =
        core::ptr::with_exposed_provenance_mut::<u32>(label!(rasterline_entries) as usize);
    // SAFETY: the handler reads its entries only while a frame is running, or to end one.
    unsafe { entries.write_volatile(END_OF_ENTRIES) };
}

/// Takes back the handler's alarm for the start of a frame in which DMA0 leaves it nothing to do.
/// Interrupts must be off.
#[inline]
fn sleep_through_frame() {
    if STATE.alarm.get() == u32::from(START_LINE << 8 | raise::VCOUNT) {
        DISPSTAT.write(raise::VBLANK);
        STATE.dispstat.set(raise::VBLANK.into());
        STATE.alarm.set(NO_ALARM);
        STATE.next_line.set(i32::MAX);
    }
}

/// Runs `work` with interrupts off.
#[inline]
pub(super) fn masked<T>(work: impl FnOnce() -> T) -> T {
    let master = IME.read();
    IME.write(0);
    let result = work();
    IME.write(master);
    result
}

/// Gives the handler its interrupts back, if the game has changed DISPSTAT or IE under it.
#[inline]
pub(crate) fn keep_interrupts() {
    let is_changed = (u32::from(DISPSTAT.read()) ^ STATE.dispstat.get()) >> 3 != 0;
    if is_changed || IE.read() & interrupt::VIDEO != interrupt::VIDEO {
        take_interrupts_back();
    }
}

#[cold]
fn take_interrupts_back() {
    masked(|| {
        IE.write(IE.read() | interrupt::VIDEO);
        DISPSTAT
            .write(DISPSTAT.read() | raise::VBLANK | STATE.dispstat.get() as u16 & raise::HBLANK);
    });
    nudge();
}

/// Tells the handler which entry of OAM is the first after the runtime's sprites.
#[cfg(feature = "agb")]
pub(crate) fn set_first_free_sprite(entry: usize) {
    STATE.first_free_sprite.set((address(Register::OAM).as_usize() + 8 * entry) as u32);
}

/// Whether the handler has started the frame that is on screen, or is about to be.
#[cfg(any(feature = "agb", feature = "c"))]
#[inline]
pub(crate) fn is_running() -> bool {
    STATE.this_frame.is_running.get()
}

/// Lets the CPU take interrupts. An emulator or loader that skips the BIOS may not have.
#[instruction_set(arm::a32)]
#[inline(never)]
pub(super) fn unmask_cpu() {
    // SAFETY: the runtimes mask by IME, and take this bit of CPSR to be clear.
    unsafe { asm!("mrs {0}, cpsr", "bic {0}, {0}, #0x80", "msr cpsr_c, {0}", out(reg) _) }
}

/// VBlanks so far. It wraps.
#[inline]
pub(crate) fn frames() -> u32 {
    STATE.frames.get()
}

/// Sleeps until the next VBlank has begun, and its handlers have run.
#[instruction_set(arm::t32)] // The call's number has another place in an ARM instruction.
pub(crate) fn wait_for_vblank() {
    // SAFETY: VBlankIntrWait, a BIOS call that changes only the registers that any call may.
    unsafe { asm!("swi 5", clobber_abi("C")) }
}
