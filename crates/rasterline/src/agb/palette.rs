//! Palette changes that are committed with a frame. They are agb's own.

use agb::display::{Palette16, Rgb15};

use super::Frame;

impl Frame<'_> {
    /// Sets one of the 16 background palettes when the frame is committed.
    pub fn set_background_palette(&mut self, palette_index: u8, palette: &Palette16) {
        self.graphics.set_background_palette(palette_index, palette);
    }

    /// Sets the first background palettes when the frame is committed.
    pub fn set_background_palettes(&mut self, palettes: &[Palette16]) {
        self.graphics.set_background_palettes(palettes);
    }

    /// Sets a colour of one of the 16 background palettes when the frame is committed.
    pub fn set_background_palette_colour(&mut self, palette: usize, index: usize, colour: Rgb15) {
        self.graphics.set_background_palette_colour(palette, index, colour);
    }

    /// Sets one of the 256 background colours when the frame is committed.
    pub fn set_background_palette_colour_256(&mut self, index: usize, colour: Rgb15) {
        self.graphics.set_background_palette_colour_256(index, colour);
    }
}
