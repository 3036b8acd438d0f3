//! Palette changes that are committed with a frame.
//!
//! On the first such change agb copies the whole palette from the hardware, and it writes all of
//! the copy back at the commit. In the middle of the picture that copy has the effects' colours in
//! it, which would then become the game's for good. These methods stand in front of agb's own, and
//! put the game's colours back in the copy.

use agb::display::{Palette16, Rgb15};

use super::{Frame, runtime::PALETTE};
use crate::Register;

impl Frame<'_> {
    /// Sets one of the 16 background palettes when the frame is committed.
    pub fn set_background_palette(&mut self, palette_index: u8, palette: &Palette16) {
        self.copy_palette();
        self.graphics.set_background_palette(palette_index, palette);
    }

    /// Sets the first background palettes when the frame is committed.
    pub fn set_background_palettes(&mut self, palettes: &[Palette16]) {
        self.copy_palette();
        self.graphics.set_background_palettes(palettes);
    }

    /// Sets a colour of one of the 16 background palettes when the frame is committed.
    pub fn set_background_palette_colour(&mut self, palette: usize, index: usize, colour: Rgb15) {
        self.copy_palette();
        self.graphics.set_background_palette_colour(palette, index, colour);
    }

    /// Sets one of the 256 background colours when the frame is committed.
    pub fn set_background_palette_colour_256(&mut self, index: usize, colour: Rgb15) {
        self.copy_palette();
        self.graphics.set_background_palette_colour_256(index, colour);
    }

    fn copy_palette(&mut self) {
        if self.raster.runtime.extras & PALETTE != 0 {
            return;
        }
        self.raster.runtime.extras |= PALETTE;
        let engine = &self.raster.engine;
        for claim in engine.front().0.claims() {
            if let Some(index @ 0..256) = claim.shape.register().0.checked_sub(Register::PALETTE.0)
            {
                let colour = Rgb15(engine.resting_value(claim));
                self.graphics.set_background_palette_colour_256(index.into(), colour);
            }
        }
    }
}
