//! What the bits of DISPCNT mean.

use std::ops::Range;

use super::VRAM;

pub const FORCED_BLANK: u16 = 0x80;
pub const SPRITES_ON: u16 = 0x1000;
/// The bits for the four backgrounds and the sprites.
pub const LAYERS_ON: u16 = 0x1F00;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    Regular,
    Affine,
    Bitmap,
}

/// How background `layer` is drawn when DISPCNT holds `display`; `None` if it is off.
pub fn layer_kind(display: u16, layer: usize) -> Option<LayerKind> {
    match (display & 7, layer) {
        _ if display >> (8 + layer) & 1 == 0 => None,
        (0, _) | (1, 0 | 1) => Some(LayerKind::Regular),
        (1, 2) | (2, 2 | 3) => Some(LayerKind::Affine),
        (3..=5, 2) => Some(LayerKind::Bitmap),
        _ => None,
    }
}

/// The part of VRAM that holds sprites' tiles. A bitmap takes the first half of it.
pub fn sprite_tiles(display: u16) -> Range<u32> {
    VRAM.start + if display & 7 < 3 { 0x1_0000 } else { 0x1_4000 }..VRAM.end
}
