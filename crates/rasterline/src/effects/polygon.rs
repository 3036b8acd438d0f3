//! A window with straight sides.

use core::ops::Range;

use crate::{
    ALL_LINES, HEIGHT, LineTable, Span, Target, Window,
    fixnum::{Vector2D, vec2},
    lines::{Cells, in_iwram, quotient},
};

/// Shapes a window into a convex polygon: it holds the pixels whose centres are inside it. The game
/// switches the window on, and chooses what shows inside it and outside.
///
/// A centre that lies on a left side is inside, and one on a right side is not, so polygons that
/// share a side neither overlap nor leave a gap. A window has one run of pixels on each line: a
/// shape that is not convex is right on the lines that cross it once.
///
/// ```
/// use rasterline::{LineTable, Span, Target, Window, effects::Polygon};
///
/// let mut frame = LineTable::new();
/// Polygon::new([(120, 40), (200, 80), (40, 80)]).show(&mut frame, Window::W0);
///
/// let edges = Target::window_columns(Window::W0, Span::EMPTY);
/// assert_eq!(edges.value(&frame, 40), Some(Span::new(119, 121)));
/// assert_eq!(edges.value(&frame, 80), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polygon<const N: usize> {
    /// The corners in order, either way round, each at the top left corner of its pixel. They may be
    /// off the screen: coordinates are clamped to ±8,192.
    pub corners: [Vector2D<i32>; N],
    top: i32,
    bottom: i32,
}

/// The greatest coordinate for which the products in [`trace`] fit in 32 bits.
const REACH: i32 = 8192;

/// For each line, the first pixel whose centre is not left of a side.
type Crossings = [i16; HEIGHT as usize];

impl<const N: usize> Polygon<N> {
    /// A polygon. With fewer than three corners it holds nothing.
    pub fn new(corners: [impl Into<Vector2D<i32>>; N]) -> Self {
        Self { corners: corners.map(Into::into), top: 0, bottom: HEIGHT }
    }

    /// Returns the same polygon, cut to these lines.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Shows it for this frame. It claims the window's left and right edges only on the lines that
    /// it crosses, so shapes that share no line can share a window.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, window: Window) {
        show(&self.corners, self.top..self.bottom, frame.as_mut(), window);
    }
}

#[track_caller]
#[inline]
fn show(corners: &[Vector2D<i32>], lines: Range<i32>, table: &mut LineTable, window: Window) {
    let near = |at: &Vector2D<i32>| vec2(at.x.clamp(-REACH, REACH), at.y.clamp(-REACH, REACH));
    // A line crosses one side that runs down and one that runs up. If it crosses neither, its two
    // zeros make an empty span.
    let (mut down, mut up): (Crossings, Crossings) = ([0; _], [0; _]);
    let mut from = corners.last().map_or(vec2(0, 0), near);
    let (mut top, mut bottom) = (from.y, from.y);
    for to in corners.iter().map(near) {
        if from.y < to.y {
            trace(&mut down, from, to);
        } else {
            trace(&mut up, to, from);
        }
        (from, top, bottom) = (to, top.min(to.y), bottom.max(to.y));
    }

    // The window is as high as the screen, and its left and right edges alone shape it. Shapes
    // in one window share this claim, which costs no time in HBlank.
    let height = Target::window_lines(window, Span::EMPTY);
    if height.value(table, 0).is_none() {
        height.hold(table, ALL_LINES, Span::new(0, HEIGHT));
    }
    let columns = Target::window_columns(window, Span::EMPTY);
    columns.write(table, top.max(lines.start)..bottom.min(lines.end), |mut cells| {
        let (down, up) = (&down, &up);
        in_iwram(
            #[inline(always)]
            move || {
                cells.fill_with(
                    #[inline(always)]
                    |line| {
                        let (a, b) = (down[line as usize] as i32, up[line as usize] as i32);
                        if a < b { Span::new(a, b) } else { Span::new(b, a) }
                    },
                );
            },
        );
    });
}

/// Notes where one side crosses each line of the screen.
fn trace(crossings: &mut Crossings, top: Vector2D<i32>, bottom: Vector2D<i32>) {
    let lines = top.y.max(0)..bottom.y.min(HEIGHT);
    if lines.is_empty() {
        return;
    }
    // On its nth line the side is at x + width (n + ½) ÷ height. Less a half and rounded up, that is
    // x + ⌊(width (2n + 1) + height − 1) ÷ 2 height⌋. Carrying the remainder keeps it exact.
    let (width, height) = (bottom.x - top.x, bottom.y - top.y);
    let divisor = 2 * height;
    let (offset, mut rest) = divide(width * (2 * (lines.start - top.y) + 1) + height - 1, divisor);
    let (step, step_rest) = divide(2 * width, divisor);
    let mut x = top.x + offset;
    let mut cells =
        Cells::new(lines.start, &mut crossings[lines.start as usize..lines.end as usize]);
    in_iwram(
        #[inline(always)]
        move || {
            cells.fill_with(
                #[inline(always)]
                |_| {
                    let crossing = x;
                    (x, rest) = (x + step, rest + step_rest);
                    if rest >= divisor {
                        (x, rest) = (x + 1, rest - divisor);
                    }
                    crossing
                },
            );
        },
    );
}

/// The quotient rounded down, and the remainder.
fn divide(dividend: i32, divisor: i32) -> (i32, i32) {
    let whole = quotient(dividend, divisor);
    let rest = dividend - whole * divisor;
    if rest < 0 { (whole - 1, rest + divisor) } else { (whole, rest) }
}
