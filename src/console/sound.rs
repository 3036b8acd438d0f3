//! Stops and starts agb's mixer, and plays the tune from an interrupt while the main loop is busy.

use agb::interrupt::{Interrupt, add_interrupt_handler};

use super::{DMA_CONTROL, Register, register};
use crate::music::Music;

const SOUNDCNT_X: Register = register(0x084);
const TIMER_CONTROL: [Register; 2] = [register(0x102), register(0x106)];

/// The same bit in a timer's control and in SOUNDCNT_X.
const ENABLE: u16 = 1 << 7;

/// Stops or starts the mixer's timers and output. agb cannot: even when dropped, its mixer leaves
/// them running. The timer's interrupt starts the DMA again.
pub fn set_running(running: bool) {
    let enable = if running { ENABLE } else { 0 };
    for control in [TIMER_CONTROL[1], TIMER_CONTROL[0]] {
        control.write(control.read() & !ENABLE | enable);
    }
    DMA_CONTROL[1].write(0);
    DMA_CONTROL[2].write(0);
    SOUNDCNT_X.write(enable);
}

/// Runs `work`, and meanwhile moves `music` on in each VBlank. The engine does the mixing.
pub fn playing_during<R>(music: &mut Music, work: impl FnOnce() -> R) -> R {
    let address = core::ptr::from_mut(music).expose_provenance();
    // SAFETY: the tracker does not allocate. `music` is borrowed until the handler has been dropped,
    // and the engine mixes later in VBlank, so the reference is the only one.
    let _handler = unsafe {
        add_interrupt_handler(Interrupt::VBlank, move |_| {
            (*core::ptr::with_exposed_provenance_mut::<Music>(address)).frame();
        })
    };
    work()
}
