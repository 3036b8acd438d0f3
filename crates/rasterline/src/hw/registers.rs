//! Every address that the library touches.

use voladdress::{Safe, VolAddress};

use crate::Register;

type ReadWrite<T> = VolAddress<T, Safe, Safe>;

// SAFETY, for the whole table: these are the GBA's documented addresses, each aligned for its
// type, and every bit pattern is a valid value of it.

/// The last 16 KiB of background memory, which agb never hands out, and its first map block.
#[cfg(feature = "agb")]
pub(crate) const SPARE_MAPS: voladdress::VolBlock<u16, Safe, Safe, 0x2000> =
    unsafe { voladdress::VolBlock::new(0x0600_C000) };
#[cfg(feature = "agb")]
pub(crate) const SPARE_MAPS_BLOCK: i32 = 24;
/// Which video interrupts are raised, and the line of the VCount one.
pub(super) const DISPSTAT: ReadWrite<u16> = unsafe { VolAddress::new(0x0400_0004) };
/// The line being drawn, from 0 to 227.
pub(crate) const VCOUNT: VolAddress<u16, Safe, ()> = unsafe { VolAddress::new(0x0400_0006) };
/// DMA0's source, its destination, and its count and control.
pub(super) const DMA0: voladdress::VolBlock<u32, (), voladdress::Unsafe, 3> =
    unsafe { voladdress::VolBlock::new(0x0400_00B0) };
/// The same control alone. It is only read, or written to stop the channel.
pub(super) const DMA0_CONTROL: ReadWrite<u16> = unsafe { VolAddress::new(0x0400_00BA) };
/// The control of the DMA that feeds the first sound FIFO, and the two FIFOs.
#[cfg(feature = "agb")]
pub(super) const DMA1_CONTROL: VolAddress<u16, Safe, ()> = unsafe { VolAddress::new(0x0400_00C6) };
#[cfg(feature = "agb")]
pub(super) const FIFOS: voladdress::VolBlock<u32, (), Safe, 2> =
    unsafe { voladdress::VolBlock::new(0x0400_00A0) };
/// Which interrupts are taken.
pub(super) const IE: ReadWrite<u16> = unsafe { VolAddress::new(0x0400_0200) };
/// Which interrupts are waiting. Writing a bit clears it.
pub(super) const IF: ReadWrite<u16> = unsafe { VolAddress::new(0x0400_0202) };
/// Whether any interrupt is taken.
pub(super) const IME: ReadWrite<u16> = unsafe { VolAddress::new(0x0400_0208) };
/// The interrupts that have come, for the BIOS's waits.
pub(super) const BIOS_FLAGS: ReadWrite<u16> = unsafe { VolAddress::new(0x0300_7FF8) };
/// Where the BIOS jumps on an interrupt.
pub(super) const VECTOR: VolAddress<usize, Safe, voladdress::Unsafe> =
    unsafe { VolAddress::new(0x0300_7FFC) };

/// Bits of IE and IF.
pub(super) mod interrupt {
    pub(in crate::hw) const VBLANK: u16 = 1;
    pub(in crate::hw) const HBLANK: u16 = 2;
    pub(in crate::hw) const VCOUNT: u16 = 4;
    pub(in crate::hw) const VIDEO: u16 = VBLANK | HBLANK | VCOUNT;
    /// agb's mixer has it.
    #[cfg(feature = "agb")]
    pub(in crate::hw) const TIMER_1: u16 = 0x10;
}

/// Bits of DISPSTAT.
pub(super) mod raise {
    pub(in crate::hw) const VBLANK: u16 = 0x08;
    pub(in crate::hw) const HBLANK: u16 = 0x10;
    pub(in crate::hw) const VCOUNT: u16 = 0x20;
}

/// Bits of DMA0's count and control, as one word.
pub(super) mod dma {
    pub(in crate::hw) const RELOAD_DESTINATION: u32 = 3 << 21;
    pub(in crate::hw) const REPEAT: u32 = 1 << 25;
    pub(in crate::hw) const WORDS: u32 = 1 << 26;
    pub(in crate::hw) const AT_HBLANK: u32 = 2 << 28;
    pub(in crate::hw) const ENABLE: u32 = 1 << 31;
}

#[inline]
pub(crate) const fn address(register: Register) -> ReadWrite<u16> {
    let (region, halfword) = (register.0 as usize >> 9, register.0 as usize & 0x1FF);
    // SAFETY: a `Register` is in the video registers, the palette or OAM, and its top bits say which.
    unsafe { VolAddress::new(((4 + region) << 24) + 2 * halfword) }
}

/// The registers of a [`Setup`](crate::Setup). They are the game's own only in VBlank.
#[cfg(any(feature = "gba", feature = "c"))]
#[inline]
pub(crate) fn read_setup() -> [u16; 5] {
    [Register::DISPCNT, Register::WININ, Register::WINOUT, Register::BLDCNT, Register::BLDALPHA]
        .map(|register| address(register).read())
}
