//! A change of light over a palette, made while the game runs.

use crate::{Colour, ColourBlock, LineTable, fixnum::Num};

/// Lights a palette with a colour, and veils it in a haze: dusk, night, a flash of lightning.
///
/// Each channel becomes `level × light ÷ 31`, and then moves a `share` of the way to the haze's. For
/// a tint that never changes, the converter's `Tint` does the work at build time.
///
/// ```
/// use rasterline::prelude::*;
///
/// const NIGHT: PaletteTint = PaletteTint::new(Colour::rgb(8, 12, 24));
/// let dusk = PaletteTint::NONE.mix(&NIGHT, num!(0.5));
/// assert_eq!(dusk.colour(Colour::rgb(31, 20, 0)), Colour::rgb(20, 14, 0));
///
/// // In a game, `frame.colours(block)` gives the colours that it has loaded.
/// let (mut frame, day) = (LineTable::new(), [Colour::WHITE; 32]);
/// dusk.show(&mut frame, ColourBlock::new(16..48), &day);
/// assert!(frame.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteTint {
    /// The colour of the light. White changes nothing.
    pub light: Colour,
    /// The colour of the haze.
    pub haze: Colour,
    /// How thick the haze is, from 0, where it starts, to 1. Others are clamped.
    pub share: Num<i32, 8>,
}

impl PaletteTint {
    /// The tint that changes nothing.
    pub const NONE: Self = Self::new(Colour::WHITE);

    /// A light, with no haze.
    pub const fn new(light: Colour) -> Self {
        Self { light, haze: Colour::BLACK, share: Num::from_raw(0) }
    }

    /// Returns the same light, behind a `haze` that is `share` thick.
    #[must_use]
    pub const fn hazy(self, haze: Colour, share: Num<i32, 8>) -> Self {
        Self { haze, share, ..self }
    }

    /// Returns the tint that is a `share` of the way from this one to `other`, from 0 to 1.
    #[must_use]
    pub fn mix(&self, other: &Self, share: Num<i32, 8>) -> Self {
        let share = share.clamp(Num::new(0), Num::new(1));
        // A haze that does not show has no colour to fade from.
        let haze = match (self.thickness(), other.thickness()) {
            (0, _) => other.haze,
            (_, 0) => self.haze,
            _ => self.haze.mix(other.haze, share),
        };
        let thickening = Num::from_raw(other.thickness() - self.thickness()) * share;
        let light = self.light.mix(other.light, share);
        Self { light, haze, share: Num::from_raw(self.thickness()) + thickening }
    }

    /// In 256ths.
    fn thickness(&self) -> i32 {
        self.share.to_raw().clamp(0, 1 << 8)
    }

    /// One colour, tinted.
    pub fn colour(&self, colour: Colour) -> Colour {
        let mut colours = [colour];
        self.apply(&mut colours);
        colours[0]
    }

    /// Tints some colours in place, for about 70 cycles each.
    pub fn apply(&self, colours: &mut [Colour]) {
        let (light, haze, share) = (self.light.channels(), self.haze.channels(), self.thickness());
        // With 16 bits of fraction, 1/31 is 2,114.
        let gains = light.map(|light| (light * 2114 * (256 - share)) >> 8);
        let offsets = haze.map(|haze| ((haze * share) << 8) + (1 << 15));
        for colour in colours {
            let levels = colour.channels();
            let level =
                |channel: usize| (levels[channel] * gains[channel] + offsets[channel]) >> 16;
            *colour = Colour::from_bits((level(0) | level(1) << 5 | level(2) << 10) as u16);
        }
    }

    /// Shows `colours`, tinted, on a block of the background's or the sprites' palette, for this
    /// frame. The game's own colours stay as they are beneath it.
    ///
    /// # Panics
    /// Unless there is a colour for each entry.
    #[inline]
    #[track_caller]
    pub fn show<const N: usize>(
        &self,
        frame: &mut impl AsMut<LineTable>,
        block: ColourBlock,
        colours: &[Colour; N],
    ) {
        let mut tinted = *colours;
        self.apply(&mut tinted);
        block.from_line(frame, 0, &tinted);
    }
}
