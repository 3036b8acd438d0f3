//! Puts the handler in front of a C game's dispatcher, and keeps it there.
//!
//! A dispatcher, such as libtonc's or libgba's, is whatever the game has written to the interrupt
//! vector. It expects IRQ mode, finds its work in IE and IF, and runs handlers with IME off.

use core::ops::Range;

use super::{
    engine::{BUFFERS, Engine, Runtime, is_installed, is_running, keep_interrupts, masked},
    handler::{NO_ALARM, nudge, run_handlers},
    registers::{DISPSTAT, IE, IF, IME, VCOUNT, VECTOR, interrupt, raise},
    state::{GAMES_COLOURS, STATE, Shared},
};

const EWRAM: Range<u32> = 0x0200_0000..0x0204_0000;
const IWRAM: Range<u32> = 0x0300_0000..0x0300_8000;
const ROM: Range<u32> = 0x0800_0000..0x0A00_0000;

/// The most lines for which an interrupt of the game's is put off, for the sake of the rows.
const LONGEST_WAIT: u32 = 8;
/// A `next_line` above every line, by which the handler knows that it is late.
const MISSED: i32 = -128;

/// The game's dispatcher, or 0 if it has none.
static DISPATCHER: Shared<u32> = Shared::new(0);
static AFTER_VBLANK: Shared<Option<fn()>> = Shared::new(None);

core::arch::global_asm!(include_str!("c.s"));

unsafe extern "C" {
    fn rasterline_dispatch(dispatcher: u32, flag: u16, others: u16) -> u32;
}

/// Clears the tables, as not every start-up code does. It fails, and does nothing, unless the game's
/// linker script has put them in EWRAM and the handler in IWRAM.
pub fn ready_memory() -> bool {
    static IS_READY: Shared<bool> = Shared::new(false);
    let is_in_ewram = |start: usize, size: usize| {
        EWRAM.contains(&(start as u32)) && (start + size) as u32 <= EWRAM.end
    };
    if !IS_READY.get()
        && IWRAM.contains(&label!(rasterline_state))
        && is_in_ewram((&raw const BUFFERS).addr(), size_of_val(&BUFFERS))
        && is_in_ewram((&raw const GAMES_COLOURS).addr(), size_of_val(&GAMES_COLOURS))
    {
        // SAFETY: all of it is in cells, its first value is zeros, and no engine has used it yet.
        unsafe { (&raw const BUFFERS).cast_mut().write_bytes(0, 1) };
        IS_READY.set(true);
    }
    IS_READY.get()
}

/// Whether the caller is one of the game's interrupt handlers.
#[inline]
pub fn is_in_handler() -> bool {
    STATE.blockers.depth.get() != 0
}

/// The same, as far as it can be told before the engine sees the game's interrupts.
#[instruction_set(arm::a32)]
#[inline(never)]
pub fn is_in_irq_mode() -> bool {
    let status: u32;
    // SAFETY: it only reads the CPU's mode.
    unsafe { core::arch::asm!("mrs {}, cpsr", out(reg) status, options(nomem, nostack)) };
    status & 0x1F == 0x12
}

/// Whether the game has switched the HBlank interrupt on for itself.
#[inline]
pub fn has_hblank() -> bool {
    let is_games = || {
        let ours = || if is_installed() { STATE.dispstat.get() as u16 } else { 0 };
        let raised = DISPSTAT.read() & raise::HBLANK;
        raised != 0 && raised & ours() == 0 && IE.read() & interrupt::HBLANK != 0
    };
    // The handler may change DISPSTAT during the first look.
    is_games() && masked(is_games)
}

/// Starts the engine. `after_vblank` is called in each VBlank's interrupt, after the dispatcher.
pub(crate) fn install(after_vblank: fn()) -> Engine {
    assert!(ready_memory(), "the linker script has misplaced the engine");
    AFTER_VBLANK.set(Some(after_vblank));
    adopt(VECTOR.read() as u32);
    if IE.read() & interrupt::VCOUNT == 0 {
        // A flash cart's menu has left it, and the engine would take it for the game's.
        DISPSTAT.write(DISPSTAT.read() & !raise::VCOUNT);
    }
    STATE.left_pending.set(u32::MAX);
    // SAFETY: `serve` expects to be interrupted by the handler, which touches nothing of the game's.
    unsafe { Engine::install(Runtime { handlers: job, nests: false, commits: false }) }
}

unsafe extern "C" fn job(flags: u16, enabled: u16, afterwards: *mut u16) -> u32 {
    // SAFETY: it is on the handler's stack, which nothing else reads until this returns.
    run_handlers(flags, enabled, || serve(flags, unsafe { &mut *afterwards }))
}

/// Runs `end`, which drops the engine, and leaves the interrupts to the game's latest dispatcher.
pub(crate) fn uninstall(end: impl FnOnce()) {
    let master = IME.read();
    IME.write(1);
    keep_vector();
    let dispatcher = DISPATCHER.get();
    end();
    IME.write(0);
    // SAFETY: it is what the game last put there, or 0 with no interrupt on.
    unsafe { VECTOR.write(dispatcher as usize) };
    if dispatcher != 0 {
        DISPSTAT.write(DISPSTAT.read() | raise::VBLANK);
        IE.write(IE.read() | interrupt::VBLANK);
        IME.write(master);
    }
}

/// Takes the vector back if the game has written it, as `irq_init` does, and the interrupts too.
#[inline]
pub(crate) fn keep_vector() {
    if !(label!(rasterline_handler)..label!(rasterline_state)).contains(&(VECTOR.read() as u32)) {
        take_vector_back();
    }
    keep_interrupts();
}

#[cold]
fn take_vector_back() {
    IME.write(0);
    adopt(VECTOR.read() as u32);
    if is_running() {
        STATE.next_line.set(MISSED);
        STATE.same_until.set(MISSED);
    }
    // SAFETY: interrupts are off, and from there the handler finds its place by the beam.
    unsafe { VECTOR.write(label!(rasterline_asleep) as usize) };
    IE.write(IE.read() | interrupt::VIDEO);
    IME.write(1);
    nudge();
}

/// A game that has no dispatcher has 0 in the vector, or what a flash cart's menu left there.
fn adopt(vector: u32) {
    let is_code = [EWRAM, IWRAM, ROM].iter().any(|memory| memory.contains(&vector));
    DISPATCHER.set(if is_code && vector.is_multiple_of(4) { vector } else { 0 });
}

/// Has the dispatcher serve one of the interrupts in `flags`, which are still pending. The others
/// come again. `enabled` is the IE that the handler puts back when this returns.
fn serve(flags: u16, enabled: &mut u16) {
    if flags == interrupt::VBLANK {
        dispatch(flags, enabled);
        AFTER_VBLANK.get().inspect(|after| after());
    } else if *enabled & interrupt::VBLANK == 0 && STATE.blockers.depth.get() == 1 {
        // It has broken into a job of the handler's, which would undo any change that the game made
        // to IE. It comes again after that job.
        *enabled &= !flags;
    } else {
        wait_for_room();
        let (first, line) = (flags & flags.wrapping_neg(), u32::from(VCOUNT.read()));
        dispatch(if games_vcount_has_come() { interrupt::VCOUNT } else { first }, enabled);
        // If the handler's alarm came just as the dispatcher began, that has acknowledged it.
        let alarm = STATE.alarm.get();
        if alarm != NO_ALARM
            && [line, if line == 227 { 0 } else { line + 1 }].contains(&(alarm >> 8))
        {
            nudge();
        }
    }
}

#[inline]
fn dispatch(flag: u16, enabled: &mut u16) {
    let dispatcher = DISPATCHER.get();
    if dispatcher != 0 {
        // These can break into a handler that turns IME on: the game's own, and ours.
        let others = *enabled & !interrupt::VIDEO | IE.read();
        // SAFETY: the game has put it in the vector, and this calls it as the BIOS would have.
        let both = unsafe { rasterline_dispatch(dispatcher, flag, others) };
        let (during, after) = ((both >> 16) as u16, both as u16);
        let changed = (during ^ after) & !interrupt::VIDEO;
        *enabled = *enabled & !changed | after & changed;
    }
    // The engine has switched these on, so the game may know nothing of them.
    IF.write(if dispatcher == 0 { flag } else { flag & interrupt::VIDEO });
}

/// No row can be written while the dispatcher runs. So if rows are coming, this waits for the start
/// of a line on which the handler has nothing to set up, which leaves the dispatcher most of that line.
fn wait_for_room() {
    for _ in 0..LONGEST_WAIT {
        let (line, next) = (VCOUNT.read(), STATE.next_line.get());
        let lines_left = next - if line < 160 { i32::from(line) } else { i32::from(line) - 228 };
        let is_clear = DISPSTAT.read() & raise::HBLANK == 0 && lines_left > 3;
        if is_clear || !is_running() || line == 159 || games_vcount_has_come() {
            return;
        }
        while VCOUNT.read() == line {}
        if STATE.next_line.get() == next {
            return;
        }
    }
}

/// It comes at the start of a line, and may be needed within it. While one of the game's handlers is
/// being served, the handler leaves it pending and takes it out of IE.
fn games_vcount_has_come() -> bool {
    IF.read() & !IE.read() & interrupt::VCOUNT != 0
}
