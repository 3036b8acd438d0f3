//! Stops and starts agb's mixer, and runs it from an interrupt while the main loop is busy.

use agb::interrupt::{add_interrupt_handler, interruptable};
use agb::timer::{Divider, Timer};

use super::{DMA_CONTROL, Register, VCOUNT, register};
use crate::music::Music;

const SOUNDCNT_X: Register = register(0x084);
const TIMER_CONTROL: [Register; 2] = [register(0x102), register(0x106)];

/// The same bit in a timer's control and in SOUNDCNT_X.
const ENABLE: u16 = 1 << 7;
/// A frame of 280,896 cycles, in ticks of 64.
const FRAME_TICKS: u16 = 4389;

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

/// Runs `work` while `timer` interrupts it to mix `music` at the top of each frame, so that VBlank
/// stays free. No effect may be streaming, since the mixer's DMA would hold up its writes.
pub fn mixing_during<R>(music: &mut Music, timer: &mut Timer, work: impl FnOnce() -> R) -> R {
    let address = core::ptr::from_mut(music).expose_provenance();
    // SAFETY: mixing does not allocate. `music` is borrowed until the handler has been dropped, and
    // agb masks an interrupt while its handler runs, so the reference is the only one. Other
    // interrupts, the mixer's own among them, are let in: the handler needs no critical section.
    let handler = unsafe {
        add_interrupt_handler(timer.interrupt(), move |_| {
            interruptable(|| (*core::ptr::with_exposed_provenance_mut::<Music>(address)).frame());
        })
    };
    timer.set_divider(Divider::Divider64).set_overflow_amount(FRAME_TICKS).set_interrupt(true);
    while VCOUNT.read() >= 160 {}
    timer.set_enabled(true);
    let result = work();
    timer.set_enabled(false);
    drop(handler);
    result
}
