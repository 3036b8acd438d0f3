//! A palette entry that changes colour down the screen.

use core::ops::Range;

use crate::{
    Colour, HEIGHT, LineTable, Target,
    fixnum::Num,
    lines::{Cells, Rounding},
};

/// A gradient of up to so many stops is shaded as it is shown.
const FEW_STOPS: usize = 8;

type Stop = (i32, Colour);

/// A colour gradient through any number of stops.
///
/// One of up to eight stops costs next to nothing to make, so its stops can change on every frame.
/// One of more works out a colour for each line, which is slow: make that in a `const` or `static`.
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
    rounding: Rounding,
    colours: Colours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "the library has no allocator")]
enum Colours {
    Stops { stops: [(i16, Colour); FEW_STOPS], count: usize },
    ByLine([Colour; HEIGHT as usize]),
}

impl Gradient {
    /// A gradient from the first stop's line to the last's, both included, each channel rounded to
    /// the nearest of its 32 levels. Stops may lie off the screen, by up to 10,000 lines.
    ///
    /// # Panics
    /// If there is no stop, or their lines do not rise or are out of range.
    #[inline]
    #[track_caller]
    pub const fn new(stops: &[(i32, Colour)]) -> Self {
        Self::rounded(stops, Rounding::Nearest)
    }

    /// As [`new`](Self::new), with odd and even lines rounded differently, which halves the steps
    /// between levels.
    ///
    /// # Panics
    /// As `new` does.
    #[inline]
    #[track_caller]
    pub const fn dithered(stops: &[(i32, Colour)]) -> Self {
        Self::rounded(stops, Rounding::Dithered)
    }

    #[inline]
    #[track_caller]
    const fn rounded(stops: &[Stop], rounding: Rounding) -> Self {
        assert!(!stops.is_empty(), "a gradient needs a stop");
        let (first, last, count) = (stops[0].0, stops[stops.len() - 1].0, stops.len());
        assert!(first >= -10_000 && last <= 10_000, "a gradient's stops must be near the screen");
        let (mut few, mut index) = ([(0, Colour::BLACK); FEW_STOPS], 0);
        while index < count {
            let (line, colour) = stops[index];
            assert!(
                index == 0 || stops[index - 1].0 < line,
                "a gradient's stops must go down the screen"
            );
            few[index % FEW_STOPS] = (line as i16, colour);
            index += 1;
        }
        let colours = match count {
            ..=FEW_STOPS => Colours::Stops { stops: few, count },
            _ => Colours::ByLine(by_line(stops, rounding)),
        };
        Self { first, last, top: 0, bottom: HEIGHT, rounding, colours }
    }

    /// Returns the gradient that is a `share` of the way from this one to `other`, from 0 to 1, in
    /// steps of 1/32. Their stops need not match.
    ///
    /// It has the lines of both. Beyond its ends, each counts as the colour of its nearest stop. It
    /// is dithered if this one is, and takes about 14,000 cycles.
    ///
    /// ```
    /// use rasterline::prelude::*;
    ///
    /// static NIGHT: Gradient = Gradient::new(&[(0, Colour::BLACK), (159, Colour::rgb(0, 0, 8))]);
    /// static DAY: Gradient = Gradient::new(&[(0, Colour::rgb(8, 16, 28)), (100, Colour::WHITE)]);
    ///
    /// assert_eq!(NIGHT.mix(&DAY, num!(0.25)).colour_at(0), Some(Colour::rgb(2, 4, 7)));
    /// ```
    #[inline]
    #[must_use]
    pub fn mix(&self, other: &Self, share: Num<i32, 8>) -> Self {
        let [mut colours, mut others] = [[Colour::BLACK; HEIGHT as usize]; 2];
        other.fill(Cells::of_colours(0, &mut others));
        self.fill(Cells::of_colours(0, &mut colours));
        Cells::of_colours(0, &mut colours).mix(&others, share, self.rounding);
        Self {
            first: self.first.min(other.first),
            last: self.last.max(other.last),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            rounding: self.rounding,
            colours: Colours::ByLine(colours),
        }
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
    #[inline]
    pub fn colour_at(&self, line: i32) -> Option<Colour> {
        ((0..HEIGHT).contains(&line) && self.lines().contains(&line)).then(|| {
            let mut colour = [Colour::BLACK];
            self.fill(Cells::of_colours(line, &mut colour));
            colour[0]
        })
    }

    /// Shows it on a palette entry, for this frame.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, entry: Target<Colour>) {
        entry.write(frame, self.lines(), |cells| self.fill(cells));
    }

    /// Fills cells that are on the screen. Those beyond its ends get the nearest stop's colour.
    #[inline]
    fn fill(&self, mut cells: Cells<'_, Colour>) {
        let stops = match &self.colours {
            Colours::Stops { stops, count } => &stops[..*count],
            Colours::ByLine(colours) => {
                return cells.copy(&colours[cells.lines().start as usize..]);
            }
        };
        let mut above = (self.first, stops[0].1);
        if cells.lines().start < self.first {
            cells.part(0..self.first).fill(above.1);
        }
        for &(line, colour) in &stops[1..] {
            cells.shade(above, (line.into(), colour), self.rounding);
            above = (line.into(), colour);
        }
        cells.set(self.last, above.1);
        if cells.lines().end > self.last + 1 {
            cells.part(self.last..HEIGHT).fill(above.1);
        }
    }
}

/// What [`Gradient::fill`] gives every line, worked out in a way that the compiler can follow too.
const fn by_line(stops: &[Stop], rounding: Rounding) -> [Colour; HEIGHT as usize] {
    let (mut colours, mut line, mut below) = ([Colour::BLACK; HEIGHT as usize], 0, 0);
    while line < HEIGHT {
        while below < stops.len() && stops[below].0 <= line {
            below += 1;
        }
        colours[line as usize] = if below == 0 || below == stops.len() {
            stops[below.saturating_sub(1)].1
        } else {
            let ((top, from), (bottom, to)) = (stops[below - 1], stops[below]);
            let (from, to, mut levels, mut channel) = (from.channels(), to.channels(), [0; 3], 0);
            while channel < 3 {
                let mixed = from[channel] * (bottom - line) + to[channel] * (line - top);
                levels[channel] = (4 * mixed / (bottom - top) + rounding.quarters(line)) / 4;
                channel += 1;
            }
            Colour::rgb(levels[0], levels[1], levels[2])
        };
        line += 1;
    }
    colours
}
