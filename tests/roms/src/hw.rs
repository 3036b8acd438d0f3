//! The registers and interrupts that the test ROMs use behind the library's back.

use agb::external::portable_atomic::{AtomicU32, Ordering::Relaxed};
use agb::interrupt::{Interrupt, InterruptHandler, add_interrupt_handler};
use voladdress::{Safe, VolAddress};

const fn at<T, W>(address: usize) -> VolAddress<T, Safe, W> {
    // SAFETY: each use below is a documented address, aligned for its type.
    unsafe { VolAddress::new(address) }
}

pub const DISPSTAT: VolAddress<u16, Safe, Safe> = at(0x0400_0004);
pub const VCOUNT: VolAddress<u16, Safe, ()> = at(0x0400_0006);
pub const BLDALPHA: VolAddress<u16, Safe, ()> = at(0x0400_0052);
pub const DMA0_CONTROL: VolAddress<u16, Safe, Safe> = at(0x0400_00BA);
pub const IE: VolAddress<u16, Safe, Safe> = at(0x0400_0200);
const BACKDROP: VolAddress<u16, Safe, ()> = at(0x0500_0000);
pub const VECTOR: VolAddress<u32, Safe, ()> = at(0x0300_7FFC);

/// The backdrop's colour, without the bit that marks an effect's.
pub fn backdrop() -> u16 {
    BACKDROP.read() & 0x7FFF
}

/// Keeps the CPU busy until the beam next comes to `line`.
pub fn spin_until(line: u16) {
    crate::scenarios::shuffle::spin_until(line, || VCOUNT.read());
}

/// Counts an interrupt, through agb's own handlers.
pub fn count(interrupt: Interrupt, counter: &'static AtomicU32) -> InterruptHandler {
    // SAFETY: the handler does not allocate.
    unsafe {
        add_interrupt_handler(interrupt, |_| counter.store(counter.load(Relaxed) + 1, Relaxed))
    }
}

/// Adds 1 to a palette entry, so that a test can see on which line something happened.
pub fn count_in_palette(entry: usize) {
    let counter: VolAddress<u16, Safe, Safe> = at(0x0500_0000 + 2 * entry);
    counter.write((counter.read() + 1) & 0x7FFF);
}

/// Clears DMA0's enable bit and puts it back, which starts its stream again from the first row.
pub fn restart_dma0() {
    let control = DMA0_CONTROL.read();
    DMA0_CONTROL.write(control & 0x7FFF);
    DMA0_CONTROL.write(control);
}

/// Raises the VCount interrupt on `line`, which agb has no call for.
pub fn raise_vcount(line: u16) {
    DISPSTAT.write(DISPSTAT.read() & 0xFF | 0x20 | line << 8);
}
