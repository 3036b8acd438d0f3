//! A picture with a palette for each of its rows.

use core::ops::Range;

use crate::{Colour, ColourBlock, HEIGHT, Layer, LineTable, art::Picture};

/// A picture of thousands of colours, whose palette changes on every line. The converter's
/// `Painting` makes one from a true-colour file.
///
/// Put its [`picture`](Self::picture) on a background, and [`show`](Self::show) it on that layer. It is
/// a [constant block](ColourBlock::constant), so its palette entries are its own on every line.
#[derive(Clone, Copy, Debug)]
pub struct Painting {
    picture: Picture,
    block: ColourBlock,
    /// How many entries the block has.
    entries: usize,
    colours: &'static [Colour],
    top: i32,
    bottom: i32,
}

impl Painting {
    /// A painting whose `colours` have a colour for each of the palette's `entries`, for each of the
    /// picture's rows of pixels.
    ///
    /// # Panics
    /// If there are more or fewer colours than that.
    #[track_caller]
    pub const fn new(picture: Picture, entries: Range<usize>, colours: &'static [Colour]) -> Self {
        let count = entries.end.saturating_sub(entries.start);
        assert!(
            colours.len() == 8 * picture.height() * count,
            "a painting needs a colour for each of its entries on each of its rows"
        );
        Self {
            picture,
            block: ColourBlock::new(entries),
            entries: count,
            colours,
            top: 0,
            bottom: HEIGHT,
        }
    }

    /// For generated code: colours from the hardware's form.
    #[doc(hidden)]
    pub const fn array<const N: usize>(bits: [u16; N]) -> [Colour; N] {
        let (mut colours, mut index) = ([Colour::BLACK; N], 0);
        while index < N {
            colours[index] = Colour::from_bits(bits[index]);
            index += 1;
        }
        colours
    }

    /// Its tiles and its map. The palette has each entry's mean colour, which gives a rough likeness
    /// where the painting is not shown.
    pub const fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Returns the same painting, with its colours on just these lines.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Gives each line the palette of the row that `layer` shows there, for this frame.
    ///
    /// The colours follow the layer's scroll, but not an effect on it. If the layer is scrolled so
    /// far that the picture comes round again below itself, only the upper copy gets them.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        let height = 8 * self.picture.height() as i32;
        let period = if height > 256 { 512 } else { 256 };
        let scroll = layer.scroll().y & (period - 1);
        // The line of the picture's first row.
        let origin = if scroll < height { -scroll } else { period - scroll };
        let first = self.top.clamp(origin, origin + height);
        let end = self.bottom.clamp(first, origin + height);
        let [from, to] = [first, end].map(|line| (line - origin) as usize * self.entries);
        self.block.constant(frame, first, &self.colours[from..to]);
    }
}
