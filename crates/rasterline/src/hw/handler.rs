//! Gives the handler's assembly the names of what it shares with Rust, and does its chores.

use core::{arch::global_asm, mem::offset_of};

use super::{
    engine::Buffer,
    registers::{BIOS_FLAGS, IE, IME, VCOUNT, dma, interrupt},
    state::{GAMES_COLOURS, STATE, State},
};
use crate::{
    plan::budget,
    table::{Claim, MAX_CLAIMS, Place, RESTING_ROW, flag},
    value::EFFECT_COLOUR,
};

/// A bit that the engine sets after each commit, and that every commit of the runtime's clears. By
/// it the handler learns that the picture has changed, even if the game did not say so.
///
/// On agb it is the mosaic bit of OAM's last entry, which agb rewrites first and never sets.
pub(super) const MARK: u16 = 0x1000;

/// The line of VBlank on which the game's values are read, and line 0 is loaded.
pub(crate) const START_LINE: u16 = 216;
/// A VCount setting that DISPSTAT never has.
pub(super) const NO_ALARM: u32 = 1;
/// The first word of the entry that ends the handler's list.
pub(super) const END_OF_ENTRIES: u32 = ((flag::AFFINE | flag::DRIVEN) as u32) << 8;

/// The bits in which a scan of the claims notes what it has found: see `claims.s`.
pub(super) mod scan {
    /// Some write is for one line only.
    pub(in crate::hw) const HAS_SINGLE: u32 = 0x100;
    /// Some write is repeated on the next lines.
    pub(in crate::hw) const HAS_STREAM: u32 = 0x200;
    pub(in crate::hw) const STOPS_GAME: u32 = 0x400;
    /// A block that is being spread has had its turn.
    pub(in crate::hw) const HAS_CHUNK: u32 = 0x800;
    /// The writes are made at once, and not listed for an HBlank.
    pub(in crate::hw) const WRITES_NOW: u32 = 0x1000;
}

// The handler takes a claim's first four words in this order, and counts a look as a pair of writes.
const _: () = assert!(
    offset_of!(Claim, request.flags) == 1
        && offset_of!(Claim, request.resting) == 2
        && offset_of!(Claim, lines) == 4
        && offset_of!(Claim, place) == 8
        && offset_of!(Claim, register) == 12
        && budget::LOOK == budget::PAIR
);

global_asm!(
    include_str!("rows.s"),
    include_str!("claims.s"),
    include_str!("frame.s"),
    chores = sym chores,
    games_colours = sym GAMES_COLOURS,
    MARK = const MARK,
    START_LINE = const START_LINE,
    NO_ALARM = const NO_ALARM,
    EFFECT_COLOUR = const EFFECT_COLOUR,
    HAS_SINGLE = const scan::HAS_SINGLE,
    HAS_STREAM = const scan::HAS_STREAM,
    STOPS_GAME = const scan::STOPS_GAME,
    WRITES_NOW = const scan::WRITES_NOW,
    PAIR = const budget::PAIR,
    LOOKING_ROOM = const budget::LOOKING_ROOM,
    AFFINE_CYCLES = const budget::AFFINE,
    SLOW_AFFINE_CYCLES = const budget::SLOW_AFFINE,
    COLOUR = const flag::COLOUR,
    AFFINE = const flag::AFFINE,
    DRIVEN = const flag::DRIVEN,
    READABLE = const flag::READABLE,
    FIELD = const flag::FIELD,
    CONTINUED = const flag::CONTINUED,
    MERGED = const flag::MERGED,
    OUTLIVES_COMMIT = const flag::OUTLIVES_COMMIT,
    MAX_CLAIMS = const MAX_CLAIMS,
    RESTING_ROW = const RESTING_ROW,
    POOL_END = const Place::POOL_END,
    CLAIM_SIZE = const size_of::<Claim>(),
    CLAIM_COUNT = const offset_of!(Buffer, table.totals.on_screen),
    CLAIMS = const offset_of!(Buffer, table.claims),
    POOL = const offset_of!(Buffer, table.store.pool),
    PLAN_LEAD = const offset_of!(Buffer, plan.lead),
    PLAN_CHUNK = const offset_of!(Buffer, plan.chunk),
    STATE_SIZE = const size_of::<State>(),
    THIS_FRAME = const offset_of!(State, this_frame),
    IS_RUNNING = const offset_of!(State, this_frame.is_running),
    IS_FRESH = const offset_of!(State, this_frame.is_fresh),
    IS_WATCHING = const offset_of!(State, this_frame.is_watching),
    DMA_REGISTERS = const offset_of!(State, this_frame.dma_registers),
    CHORES = const offset_of!(State, chores),
    MIX_IS_DUE = const offset_of!(State, chores.mix_is_due),
    GAME_IS_STOPPED = const offset_of!(State, chores.game_is_stopped),
    BLOCKERS = const offset_of!(State, blockers),
    COMMITTING = const offset_of!(State, blockers.committing),
    WAITING = const offset_of!(State, waiting),
    DMA_FIRST = const offset_of!(State, dma_first),
    DMA_TOP = const offset_of!(State, dma_top),
    DMA_SECOND_ROW = const offset_of!(State, dma_second_row),
    AFFINE_DMA = const super::dma::EACH_HBLANK | dma::WORDS | 4,
    LEAD = const offset_of!(State, lead),
    CHUNK = const offset_of!(State, chunk),
    SHOWN = const offset_of!(State, shown),
    ANNOUNCED = const offset_of!(State, announced),
    DUE = const offset_of!(State, due),
    MARKED = const offset_of!(State, marked),
    NEXT_LINE = const offset_of!(State, next_line),
    SAME_UNTIL = const offset_of!(State, same_until),
    DISPSTAT = const offset_of!(State, dispstat),
    ALARM = const offset_of!(State, alarm),
    FRAMES = const offset_of!(State, frames),
    FIRST_FREE_SPRITE = const offset_of!(State, first_free_sprite),
    SPRITES_END = const offset_of!(State, sprites_end),
    LEFT_PENDING = const offset_of!(State, left_pending),
    RUNTIME = const offset_of!(State, runtime),
    MIX_LINE = const offset_of!(State, mix_line),
);

unsafe extern "C" {
    pub(super) fn rasterline_prime();
    fn rasterline_nudge();
}

/// The body of the job that runs the runtime's `handlers` for the interrupts in `flags`.
///
/// While a frame's rows are coming, they are *shielded*: our interrupts can break into them, and no others
/// can. Otherwise they run with IME off, as the runtime would run them, so that one which turns IME on
/// lets the others in.
#[inline]
pub(super) fn run_handlers(flags: u16, enabled: u16, handlers: impl FnOnce()) -> u32 {
    if STATE.this_frame.is_running.get() | STATE.always_shields.get() {
        IE.write(enabled & (interrupt::HBLANK | interrupt::VCOUNT));
    } else {
        IME.write(0);
        IE.write(enabled & !flags);
    }
    let depth = STATE.blockers.depth.get();
    STATE.blockers.depth.set(depth + 1);
    handlers();
    STATE.blockers.depth.set(depth);
    // If handlers have kept a frame from starting, every later one is shielded.
    if STATE.next_line.get() < 0 && !(160..START_LINE + 4).contains(&VCOUNT.read()) {
        STATE.always_shields.set(true);
    }
    0
}

/// The job that mixes sound, and keeps the game stopped. Any interrupt may break into it.
extern "C" fn chores(_: u16, enabled: u16) -> u32 {
    STATE.blockers.depth.set(1);
    IE.write(enabled);
    if STATE.chores.mix_is_due.get() {
        // If VBlank came just before agb's wait, that has returned at once without taking the BIOS's
        // flag. The commit has begun all the same, and has the sound mixed when it is done.
        if STATE.due.get() != 0 && BIOS_FLAGS.read() & interrupt::VBLANK != 0 {
            STATE.blockers.committing.set(true);
        } else {
            STATE.chores.mix_is_due.set(false);
            STATE.mixer.get().inspect(|mix| mix());
        }
    }
    while STATE.chores.game_is_stopped.get() {}
    IE.write(enabled & (interrupt::HBLANK | interrupt::VCOUNT));
    STATE.blockers.depth.set(0);
    0
}

/// Has the handler look at what the game has changed, as if an interrupt had come.
#[cold]
pub(super) fn nudge() {
    if STATE.runtime.get().is_some() && IME.read() != 0 {
        // SAFETY: the vector is the handler's, and interrupts are on, so it may run here.
        unsafe { rasterline_nudge() }
    }
}

/// Has the handler do any chores that have had to wait.
#[inline]
pub(super) fn resume_chores() {
    if STATE.chores.mix_is_due.get() | STATE.chores.game_is_stopped.get() {
        nudge();
    }
}

/// Runs `work`, and has sound that falls due meanwhile mixed after it.
#[inline]
pub(crate) fn without_chores<T>(work: impl FnOnce() -> T) -> T {
    let locks = STATE.blockers.locks.get();
    STATE.blockers.locks.set(locks + 1);
    // SAFETY: there is no instruction. It keeps the work from being moved before the lock.
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) };
    let result = work();
    STATE.blockers.locks.set(locks);
    resume_chores();
    result
}
