//! Maps that we write ourselves, in the last 16 KiB of background memory, which agb leaves unused.

use agb::display::{
    Priority,
    tiled::{RegularBackground, RegularBackgroundSize, TileFormat},
};
use agb::external::portable_atomic::{AtomicU8, Ordering::Relaxed};

use super::{Agb, Frame};
use crate::{
    Control, Layer, Register,
    hw::registers::{self, SPARE_MAPS, SPARE_MAPS_BLOCK},
};

const SLOTS: u8 = 4;
/// Entries in a block of 32×32.
pub(super) const BLOCK: usize = 32 * 32;

/// A bit for each slot that is in use.
static TAKEN: AtomicU8 = AtomicU8::new(0);

/// Two blocks of entries, blank at first.
pub(super) struct SpareMap {
    slot: u8,
    /// Blank. agb gives it a layer and a scroll, and the commit then points that layer at our map.
    pub(super) stand_in: RegularBackground,
}

impl SpareMap {
    #[track_caller]
    pub(super) fn new(priority: Priority) -> Self {
        let taken = TAKEN.load(Relaxed);
        let slot = taken.trailing_ones() as u8;
        assert!(slot < SLOTS, "there is room for four TileMaps and StripLayers at a time");
        TAKEN.store(taken | 1 << slot, Relaxed);
        let size = RegularBackgroundSize::Background32x32;
        let map =
            Self { slot, stand_in: RegularBackground::new(priority, size, TileFormat::FourBpp) };
        (0..2 * BLOCK).for_each(|index| map.set(index, 0));
        map
    }

    #[inline(always)]
    pub(super) fn set(&self, index: usize, entry: u16) {
        SPARE_MAPS.index(usize::from(self.slot % SLOTS) * 2 * BLOCK + index).write(entry);
    }

    /// BGxCNT for a map of some `format` that starts at one of the two blocks.
    pub(super) fn control(&self, format: Control, block: usize) -> Control {
        let block = SPARE_MAPS_BLOCK + 2 * i32::from(self.slot) + block as i32;
        format.with_map_block(block).with_priority(self.stand_in.priority() as i32)
    }

    pub(super) fn show(&self, frame: &mut Frame, control: Control) -> Layer {
        let layer = frame.background(&self.stand_in);
        point(frame, layer.index(), control);
        layer
    }
}

/// Points layers at their maps. agb's commit has just pointed them at the stand-ins.
pub(super) fn write_controls(agb: &Agb) {
    for (layer, control) in (0..).zip(agb.controls) {
        if agb.replaced & 1 << layer != 0 {
            registers::address(Register::BG0CNT.plus(layer)).write(control.bits());
        }
    }
}

impl Drop for SpareMap {
    fn drop(&mut self) {
        TAKEN.store(TAKEN.load(Relaxed) & !(1 << self.slot), Relaxed);
    }
}

/// The whole of that memory, for one map.
pub(super) struct AllSpareMaps(());

impl AllSpareMaps {
    #[track_caller]
    pub(super) fn take() -> Self {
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

/// Has the commit give a layer this control in place of its stand-in's.
#[inline(always)]
pub(super) fn point(frame: &mut Frame, layer: u8, control: Control) {
    let agb = &mut frame.raster.runtime;
    agb.replaced |= 1 << layer;
    agb.controls[usize::from(layer)] = control;
}
