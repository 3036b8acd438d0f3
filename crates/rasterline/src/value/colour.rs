//! Palette colours.

use super::clamp;

/// A palette colour, five bits a channel.
///
/// ```
/// use rasterline::Colour;
///
/// const DUSK: Colour = Colour::hex(0xF8_80_40);
/// assert_eq!(DUSK, Colour::rgb(31, 16, 8));
/// assert_eq!(DUSK.channels(), [31, 16, 8]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Colour(pub(crate) u16);

impl Colour {
    /// Every channel at 0.
    pub const BLACK: Self = Self(0);
    /// Every channel at 31.
    pub const WHITE: Self = Self(0x7FFF);

    /// From channels of 0 to 31; others are clamped.
    #[inline]
    pub const fn rgb(red: i32, green: i32, blue: i32) -> Self {
        Self(clamp(red, 0, 31) | clamp(green, 0, 31) << 5 | clamp(blue, 0, 31) << 10)
    }

    /// From `0xRRGGBB`, as a paint program gives it. Each channel's low three bits are dropped.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red as i32 >> 3, green as i32 >> 3, blue as i32 >> 3)
    }

    /// From the hardware's format, with red in the low bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::WHITE.0)
    }

    /// In the hardware's format.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Red, green and blue, each from 0 to 31.
    pub const fn channels(self) -> [i32; 3] {
        let bits = self.0 as i32;
        [bits & 31, bits >> 5 & 31, bits >> 10 & 31]
    }
}
