//! A frame, as an effect sees it that shares the game's windows and blending.

use crate::{LineTable, Setup};

/// A frame that can tell the game's [`Setup`]: a runtime's `Frame`, or a bare [`LineTable`], which
/// has none.
pub trait Stage: AsMut<LineTable> {
    /// The windows and blending that the game has set. Those that effects claim are in the table.
    fn setup(&mut self) -> Setup;
}

impl Stage for LineTable {
    #[inline]
    fn setup(&mut self) -> Setup {
        Setup::NONE
    }
}
