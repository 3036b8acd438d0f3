//! The lines on which a claim is written.

use core::ops::Range;

use super::VISIBLE;
use crate::HEIGHT;

/// A claim's lines, and those of them that need a write each.
///
/// Only the first line and the *varying* lines have a cell of their own. A line above the varying
/// ones has the first line's value, and a line below them has the last varying line's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Lines(
    /// From the low byte up: the first line, the first that is streamed, the line after the last that
    /// is streamed, and the line after the last of all. The handler reads this word.
    u32,
);

impl Lines {
    /// No line at all.
    pub(crate) const NONE: Self = Self::streaming(VISIBLE..VISIBLE);
    /// Every line, each with a value of its own.
    pub(crate) const ALL: Self = Self::streaming(0..VISIBLE);

    const fn new(all: Range<usize>, streamed: Range<usize>) -> Self {
        Self((all.start | streamed.start << 8 | streamed.end << 16 | all.end << 24) as u32)
    }

    /// Every one of `lines` is written.
    pub(crate) const fn streaming(Range { start, end }: Range<usize>) -> Self {
        Self::new(start..end, start..end)
    }

    /// Those of `lines` that are on the screen, each with a value of its own.
    #[inline]
    pub(crate) fn all_varying(lines: Range<i32>) -> Self {
        on_screen(lines).map_or(Self::NONE, Self::streaming)
    }

    /// Those of `lines` that are on the screen, with one value for all.
    #[inline]
    pub(crate) fn held(lines: Range<i32>) -> Self {
        on_screen(lines)
            .map_or(Self::NONE, |all| Self::new(all.clone(), all.start + 1..all.start + 1))
    }

    /// Those of `lines` that are on the screen, of which only those in `varying` have values of their
    /// own. If there are none such, the nearest line has.
    #[inline]
    pub(crate) fn partly_varying(lines: Range<i32>, varying: Range<i32>) -> Self {
        on_screen(lines).map_or(Self::NONE, |all| Self::varying_among(all, varying))
    }

    /// The same, where `all` the lines are on the screen.
    #[inline]
    pub(crate) fn varying_among(all: Range<usize>, varying: Range<i32>) -> Self {
        let (start, end) = (all.start as i32, all.end as i32);
        let from = varying.start.min(end - 1).max(start);
        let until = varying.end.min(end).max(from + 1);
        // The first varying line has the value that is in the register already.
        let first_streamed = if from == start && until > from + 1 { from } else { from + 1 };
        Self::new(all, first_streamed as usize..until as usize)
    }

    /// In Thumb code, loading a byte is quicker than masking it out of the word.
    fn byte(&self, index: usize) -> usize {
        bytemuck::bytes_of(&self.0)[index].into()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.start() == VISIBLE
    }

    pub(crate) fn start(&self) -> usize {
        self.byte(0)
    }

    pub(crate) fn end(&self) -> usize {
        self.byte(3)
    }

    pub(crate) fn all(&self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The lines that need a write each. The first line needs one whether or not it is among them.
    pub(crate) fn streamed(&self) -> Range<usize> {
        self.byte(1)..self.byte(2)
    }

    pub(crate) fn streamed_count(&self) -> u8 {
        self.byte(2).wrapping_sub(self.byte(1)) as u8
    }

    pub(crate) fn varying(&self) -> Range<usize> {
        let Range { start, end } = self.streamed();
        start - usize::from(start != self.start())..end
    }

    /// The first line below `line` on which these lines or their stream begin, or that follows the last.
    #[inline]
    pub(crate) fn edge_below(&self, line: usize) -> usize {
        [self.start(), self.streamed().start, self.end()]
            .into_iter()
            .find(|&edge| edge > line)
            .unwrap_or(VISIBLE)
    }

    /// The line whose cell has the value of `line`.
    pub(crate) fn cell_of(&self, line: usize) -> usize {
        let Range { start, end } = self.varying();
        line.max(start).min(end - 1)
    }
}

#[inline]
fn on_screen(lines: Range<i32>) -> Option<Range<usize>> {
    let (start, end) = (lines.start.max(0), lines.end.min(HEIGHT));
    (start < end).then_some(start as usize..end as usize)
}
