//! The multiplexer's claim, which brings the routines of `multiplexer.s`.

use crate::{LineTable, Multiplexer};

impl<const SPRITES: usize> Multiplexer<SPRITES> {
    /// Shows the sprites that were [added](Self::add) since the last call, and returns how many of
    /// those on the screen were left out. It is one claim, and 8 bytes of the table for each of
    /// `SPRITES`. Beside it a line takes 6 fewer registers.
    ///
    /// agb hides the entries on a frame that does not show the multiplexer. On the `gba` crate the
    /// game hides them.
    #[inline]
    #[track_caller]
    pub fn show(&mut self, frame: &mut impl AsMut<LineTable>) -> usize {
        let routines = cfg_select! {
            feature = "engine" => [label!(rasterline_visit_sprites), label!(rasterline_restore_sprites)],
            _ => [0; 2],
        };
        self.fill(frame.as_mut(), routines)
    }
}

#[cfg(feature = "engine")]
core::arch::global_asm!(
    include_str!("multiplexer.s"),
    DRIVEN_HEAD = const crate::table::DRIVEN_HEAD,
    LONGEST_PAGE = const crate::targets::LONGEST_PAGE,
    SPRITES_END = const core::mem::offset_of!(super::state::State, sprites_end),
    WRITES_NOW = const super::handler::scan::WRITES_NOW,
);
