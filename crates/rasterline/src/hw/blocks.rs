//! Blocks of colours: the claims that bring the routines of `blocks.s`.

use core::ops::Range;

use crate::{Colour, ColourBlock, LineTable};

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
        self.fill_from(frame.as_mut(), routine(), line, colours);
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
        self.fill_lines(frame.as_mut(), routine(), lines, paint);
    }
}

#[inline(always)]
fn routine() -> u32 {
    cfg_select! {
        any(feature = "agb", feature = "gba") => super::program::label!(rasterline_list_block),
        _ => 0,
    }
}

/// The game's colours, by pairs, from just before a block writes over them.
#[cfg(any(feature = "agb", feature = "gba"))]
struct Saved(
    #[expect(dead_code, reason = "only the assembly uses it")] core::cell::UnsafeCell<[u32; 256]>,
);

// SAFETY: Rust never reaches it.
#[cfg(any(feature = "agb", feature = "gba"))]
unsafe impl Sync for Saved {}

#[cfg(any(feature = "agb", feature = "gba"))]
#[unsafe(link_section = ".ewram.rasterline.saved_colours")]
static SAVED: Saved = Saved(core::cell::UnsafeCell::new([0; _]));

#[cfg(any(feature = "agb", feature = "gba"))]
core::arch::global_asm!(
    include_str!("blocks.s"),
    saved = sym SAVED,
    ROOM = const crate::plan::MOST_ROOM,
    RUNTIME = const core::mem::offset_of!(super::handler::State, runtime),
    AFTER_COMMIT = const core::mem::offset_of!(super::handler::State, after_commit),
);
