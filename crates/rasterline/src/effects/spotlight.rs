//! A round window.

use core::ops::Range;

use crate::{
    HEIGHT, LineTable, Span, Window,
    effects::Shape,
    fixnum::Vector2D,
    lines::{Cells, in_iwram},
};

/// Shapes a window into a circle: it holds the pixels whose centres are within `radius` of
/// `centre`. The game switches the window on, and chooses what shows inside it and outside.
///
/// ```
/// use rasterline::{LineTable, Span, Target, Window, effects::Spotlight};
///
/// let mut frame = LineTable::new();
/// Spotlight::new((120, 80), 30).show(&mut frame, Window::W0);
///
/// let edges = Target::window_columns(Window::W0, Span::EMPTY);
/// assert_eq!(edges.value(&frame, 80), Some(Span::new(90, 150)));
/// assert_eq!(edges.value(&frame, 110), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spotlight {
    /// The centre, at the top left corner of this pixel. It may be off the screen.
    pub centre: Vector2D<i32>,
    /// The radius in pixels, from 0 to 1,024; others are clamped.
    pub radius: i32,
    top: i32,
    bottom: i32,
}

const MAX_RADIUS: i32 = 1024;

impl Spotlight {
    /// A circle.
    pub fn new(centre: impl Into<Vector2D<i32>>, radius: i32) -> Self {
        Self { centre: centre.into(), radius, top: 0, bottom: HEIGHT }
    }

    /// Returns the same circle, cut to these lines.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Shows it in a window for this frame, as [`Shape::show`] does.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, window: Window) {
        Shape::show(self, frame, window);
    }

    /// The centre's coordinates and the radius, within their limits.
    #[inline]
    fn clamped(&self) -> (i32, i32, i32) {
        let near = |coordinate: i32| coordinate.clamp(-2 * MAX_RADIUS, 2 * MAX_RADIUS);
        (near(self.centre.x), near(self.centre.y), self.radius.clamp(0, MAX_RADIUS))
    }
}

impl Shape for Spotlight {
    #[inline]
    fn lines(&self) -> Range<i32> {
        let (_, y, radius) = self.clamped();
        (y - radius).max(self.top)..(y + radius).min(self.bottom)
    }

    #[inline]
    fn trace(&self, mut cells: Cells<Span>) {
        let (x, y, radius) = self.clamped();
        // Row n above the centre is as wide as row n below. Counting both from 0, pixel (w, n) is
        // inside while (w + ½)² + (n + ½)² ≤ r², which in integers is w² + w + n² + n < r².
        let (mut row, end) = ((y - HEIGHT).max(-y).max(0), radius.min(y.max(HEIGHT - y)));
        in_iwram(move || {
            // `room` is r² − (w² + w + n² + n) for the outermost pixel, w = width − 1. While it is
            // not above 0, that pixel is outside the circle.
            let (mut width, mut room) = (radius, radius - row * (row + 1));
            while row < end {
                while room <= 0 && width > 0 {
                    width -= 1;
                    room += 2 * width;
                }
                let span = Span::new(x - width, x + width);
                cells.set(y - 1 - row, span);
                cells.set(y + row, span);
                row += 1;
                room -= 2 * row;
            }
        });
    }
}
