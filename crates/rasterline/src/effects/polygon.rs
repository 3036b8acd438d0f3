//! A window with straight sides.

use core::ops::Range;

use crate::{
    HEIGHT, LineTable, Span, Window,
    effects::Shape,
    fixnum::{Num, Vector2D},
    lines::{Cells, Ramp, in_iwram, is_sparing_iwram, quotient},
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

/// The greatest coordinate for which the products in [`Side`] fit in 32 bits.
const REACH: i32 = 8192;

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

    /// Shows it in a window for this frame, as [`Shape::show`] does.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, window: Window) {
        Shape::show(self, frame, window);
    }
}

impl<const N: usize> Shape for Polygon<N> {
    #[inline]
    fn lines(&self) -> Range<i32> {
        let (mut top, mut bottom) = (HEIGHT, 0);
        for corner in &self.corners {
            (top, bottom) = (top.min(corner.y), bottom.max(corner.y));
        }
        top.max(self.top)..bottom.min(self.bottom)
    }

    #[inline]
    fn trace(&self, cells: Cells<Span>) {
        let mut sides = [const { Side::LEVEL }; N];
        trace(&self.corners, &mut sides, cells);
    }
}

/// In IWRAM, where it takes 1 KiB, it is 2,500 cycles quicker for five sides.
#[inline]
fn trace(corners: &[Vector2D<i32>], sides: &mut [Side], cells: Cells<Span>) {
    if is_sparing_iwram() {
        fill::<false>(corners, sides, cells);
    } else {
        in_iwram(move || fill::<true>(corners, sides, cells));
    }
}

/// Each line lies between a side that runs down and one that runs up. Those that run down are
/// gathered from the front of `sides`, and the others from the back. `IN_IWRAM` only makes two copies,
/// each with one caller, so that the one for IWRAM is inlined there.
#[inline]
fn fill<const IN_IWRAM: bool>(
    corners: &[Vector2D<i32>],
    sides: &mut [Side],
    mut cells: Cells<Span>,
) {
    let near = |at: &Vector2D<i32>| (at.x.clamp(-REACH, REACH), at.y.clamp(-REACH, REACH));
    let (mut downs, mut ups) = (0, sides.len());
    let mut from = corners.last().map_or((0, 0), near);
    for to in corners.iter().map(near) {
        let is_down = from.1 < to.1;
        let (top, bottom) = if is_down { (from, to) } else { (to, from) };
        if top.1.max(0) < bottom.1.min(HEIGHT) {
            let index = if is_down { downs } else { ups - 1 };
            (downs, ups) = if is_down { (downs + 1, ups) } else { (downs, index) };
            sides[index] = Side::new(top, bottom);
        }
        from = to;
    }
    for down in &sides[..downs] {
        for up in &sides[ups..] {
            let (start, end) = (down.top.max(up.top), down.bottom.min(up.bottom));
            if start >= end {
                continue;
            }
            let mut cells = cells.part(start..end);
            if down.is_short() && up.is_short() {
                cells.between(down.ramp(down.top, 0), up.ramp(up.top, 0));
            } else {
                fill_between_tall(cells, down, up);
            }
        }
    }
}

#[inline(never)] // It is rare, and stays out of IWRAM.
fn fill_between_tall(mut cells: Cells<Span>, one: &Side, other: &Side) {
    let tallest = (one.bottom - one.top).max(other.bottom - other.top);
    let exact_lines = quotient(1 << 15, tallest) - 1;
    for line in cells.lines().step_by(exact_lines as usize) {
        cells.part(line..line + exact_lines).between(one.ramp_from(line), other.ramp_from(line));
    }
}

/// A side, and the first pixel of each line whose centre is not left of it.
///
/// On its nth line the side is at x + slope (n + ½), and that pixel is a half less, rounded up. The
/// slope is rounded down, and so loses up to 2⁻¹⁶ on each line. That changes no pixel until it comes
/// to 1 ÷ 2 height, so a ramp down a tall side has to start afresh before then.
struct Side {
    top: i32,
    bottom: i32,
    x: i32,
    width: i32,
    slope: i32,
}

impl Side {
    const LEVEL: Self = Self { top: 0, bottom: 0, x: 0, width: 0, slope: 0 };

    #[inline]
    fn new((x, top): (i32, i32), (to_x, bottom): (i32, i32)) -> Self {
        let width = to_x - x;
        Self { top, bottom, x, width, slope: slope(width, bottom - top) }
    }

    /// Whether one ramp is exact on all its lines.
    #[inline]
    fn is_short(&self) -> bool {
        self.bottom - self.top <= 180 || self.width == 0
    }

    /// The ramp that is `along` from the top corner on `line`, in 65,536ths.
    #[inline]
    fn ramp(&self, line: i32, along: i32) -> Ramp<16> {
        let x = (self.x << 16) + along + (self.slope >> 1) + 0x7FFF;
        Ramp::new(line, Num::from_raw(x), Num::from_raw(self.slope))
    }

    fn ramp_from(&self, line: i32) -> Ramp<16> {
        if self.is_short() {
            return self.ramp(self.top, 0);
        }
        let (along, height) = (self.width * (line - self.top), self.bottom - self.top);
        let whole = divide(along, height);
        self.ramp(line, (whole << 16) + divide((along - whole * height) << 16, height))
    }
}

/// 2²³ ÷ each height.
static RECIPROCALS: [i32; 256] = {
    let (mut reciprocals, mut height) = ([0; _], 1);
    while height < reciprocals.len() {
        reciprocals[height] = (1 << 23) / height as i32;
        height += 1;
    }
    reciprocals
};

/// `width ÷ height` in 65,536ths, rounded down. A division takes 350 cycles, so a side that is no
/// larger than the screen starts from a product that is at most 2 out.
#[inline]
fn slope(width: i32, height: i32) -> i32 {
    match RECIPROCALS.get(height as usize) {
        Some(reciprocal) if (-255..=255).contains(&width) => {
            let mut slope = (width * reciprocal) >> 7;
            let mut rest = (width << 16) - slope * height;
            while rest < 0 {
                (slope, rest) = (slope - 1, rest + height);
            }
            while rest >= height {
                (slope, rest) = (slope + 1, rest - height);
            }
            slope
        }
        _ => divide(width << 16, height),
    }
}

/// The quotient, rounded down.
#[inline(never)] // The BIOS is called from Thumb code.
fn divide(dividend: i32, divisor: i32) -> i32 {
    quotient(if dividend < 0 { dividend - (divisor - 1) } else { dividend }, divisor)
}
