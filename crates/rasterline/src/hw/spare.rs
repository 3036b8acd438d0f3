//! The last 16 KiB of background memory, which agb never hands out, in four slots.

use agb::external::portable_atomic::{AtomicU8, Ordering::Relaxed};

use super::registers::{SPARE_MAPS, SPARE_MAPS_BLOCK};
use crate::effects::Strip;

const SLOTS: u8 = 4;
/// Entries in a block of 32×32.
pub(crate) const BLOCK: usize = 32 * 32;

/// A bit for each slot that is in use.
static TAKEN: AtomicU8 = AtomicU8::new(0);

/// Two blocks, which nothing else writes until it is dropped.
pub(crate) struct Slot(u8);

impl Slot {
    #[track_caller]
    pub(crate) fn take() -> Self {
        let taken = TAKEN.load(Relaxed);
        let slot = taken.trailing_ones() as u8;
        assert!(slot < SLOTS, "there is room for four TileMaps and StripLayers at a time");
        TAKEN.store(taken | 1 << slot, Relaxed);
        Self(slot)
    }

    /// As BGxCNT counts them.
    pub(crate) fn first_block(&self) -> i32 {
        SPARE_MAPS_BLOCK + 2 * i32::from(self.0)
    }

    #[inline(always)]
    pub(crate) fn set(&self, index: usize, entry: u16) {
        SPARE_MAPS.index(self.start() + index).write(entry);
    }

    pub(crate) fn empty_strip(&mut self) -> &mut Strip {
        const { assert!(size_of::<Strip>() == size_of::<[u16; 2 * BLOCK]>()) };
        let strip = SPARE_MAPS.index(self.start()).as_mut_ptr().cast::<Strip>();
        // SAFETY: the strip fills the slot, which stays borrowed. It is nothing but words, so zeros
        // are valid, and nothing stores a single byte in it, which video memory would double.
        unsafe {
            strip.write_bytes(0, 1);
            &mut *strip
        }
    }

    #[inline(always)]
    fn start(&self) -> usize {
        usize::from(self.0 % SLOTS) * 2 * BLOCK
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        TAKEN.store(TAKEN.load(Relaxed) & !(1 << self.0), Relaxed);
    }
}

/// All four, for one map.
pub(crate) struct AllSpareMaps(());

impl AllSpareMaps {
    #[track_caller]
    pub(crate) fn take() -> Self {
        let is_free = TAKEN.load(Relaxed) == 0;
        assert!(is_free, "a StreamedMap has no room beside another, a TileMap or a StripLayer");
        TAKEN.store((1 << SLOTS) - 1, Relaxed);
        Self(())
    }
}

impl Drop for AllSpareMaps {
    fn drop(&mut self) {
        TAKEN.store(0, Relaxed);
    }
}
