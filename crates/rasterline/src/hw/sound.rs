//! Lends agb's mixer to the handler, which mixes in VBlank.
//!
//! The mixer copies each channel by DMA, which stops the CPU for most of a line. During the picture
//! that would make rows late.

use alloc::boxed::Box;
use core::{marker::PhantomData, ptr::NonNull};

use agb::sound::mixer::{Mixer, SoundChannel};

use super::{
    engine::{frames, is_installed, is_running},
    handler::without_chores,
    registers::{DMA1_CONTROL, FIFOS, IE, VCOUNT, dma, interrupt},
    state::{STATE, Shared},
};

const LINES: u16 = 228;
/// The line on which sound is mixed, unless it takes so long that it has to begin sooner. The lines
/// before it are the game's, to copy what it needs to in VBlank.
const USUAL_LINE: u16 = 176;
/// After its last copy, the mixer works for at least so many more lines.
const LINES_AFTER_COPIES: u16 = 6;

static MIXER: Shared<Option<NonNull<Mixer<'static>>>> = Shared::new(None);
/// The frame in which it last mixed.
static MIXED_ON: Shared<u32> = Shared::new(0);
/// The most lines that mixing has lately taken, and whether the last frame's came too late for that.
static LONGEST: Shared<u16> = Shared::new(0);
static WAS_LATE: Shared<bool> = Shared::new(false);
/// Whether the FIFOs have had their [padding](pad_fifos).
static IS_PADDED: Shared<bool> = Shared::new(false);

/// A mixer on the heap, which the handler may use whenever no call of ours has it.
///
/// Its lifetime is kept out of what is dropped, so that a game can hold `&'a mut Mixer<'a>`, as it can
/// of agb's. The mixer's own lifetime is only a marker.
pub(crate) struct Lent<'gba>(Owned, PhantomData<Mixer<'gba>>);

struct Owned(NonNull<Mixer<'static>>);

impl<'gba> Lent<'gba> {
    pub(crate) fn new(mut mixer: Mixer<'gba>) -> Self {
        // It starts with its spare buffers full, so that the moment of mixing may vary.
        mixer.frame();
        mixer.frame();
        let mixer = NonNull::from(Box::leak(Box::new(mixer)));
        MIXER.set(Some(mixer.cast()));
        STATE.mixer.set(Some(mix_once));
        leave_time_for(0);
        IS_PADDED.set(false);
        Self(Owned(mixer.cast()), PhantomData)
    }

    #[inline]
    pub(crate) fn with<T>(&mut self, work: impl FnOnce(&mut Mixer<'gba>) -> T) -> T {
        // SAFETY: the only other user is the handler's chore, which waits.
        without_chores(|| work(unsafe { self.0.0.cast().as_mut() }))
    }

    /// Mixes at once if there is no engine to do it, or if this is a better moment than the engine's.
    pub(crate) fn mix_if_safe(&mut self) {
        if !is_installed() {
            self.with(Mixer::frame);
        } else if (160..USUAL_LINE).contains(&VCOUNT.read()) && STATE.blockers.depth.get() == 0 {
            without_chores(|| mix_once());
        }
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        STATE.mixer.set(None);
        STATE.mix_line.set(0);
        MIXER.set(None);
        // SAFETY: it came from a box, and the handler no longer knows of it.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

/// Mixes, unless that has been done in this frame, or its copies would hold rows up.
extern "C" fn mix_once() {
    let (line, longest) = (VCOUNT.read(), LONGEST.get());
    if MIXED_ON.get() == frames() || is_running() && line < 160 {
        return;
    }
    MIXED_ON.set(frames());
    // The spare buffers cover a frame that is skipped, but not a game that is always late.
    let last_line = (LINES + LINES_AFTER_COPIES - longest).max(USUAL_LINE + 2);
    let is_late = line > last_line && STATE.shown.get() != 0;
    let was_late = WAS_LATE.get();
    WAS_LATE.set(is_late);
    if let Some(mut mixer) = MIXER.get().filter(|_| was_late || !is_late) {
        // SAFETY: it is called only as a chore, or with chores held off, and never inside `with`. The
        // mixer's lifetime is only a marker.
        unsafe { mixer.as_mut() }.frame();
        let now = VCOUNT.read();
        let lines = if now < line { now + LINES - line } else { now - line };
        leave_time_for(
            lines.max(longest.saturating_sub(u16::from(frames().is_multiple_of(64)))).min(64),
        );
    }
}

/// Has the handler mix early enough for mixing that takes so many lines.
fn leave_time_for(lines: u16) {
    LONGEST.set(lines);
    STATE.mix_line.set(i32::from((LINES - lines).min(USUAL_LINE)) - i32::from(LINES) + 1);
}

/// Call it just before the mixer's interrupt handler. That must restart the sound's DMA before the FIFOs
/// next ask for samples, which they do two samples after the interrupt. Eight samples of silence, once,
/// put every such request off by as many, so that a heavy row cannot make the handler late.
#[inline]
pub(super) fn pad_fifos() {
    let is_starting = DMA1_CONTROL.read() & (dma::ENABLE >> 16) as u16 == 0;
    if has_lent_mixer() && (is_starting || !IS_PADDED.get()) {
        IS_PADDED.set(true);
        FIFOS.iter().chain(FIFOS.iter()).for_each(|fifo| fifo.write(0));
    }
}

#[inline]
fn has_lent_mixer() -> bool {
    STATE.mixer.get().is_some()
}

/// Whether the game has a mixer that it has not lent.
#[inline]
pub(crate) fn has_unknown_mixer() -> bool {
    IE.read() & interrupt::TIMER_1 != 0 && !has_lent_mixer()
}

pub(crate) fn copy_of(channel: &SoundChannel) -> SoundChannel {
    const { assert!(!core::mem::needs_drop::<SoundChannel>()) };
    // SAFETY: a channel is a static slice and some numbers, and owns nothing.
    unsafe { core::ptr::read(channel) }
}
