//! Showing a palette cycle on agb.

use agb::display::{Graphics, Rgb15};

use super::Frame;
use crate::effects::PaletteCycle;

impl PaletteCycle<'_> {
    /// Sets its entries when the frame is committed. For that agb copies the whole palette, once a
    /// frame, in about 5,000 cycles; [`load`](Self::load) avoids it.
    pub fn show(&self, frame: &mut Frame) {
        self.entries().for_each(|(entry, colour)| {
            frame.set_background_palette_colour_256(entry.into(), Rgb15(colour.bits()));
        });
    }

    /// Sets its entries at once. Straight after a commit, which returns in VBlank, they change
    /// between two pictures. At another time they change partway down one.
    #[inline]
    pub fn load(&self, gfx: &mut Graphics) {
        self.entries().for_each(|(entry, colour)| {
            gfx.set_background_palette_colour_256(entry.into(), Rgb15(colour.bits()));
        });
    }
}
