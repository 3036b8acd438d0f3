//! Blocks of colours: the claims that bring the routines of `blocks.s`.

use core::ops::Range;

use crate::{Colour, ColourBlock, LineTable, table::Routines};

impl ColourBlock {
    /// Gives its entries these colours from `line` to the bottom of the screen. They are copied.
    ///
    /// What does not fit one HBlank beside the other effects is [spread](Self::spread) over the next
    /// lines, in the order of the entries. From line 0 or above, all of it is loaded in VBlank.
    ///
    /// # Panics
    /// Unless there is a colour for each entry.
    #[inline]
    #[track_caller]
    pub fn from_line(self, frame: &mut impl AsMut<LineTable>, line: i32, colours: &[Colour]) {
        self.fill_from(frame.as_mut(), routines(), line, colours);
    }

    /// Gives its entries other colours on each of `lines`. `paint` gets each line from the top down,
    /// and the colours of the line before, which start black. All must fit in each HBlank.
    ///
    /// ```
    /// use rasterline::{Colour, ColourBlock, LineTable};
    ///
    /// let mut frame = LineTable::new();
    /// ColourBlock::new(16..32).drive(&mut frame, 0..64, |line, colours| {
    ///     for (colour, shade) in colours.iter_mut().zip(0..) {
    ///         *colour = Colour::rgb(shade, shade, line / 2);
    ///     }
    /// });
    /// assert!(frame.check().is_ok());
    /// ```
    ///
    /// # Panics
    /// If it has more than [`WIDEST`](Self::WIDEST) entries, not counting odd ends.
    #[inline]
    #[track_caller]
    pub fn drive(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        paint: impl FnMut(i32, &mut [Colour]),
    ) {
        self.fill_lines(frame.as_mut(), routines(), lines, paint);
    }

    /// Gives its entries other colours on each line from `first_line` down, from a table that never
    /// changes: a colour for each entry, line after line. As with [`Target::constant`], they are
    /// copied only when the claim is new or has moved, which takes about 17 cycles a colour.
    ///
    /// The lines above have the first line's colours, and those below the last one's. The entries are
    /// the table's for the whole picture, so a colour that the game writes to one meanwhile is lost.
    ///
    /// # Panics
    /// Unless the block has 2 to [`WIDEST`](Self::WIDEST) entries, from an even entry to an even end,
    /// and the colours make whole lines.
    ///
    /// [`Target::constant`]: crate::Target::constant
    #[inline]
    #[track_caller]
    pub fn constant(
        self,
        frame: &mut impl AsMut<LineTable>,
        first_line: i32,
        colours: &'static [Colour],
    ) {
        let routines = cfg_select! {
            feature = "engine" => [label!(rasterline_visit_constant), label!(rasterline_restore_block)],
            _ => [0; 2],
        };
        self.fill_constant(frame.as_mut(), routines, first_line, colours);
    }
}

#[inline]
fn routines() -> Routines {
    cfg_select! {
        feature = "engine" => [label!(rasterline_visit_block), label!(rasterline_restore_block)],
        _ => [0; 2],
    }
}

#[cfg(feature = "engine")]
core::arch::global_asm!(
    include_str!("blocks.s"),
    games_colours = sym super::state::GAMES_COLOURS,
    CHUNK = const core::mem::offset_of!(super::state::State, chunk),
    DRIVEN_HEAD = const crate::table::DRIVEN_HEAD,
    EFFECT_COLOUR = const crate::value::EFFECT_COLOUR,
    ROOM = const crate::plan::budget::ROOM,
    HAS_SINGLE = const super::handler::scan::HAS_SINGLE,
    HAS_STREAM = const super::handler::scan::HAS_STREAM,
    HAS_CHUNK = const super::handler::scan::HAS_CHUNK,
    STOPS_GAME = const super::handler::scan::STOPS_GAME,
    WRITES_NOW = const super::handler::scan::WRITES_NOW,
);
