//! A palette entry that changes colour down the screen.

use core::ops::Range;

use crate::{Colour, HEIGHT, LineTable, Target};

/// A colour gradient through any number of stops. Its table is worked out once, and at compile time
/// in a `const` or `static`.
///
/// ```
/// use rasterline::{Colour, LineTable, Target, effects::Gradient};
///
/// static SKY: Gradient = Gradient::new(&[(0, Colour::rgb(0, 0, 20)), (80, Colour::rgb(30, 20, 0))]);
///
/// let mut frame = LineTable::new();
/// SKY.show(&mut frame, Target::backdrop());
/// assert_eq!(SKY.colour_at(40), Some(Colour::rgb(15, 10, 10)));
/// assert_eq!(SKY.colour_at(81), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gradient {
    /// The lines of its first and last stops.
    first: i32,
    last: i32,
    top: i32,
    bottom: i32,
    colours: [Colour; HEIGHT as usize],
}

impl Gradient {
    /// A gradient from the first stop's line to the last's, both included, each channel rounded to
    /// the nearest of its 32 levels. Stops may lie off the screen, by up to 10,000 lines.
    ///
    /// # Panics
    /// If there is no stop, or their lines do not rise or are out of range.
    #[track_caller]
    pub const fn new(stops: &[(i32, Colour)]) -> Self {
        Self::rounded_by(stops, [4, 4])
    }

    /// As [`new`](Self::new), with odd and even lines rounded differently, which halves the steps
    /// between levels.
    ///
    /// # Panics
    /// As `new` does.
    #[track_caller]
    pub const fn dithered(stops: &[(i32, Colour)]) -> Self {
        Self::rounded_by(stops, [2, 6])
    }

    /// Builds the table. Before a channel is rounded down, it gains `eighths[0]` eighths of a level
    /// on even lines and `eighths[1]` on odd ones.
    #[track_caller]
    const fn rounded_by(stops: &[(i32, Colour)], eighths: [i32; 2]) -> Self {
        assert!(!stops.is_empty(), "a gradient needs a stop");
        let (first, last) = (stops[0].0, stops[stops.len() - 1].0);
        assert!(first >= -10_000 && last <= 10_000, "a gradient's stops must be near the screen");
        let mut colours = [stops[0].1; HEIGHT as usize];
        let mut stop = 1;
        while stop < stops.len() {
            let ((top, from), (bottom, to)) = (stops[stop - 1], stops[stop]);
            assert!(top < bottom && bottom <= last, "a gradient's stops must go down the screen");
            let (from, to) = (from.channels(), to.channels());
            let mut line = if top < 0 { 0 } else { top };
            while line <= bottom && line < HEIGHT {
                let (mut level, mut channel) = ([0; 3], 0);
                while channel < 3 {
                    let mixed = from[channel] * (bottom - line) + to[channel] * (line - top);
                    level[channel] = (8 * mixed / (bottom - top) + eighths[line as usize % 2]) / 8;
                    channel += 1;
                }
                colours[line as usize] = Colour::rgb(level[0], level[1], level[2]);
                line += 1;
            }
            stop += 1;
        }
        Self { first, last, top: 0, bottom: HEIGHT, colours }
    }

    /// Returns the same gradient, cut to these lines. Each keeps its colour.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    fn lines(&self) -> Range<i32> {
        self.first.max(self.top)..(self.last + 1).min(self.bottom)
    }

    /// Its colour on a line of the screen, if it reaches that line.
    pub fn colour_at(&self, line: i32) -> Option<Colour> {
        let colour = self.colours.get(usize::try_from(line).ok()?)?;
        self.lines().contains(&line).then_some(*colour)
    }

    /// Shows it on a palette entry, for this frame.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, entry: Target<Colour>) {
        entry.write(frame, self.lines(), |mut cells| {
            cells.copy(&self.colours[cells.lines().start as usize..]);
        });
    }
}
