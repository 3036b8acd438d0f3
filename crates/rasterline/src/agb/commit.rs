//! What the engine does on either side of agb's own commit.

use agb::display::Windows;

use super::{Raster, spare_map};
use crate::{
    Error, HEIGHT, Register,
    hw::{
        agb::{has_hblank_handler, is_hblank_raised},
        engine,
        handler::START_LINE,
        palette, probe,
        registers::address,
        sound,
    },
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
    pub(super) fn before_commit(&mut self, windows: &Windows) -> Result<(), Error> {
        assert!(!sound::has_unknown_mixer(), "{}", MIXER_IS_UNKNOWN);
        let is_driven = |window| self.engine.back_ref().may_claim(Register::WIN0H.plus(window));
        self.runtime.unplaced = u8::from(is_driven(0) && probe::is_unplaced(windows, 0))
            | u8::from(is_driven(1) && probe::is_unplaced(windows, 1)) << 1;
        let is_hblank_raised = is_hblank_raised();
        self.announce().inspect_err(|_| self.runtime.has_run_into_frame = true)?;
        let now = engine::frames();
        self.runtime.has_run_into_frame |= is_hblank_raised
            || now != self.committed_at
            || sound::has_lent_mixer()
            || !(160..START_LINE).contains(&self.ready_on);
        // agb's commit waits only if it has not missed a VBlank, by a count that it keeps to
        // itself. `waits_through` is never ahead of that, so at worst we wait twice.
        if now.wrapping_sub(self.runtime.waits_through).cast_signed() > 0 {
            engine::wait_for_vblank();
        }
        self.runtime.waits_through = engine::frames().wrapping_add(1);
        Ok(())
    }

    /// Adds what agb's commit does not know of, and changes the effects.
    #[inline]
    #[track_caller]
    pub(super) fn after_commit(&mut self) {
        if self.runtime.replaced != 0 {
            spare_map::write_controls(&self.runtime);
        }
        // A window that was never placed has no width, so its height shows only where it is driven.
        if self.runtime.unplaced != 0 {
            for window in (0..2).filter(|window| self.runtime.unplaced >> window & 1 != 0) {
                address(Register::WIN0V.plus(window)).write(HEIGHT as u16);
            }
        }
        self.runtime.sprites.commit(self.engine.back_ref());
        // A game that was done before the frame started has neither copied an effect's colours, nor
        // added a handler that the engine's own use of HBlank could hide.
        let has_run_into_frame = core::mem::take(&mut self.runtime.has_run_into_frame);
        if has_run_into_frame {
            palette::take_effects_out(self.engine.front().0, self.engine.back_ref());
            assert!(engine::is_running() || !has_hblank_handler(), "{}", HBLANK_IS_TAKEN);
        }
        self.flip();
    }
}
