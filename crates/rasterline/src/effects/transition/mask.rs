//! A silhouette that shrinks.

use core::ops::Range;

use super::{ONE, Transition, Veil};
use crate::{
    Span,
    effects::Shape,
    fixnum::{Vector2D, vec2},
    lines::{Cells, in_iwram, quotient},
};

/// It starts so large that its solid square holds the screen. Its size goes by the square of what
/// remains, so that most of the time is spent at sizes at which it can be recognised.
#[inline]
pub(super) fn mask(transition: &Transition, veil: &mut Veil) {
    let Some(mask) = transition.mask else { return };
    let reach = transition.reach();
    let largest = quotient((reach.x.max(reach.y) + 2) << 8, mask.solid.max(1).into()) as u32;
    let left = (ONE - transition.progress.to_raw()) as u32 >> 4;
    let scale = ((((largest * left) >> 12) * left) >> 12) as i32;
    let own_centre = vec2(i32::from(mask.centre.0), mask.centre.1.into());
    let origin = transition.centre * 256 - own_centre * scale + vec2(127, 127);
    let [first, second] = mask.runs.map(|rectangles| Stack { rectangles, origin, scale });
    if second.rectangles.is_empty() {
        veil.outside(&first);
    } else {
        veil.outside_both(&first, &second);
    }
}

/// The first or the second run of each of a mask's rows.
struct Stack {
    rectangles: &'static [[u8; 3]],
    /// With `scale × n` added and 8 bits dropped, this gives the first column and the first line
    /// whose centres are not before the mask's column or row n.
    origin: Vector2D<i32>,
    /// The screen's pixels to one of the mask's, in 256ths.
    scale: i32,
}

impl Shape for Stack {
    #[inline]
    fn lines(&self) -> Range<i32> {
        let rows = self.rectangles.last().map_or(0, |last| last[2].into());
        self.origin.y >> 8..(self.origin.y + rows * self.scale) >> 8
    }

    #[inline]
    fn trace(&self, mut cells: Cells<Span>) {
        let Self { rectangles, origin, scale } = *self;
        let mut rectangles = rectangles.iter();
        in_iwram(move || {
            cells.fill_bands(|| {
                let &[left, right, bottom] = rectangles.next()?;
                let scaled = |origin: i32, own: u8| (origin + scale * i32::from(own)) >> 8;
                let span = Span::new(scaled(origin.x, left), scaled(origin.x, right));
                Some((scaled(origin.y, bottom), span))
            });
        });
    }
}
