//! What gives a window its shape.

use core::ops::Range;

use crate::{ALL_LINES, HEIGHT, LineTable, Span, Target, Window, lines::Cells};

/// A figure with one run of pixels on each line, such as a [`Spotlight`](super::Spotlight) or a
/// [`Polygon`](super::Polygon). Any shape can be shown in a window, or be the opening that a
/// [`Transition`](super::Transition) leaves.
///
/// ```
/// use rasterline::prelude::*;
///
/// struct Stairs;
///
/// impl Shape for Stairs {
///     fn lines(&self) -> core::ops::Range<i32> {
///         40..120
///     }
///
///     fn trace(&self, mut cells: Cells<Span>) {
///         cells.fill_with(|line| Span::new(0, line & !7));
///     }
/// }
///
/// let mut frame = LineTable::new();
/// Stairs.show(&mut frame, Window::W0);
/// let edges = Target::window_columns(Window::W0, Span::EMPTY);
/// assert_eq!(edges.value(&frame, 50), Some(Span::new(0, 48)));
/// ```
pub trait Shape {
    /// The lines that it crosses. They may be off the screen.
    fn lines(&self) -> Range<i32>;

    /// Gives every one of `cells` its run of pixels. They are some or all of its lines.
    fn trace(&self, cells: Cells<Span>);

    /// Shapes a window for this frame. The game switches the window on, and chooses what shows
    /// inside it and outside.
    ///
    /// It claims the window's left and right edges only on the lines that it crosses, so shapes
    /// that share no line can share a window.
    #[inline]
    #[track_caller]
    fn show(&self, frame: &mut impl AsMut<LineTable>, window: Window)
    where
        Self: Sized,
    {
        // The window is as high as the screen, and its left and right edges alone shape it. Shapes
        // in one window share this claim, which costs no time in HBlank.
        let (table, height) = (frame.as_mut(), Target::window_lines(window, Span::EMPTY));
        if !height.is_claimed(table) {
            height.hold(table, ALL_LINES, Span::new(0, HEIGHT));
        }
        let columns = Target::window_columns(window, Span::EMPTY);
        columns.write(table, self.lines(), |cells| self.trace(cells));
    }
}
