//! Palette colours.

use agb_fixnum::Num;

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

    /// The colour that is a `share` of the way to `other`. The share is clamped to 0 to 1, and acts
    /// in steps of 1/32.
    ///
    /// ```
    /// use rasterline::{Colour, fixnum::num};
    ///
    /// assert_eq!(Colour::rgb(0, 8, 31).mix(Colour::rgb(20, 0, 31), num!(0.25)), Colour::rgb(5, 6, 31));
    /// ```
    #[inline]
    #[must_use]
    pub const fn mix(self, other: Self, share: Num<i32, 8>) -> Self {
        self.weighed(other, Self::weight_of(share), 2)
    }

    /// A share in 32nds.
    #[inline]
    pub(crate) const fn weight_of(share: Num<i32, 8>) -> u32 {
        (clamp(share.to_raw(), 0, 1 << 8) as u32 + 4) >> 3
    }

    /// Mixes in `weight` 32nds of `other`, and adds `quarters` of a level before rounding down.
    #[inline]
    pub(crate) const fn weighed(self, other: Self, weight: u32, quarters: i32) -> Self {
        // With green moved to the top half, each channel has five spare bits above it, so one
        // multiplication serves all three.
        const CHANNELS: u32 = 0x03E0_7C1F;
        const QUARTER: u32 = 0x0020_0401 << 3;
        const fn apart(colour: Colour) -> u32 {
            (colour.0 as u32 | (colour.0 as u32) << 16) & CHANNELS
        }
        let sum = apart(self) * (32 - weight) + apart(other) * weight + QUARTER * quarters as u32;
        let mixed = sum >> 5 & CHANNELS;
        Self((mixed | mixed >> 16) as u16)
    }
}
