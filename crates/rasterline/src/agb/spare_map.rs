//! Maps that we write ourselves, in the last 16 KiB of background memory, which agb leaves unused.

use agb::display::{
    Priority,
    tiled::{RegularBackground, RegularBackgroundSize, TileFormat},
};

use super::{Agb, Frame};
use crate::{
    Control, Layer, Register,
    hw::{
        registers,
        spare::{BLOCK, Slot},
    },
};

/// Two blocks of entries, blank at first.
pub(super) struct SpareMap {
    slot: Slot,
    /// Blank. agb gives it a layer and a scroll, and the commit then points that layer at our map.
    pub(super) stand_in: RegularBackground,
}

impl SpareMap {
    #[track_caller]
    pub(super) fn new(priority: Priority) -> Self {
        let slot = Slot::take();
        let size = RegularBackgroundSize::Background32x32;
        let map =
            Self { slot, stand_in: RegularBackground::new(priority, size, TileFormat::FourBpp) };
        (0..2 * BLOCK).for_each(|index| map.set(index, 0));
        map
    }

    #[inline(always)]
    pub(super) fn set(&self, index: usize, entry: u16) {
        self.slot.set(index, entry);
    }

    /// BGxCNT for a map of some `format` that starts at one of the two blocks.
    pub(super) fn control(&self, format: Control, block: usize) -> Control {
        let block = self.slot.first_block() + block as i32;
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

/// Has the commit give a layer this control in place of its stand-in's.
#[inline(always)]
pub(super) fn point(frame: &mut Frame, layer: u8, control: Control) {
    let agb = &mut frame.raster.runtime;
    agb.replaced |= 1 << layer;
    agb.controls[usize::from(layer)] = control;
}
