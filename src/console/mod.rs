//! The cartridge's hardware layer: what agb has no safe call for. All its `unsafe` is here.

mod bg0;
#[cfg(feature = "multiboot")]
pub mod boot_image;
mod clock;
#[cfg(feature = "music")]
pub mod sound;
mod stopwatch;

use voladdress::{Safe, VolAddress};

pub use bg0::{Bg0, MapRow, TILES, Tile};
pub use clock::Clock;
pub use stopwatch::{Stopwatch, Timing};

type Register = VolAddress<u16, Safe, Safe>;

const fn register(offset: usize) -> Register {
    // SAFETY: this module passes only the offsets of halfword registers, and gives none of them a
    // value that starts a DMA.
    unsafe { VolAddress::new(0x0400_0000 + offset) }
}

const VCOUNT: Register = register(0x006);
const BG0CNT: Register = register(0x008);
const DMA_CONTROL: [Register; 4] =
    [register(0x0BA), register(0x0C6), register(0x0D2), register(0x0DE)];
const WAITCNT: Register = register(0x204);

/// How the cartridge's ROM is being read.
#[derive(Clone, Copy)]
pub struct WaitStates(pub u16);

impl WaitStates {
    pub fn now() -> Self {
        Self(WAITCNT.read())
    }

    /// The waits before a first halfword, and before each that follows it.
    pub fn rom(self) -> (u8, u8) {
        ([4, 3, 2, 8][usize::from(self.0 >> 2 & 3)], if self.0 & 0x10 == 0 { 2 } else { 1 })
    }

    pub fn prefetches(self) -> bool {
        self.0 & 0x4000 != 0
    }

    /// Whether they are a manufactured cartridge's: 3 and 1, with prefetch.
    pub fn are_fast(self) -> bool {
        self.0 & 0x401C == 0x4014
    }
}
