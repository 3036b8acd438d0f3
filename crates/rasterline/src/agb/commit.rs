//! What the engine does on either side of agb's own commit.

use agb::display::GraphicsFrame;

use super::{Raster, spare_map};
use crate::{
    Error,
    hw::{engine, handler::START_LINE, palette, sound},
};

pub(super) const HBLANK_IS_TAKEN: &str = "Rasterline needs the HBlank interrupt for itself. Remove \
    the call `add_interrupt_handler(Interrupt::HBlank, ..)`, and drive a `Target` in its place";
const MIXER_IS_UNKNOWN: &str = "agb's mixer would make effects tear. Change the call \
    `gba.mixer.mixer(..)` to `rasterline::agb::Mixer::new(gba.mixer.mixer(..))`";

impl Raster {
    #[inline]
    pub(super) fn begin_frame(&mut self) {
        let table = self.engine.back();
        table.clear();
        table.oam = self.runtime.sprites.begin_frame();
        self.runtime.replaced = 0;
    }

    /// Announces the commit, and returns at a moment from which agb's will be in VBlank.
    #[inline]
    #[track_caller]
    pub(super) fn before_commit(&mut self) -> Result<(), Error> {
        assert!(!sound::has_unknown_mixer(), "{}", MIXER_IS_UNKNOWN);
        assert!(!self.runtime.holds.hblank.sees_another(), "{}", HBLANK_IS_TAKEN);
        self.announce().inspect_err(|_| self.runtime.has_run_into_frame = true)?;
        let now = engine::frames();
        self.runtime.has_run_into_frame |=
            now != self.committed_at || !(160..START_LINE).contains(&self.ready_on);
        // agb's commit waits only if it has not missed a VBlank, by a count that it keeps to
        // itself. `waits_through` is never ahead of that, so at worst we wait twice.
        if now.wrapping_sub(self.runtime.waits_through).cast_signed() > 0 {
            engine::wait_for_vblank();
        }
        self.runtime.waits_through = engine::frames().wrapping_add(1);
        Ok(())
    }

    /// Commits agb's frame, adds what that does not know of, and changes the effects.
    #[inline(never)] // In the game's loop, the compiler would copy agb's frame field by field.
    pub(super) fn commit(&mut self, graphics: GraphicsFrame) {
        graphics.commit();
        if self.runtime.replaced != 0 {
            spare_map::write_controls(&self.runtime);
        }
        self.runtime.sprites.commit(self.engine.back_ref());
        // A game that was done before the frame started cannot have copied an effect's colours.
        if core::mem::take(&mut self.runtime.has_run_into_frame) {
            palette::take_effects_out(self.engine.front().0, self.engine.back_ref());
        }
        self.flip();
    }
}
