//! Colours that move round a run of palette entries.

use crate::{
    Angle, Colour,
    fixnum::Num,
    maths::{step_of, turned},
};

/// Rotates some colours through consecutive entries of the background palette, for a waterfall or a
/// backdrop.
///
/// It changes the game's own palette, and so makes no claim: effects may drive the same entries.
/// With agb, `show(&mut frame)` or the cheaper `load(&mut gfx)` sets the colours. On another runtime,
/// write its [`entries`](Self::entries) to the palette in VBlank.
///
/// ```
/// use rasterline::{Colour, effects::PaletteCycle};
///
/// const FOAM: Colour = Colour::rgb(20, 28, 31);
/// let mut falls = PaletteCycle::new(5, &[Colour::BLACK, FOAM, Colour::WHITE], 8);
/// falls.advance(8);
/// assert!(falls.entries().eq([(5, FOAM), (6, Colour::WHITE), (7, Colour::BLACK)]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteCycle<'a> {
    /// How far the colours have moved toward the first entry. After a full turn each is back where
    /// it started.
    pub phase: Angle,
    /// How far the phase moves in a frame. A negative speed turns the other way.
    pub speed: Angle,
    first: u8,
    colours: &'a [Colour],
}

impl<'a> PaletteCycle<'a> {
    /// `colours` on the entries from `first` on, moving by one entry in about so many `frames`.
    ///
    /// # Panics
    /// If there is no colour, or they pass entry 255.
    #[track_caller]
    pub const fn new(first: u8, colours: &'a [Colour], frames: u8) -> Self {
        assert!(
            !colours.is_empty() && first as usize + colours.len() <= 256,
            "a palette cycle needs a colour, and must end by entry 255"
        );
        let speed = step_of(colours.len() as i32 * frames as i32);
        Self { phase: Num::from_raw(0), speed, first, colours }
    }

    /// Lets some frames pass. Give it `raster.elapsed()`, so that it keeps time when the game lags.
    #[inline]
    pub fn advance(&mut self, frames: u32) {
        self.phase = turned(self.phase, self.speed, frames as i32);
    }

    /// Each of its entries in order, with the colour that it has now.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (u8, Colour)> + use<'a> {
        let (first, colours) = (self.first, self.colours);
        let moved = (usize::from(self.phase.to_raw() as u16) * colours.len()) >> 16;
        let (before, after) = colours.split_at(moved);
        after
            .iter()
            .chain(before)
            .enumerate()
            .map(move |(index, &colour)| (first + index as u8, colour))
    }
}
