//! Finds steady effects that a console draws a little differently from mGBA.

use std::mem;

use crate::{
    frame::{Frame, Note},
    hardware::{
        BG0CNT, BG2PA, DISPCNT, FORCED_BLANK, LAYERS_ON, LayerKind, MOSAIC, SPRITES_ON, layer_kind,
        oam::{self, ENTRIES},
        origin_at,
    },
    mgba::Line,
};

#[derive(Clone)]
pub struct Notes {
    /// The registers with which the line above was drawn.
    above: [u16; 43],
    /// For X and Y of BG2 and then BG3, whether it has been written since then.
    origin_written: [[bool; 2]; 2],
}

impl Notes {
    pub fn new() -> Self {
        Self { above: [FORCED_BLANK; _], origin_written: Default::default() }
    }

    pub fn store(&mut self, address: u32) {
        if let Some((layer, axis)) = origin_at(address) {
            self.origin_written[layer][axis] = true;
        }
    }

    /// Compares a line that mGBA is about to draw with the line above.
    pub fn line(&mut self, line: &Line, frame: &mut Frame) {
        let above = mem::replace(&mut self.above, *line.registers);
        let origin_written = mem::take(&mut self.origin_written);
        let display = line.register(DISPCNT);
        if line.number == 0 || (above[0] | display) & FORCED_BLANK != 0 {
            return;
        }
        let changed = |address| above[(address - DISPCNT) as usize / 2] ^ line.register(address);

        let layer_has_mosaic = |layer: usize| {
            layer_kind(display, layer).is_some()
                && line.register(BG0CNT + 2 * layer as u32) & 0x40 != 0
        };
        let sprite_has_mosaic =
            |entry| display & SPRITES_ON != 0 && oam::has_mosaic(line.oam, entry);
        if changed(MOSAIC) & 0x00F0 != 0 && (0..4).any(layer_has_mosaic)
            || changed(MOSAIC) & 0xF000 != 0 && (0..ENTRIES).any(sprite_has_mosaic)
        {
            frame.note(Note::MosaicHeight);
        }
        if changed(DISPCNT) & display & LAYERS_ON != 0 {
            frame.note(Note::LayerSwitchedOn);
        }
        for (layer, axis) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let step = BG2PA + 16 * layer as u32 + 2 + 4 * axis as u32;
            if changed(step) != 0
                && !origin_written[layer][axis]
                && layer_kind(display, 2 + layer).is_some_and(|kind| kind != LayerKind::Regular)
            {
                frame.note(Note::AffineStep);
            }
        }
    }
}
