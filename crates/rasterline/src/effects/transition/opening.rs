//! The part of the picture that a transition leaves in view, in the forms that are quickest to show.

use core::ops::Range;

use crate::{ALL_LINES, HEIGHT, LineTable, Span, Target, Window, effects::Shape, lines::Cells};

/// What one window leaves in view.
#[derive(Clone, Copy)]
pub(super) enum Opening<'a> {
    Shape(&'a dyn Shape),
    Bars(&'a Bars),
}

impl<'a> Opening<'a> {
    pub(super) fn shape(self) -> &'a dyn Shape {
        match self {
            Self::Shape(shape) => shape,
            Self::Bars(bars) => bars,
        }
    }
}

/// A few upright rectangles of one size, one below the other. The back end need write only their
/// tops and bottoms.
pub(super) struct Bars {
    pub(super) columns: Span,
    /// The first one's lines, and the lines from its top to the next one's.
    pub(super) first: Range<i32>,
    pub(super) pitch: i32,
    /// The run on every other line.
    pub(super) between: Span,
}

impl Bars {
    pub(super) fn rectangle(columns: Span, lines: Range<i32>) -> Self {
        Self { columns, first: lines.start.max(0)..lines.end, pitch: HEIGHT, between: Span::EMPTY }
    }

    #[inline]
    pub(super) fn each(&self, mut visit: impl FnMut(Range<i32>)) {
        let Range { mut start, mut end } = self.first;
        while start < end.min(HEIGHT) {
            visit(start..end);
            (start, end) = (start + self.pitch, end + self.pitch);
        }
    }

    /// Shapes a window that nothing else uses. The lines between the bars need no claim, as the
    /// window rests at their run.
    pub(super) fn hold(&self, table: &mut LineTable, window: Window) {
        let columns = Target::window_columns(window, self.between);
        // Until a claim has ended, the register has whatever the game left in it.
        let top = if self.first.is_empty() { HEIGHT } else { self.first.start };
        if top > 0 {
            columns.hold(table, 0..top, self.between);
        }
        self.each(|lines| columns.hold(table, lines, self.columns));
    }
}

impl Shape for Bars {
    fn lines(&self) -> Range<i32> {
        ALL_LINES
    }

    fn trace(&self, mut cells: Cells<Span>) {
        cells.fill(self.between);
        self.each(|lines| cells.part(lines).fill(self.columns));
    }
}

/// An opening in which each line has one of some runs. A choice outside them is clamped.
pub(super) struct Choice<'a> {
    pub(super) runs: &'a [Span],
    pub(super) choices: &'a [i16; HEIGHT as usize],
}

impl Shape for Choice<'_> {
    fn lines(&self) -> Range<i32> {
        ALL_LINES
    }

    fn trace(&self, mut cells: Cells<Span>) {
        let first = cells.lines().start as usize;
        cells.look_up(self.runs, &self.choices[first..]);
    }
}
