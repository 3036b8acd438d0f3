//! The multiplexer's claim, which brings the routines of `multiplexer.s`.

use crate::{LineTable, Multiplexer};

impl<const SPRITES: usize> Multiplexer<SPRITES> {
    /// Shows the sprites that were [added](Self::add) since the last call, and returns how many of
    /// those on the screen were left out. It is one claim, and 8 bytes of the table for each of
    /// `SPRITES`. Beside it a line takes 6 fewer registers.
    ///
    /// agb hides the entries on a frame that does not show the multiplexer, or is paused. On the
    /// `gba` crate the game must.
    #[inline]
    #[track_caller]
    pub fn show(&mut self, frame: &mut impl AsMut<LineTable>) -> usize {
        let routine = cfg_select! {
            any(feature = "agb", feature = "gba") => super::program::label!(rasterline_list_sprites),
            _ => 0,
        };
        self.fill(frame.as_mut(), routine)
    }
}

#[cfg(any(feature = "agb", feature = "gba"))]
core::arch::global_asm!(
    include_str!("multiplexer.s"),
    FRAMES = const core::mem::offset_of!(super::handler::State, frames),
    LONGEST_PAGE = const crate::targets::LONGEST_PAGE,
);
