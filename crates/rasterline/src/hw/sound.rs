//! Lends agb's mixer to the handler, which mixes in VBlank.
//!
//! The mixer copies each channel by DMA, which stops the CPU for most of a line. During the picture
//! that would make rows late.

use alloc::boxed::Box;
use core::ptr::NonNull;

use agb::sound::mixer::{Mixer, SoundChannel};

use super::{
    engine::{frames, is_installed, is_running},
    handler::{MIX_LINE, without_chores},
    registers::{IE, VCOUNT, interrupt},
    state::{STATE, Shared},
};

static MIXER: Shared<Option<NonNull<Mixer<'static>>>> = Shared::new(None);
/// The frame in which it last mixed.
static MIXED_ON: Shared<u32> = Shared::new(0);

/// A mixer on the heap, which the handler may use whenever no call of ours has it.
pub(crate) struct Lent<'gba>(NonNull<Mixer<'gba>>);

impl<'gba> Lent<'gba> {
    pub(crate) fn new(mut mixer: Mixer<'gba>) -> Self {
        // It starts with its spare buffers full, so that the moment of mixing may vary.
        mixer.frame();
        mixer.frame();
        let mixer = NonNull::from(Box::leak(Box::new(mixer)));
        MIXER.set(Some(mixer.cast()));
        STATE.mixer.set(Some(mix_once));
        Self(mixer)
    }

    #[inline]
    pub(crate) fn with<T>(&mut self, work: impl FnOnce(&mut Mixer<'gba>) -> T) -> T {
        // SAFETY: the only other user is the handler's chore, which waits.
        without_chores(|| work(unsafe { self.0.as_mut() }))
    }

    /// Mixes at once if there is no engine to do it, or if this is a better moment than the engine's.
    pub(crate) fn mix_if_safe(&mut self) {
        if !is_installed() {
            self.with(Mixer::frame);
        } else if (160..MIX_LINE).contains(&VCOUNT.read()) && STATE.blockers.depth.get() == 0 {
            without_chores(|| mix_once());
        }
    }
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        STATE.mixer.set(None);
        MIXER.set(None);
        // SAFETY: it came from a box, and the handler no longer knows of it.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

/// Mixes, unless that has been done in this frame, or so late that rows are being written.
extern "C" fn mix_once() {
    let is_too_late = is_running() && VCOUNT.read() < 160;
    if let Some(mut mixer) = MIXER.get().filter(|_| MIXED_ON.get() != frames() && !is_too_late) {
        MIXED_ON.set(frames());
        // SAFETY: it is called only as a chore, or with chores held off, and never inside `with`. The
        // mixer's lifetime is only a marker.
        unsafe { mixer.as_mut() }.frame();
    }
}

#[inline]
pub(crate) fn has_lent_mixer() -> bool {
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
