//! Values for the display and background control registers.

use super::{Layers, clamp};

/// A display mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Mode 0: four plain backgrounds.
    Plain,
    /// Mode 1: BG0 and BG1 are plain, BG2 is affine.
    Mixed,
    /// Mode 2: BG2 and BG3 are affine.
    Affine,
    /// Mode 3: BG2 is a bitmap of colours.
    Bitmap,
    /// Mode 4: BG2 is a bitmap of palette indices, with two pages.
    IndexedBitmap,
    /// Mode 5: BG2 is a 160×128 bitmap of colours, with two pages.
    SmallBitmap,
}

/// The whole of DISPCNT. To change the mode alone, use [`Field::mode`](crate::Field::mode).
///
/// ```
/// use rasterline::{Display, Layers, Mode};
///
/// let display = Display::from_bits(0x0040).with_mode(Mode::Mixed).with_layers(Layers::BG2);
/// assert_eq!(display.bits(), 0x0441);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Display(pub(crate) u16);

impl Display {
    pub(crate) const MODE: u16 = 0x0007;
    pub(crate) const WINDOW_0: u16 = 0x2000;
    const LAYERS: u16 = 0x1F00;

    /// From the register's bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The register's bits.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The same, in another mode.
    pub const fn with_mode(self, mode: Mode) -> Self {
        Self(self.0 & !Self::MODE | mode as u16)
    }

    /// The same, with just these backgrounds and sprites switched on. A background appears three
    /// lines after it is switched on (four in mGBA): for an exact line, use a window.
    pub const fn with_layers(self, layers: Layers) -> Self {
        Self(self.0 & !Self::LAYERS | (layers.0 as u16) << 8 & Self::LAYERS)
    }
}

/// The whole of a background's BGxCNT: its map, tiles, size and priority. To change the priority
/// or mosaic alone, use [`Layer::priority`](crate::Layer::priority) or
/// [`Layer::mosaic`](crate::Layer::mosaic).
///
/// ```
/// use rasterline::Control;
///
/// let control = Control::from_bits(0).with_map_block(20).with_priority(2).with_mosaic(true);
/// assert_eq!(control.bits(), 0x1442);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Control(pub(crate) u16);

impl Control {
    pub(crate) const PRIORITY: u16 = 0x0003;
    pub(crate) const MOSAIC: u16 = 0x0040;
    const MAP_BLOCK: u16 = 0x1F00;

    /// From the register's bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The register's bits.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The same, at a priority from 0 (in front) to 3; others are clamped.
    pub const fn with_priority(self, priority: i32) -> Self {
        Self(self.0 & !Self::PRIORITY | clamp(priority, 0, 3))
    }

    /// The same, with mosaic on or off.
    pub const fn with_mosaic(self, on: bool) -> Self {
        Self(self.0 & !Self::MOSAIC | if on { Self::MOSAIC } else { 0 })
    }

    /// The same, with its map in another 2 KiB block of video memory, from 0 to 31.
    pub const fn with_map_block(self, block: i32) -> Self {
        Self(self.0 & !Self::MAP_BLOCK | clamp(block, 0, 31) << 8)
    }
}
