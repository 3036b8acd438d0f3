//! How each kind of layer is made to show a row.

use super::{Bend, FURTHEST, RowMap};
use crate::{
    Affine, AffineLayer, Layer, LineTable, Matrix,
    fixnum::{Num, vec2},
    lines::{Ramp, in_iwram, quotient},
};

/// A [`Layer`] or an [`AffineLayer`], either of which can show a [`RowMap`].
pub trait RowLayer: Copy {
    /// Claims the map's lines. `bend_at` takes the way down the shape, out of 2³².
    #[doc(hidden)]
    #[track_caller]
    fn show_bent(self, table: &mut LineTable, map: &RowMap, bend_at: impl FnMut(u32) -> Bend);
}

impl RowLayer for Layer {
    #[inline]
    fn show_bent(self, table: &mut LineTable, map: &RowMap, mut bend_at: impl FnMut(u32) -> Bend) {
        self.scroll_y().write(table, map.lines(), |mut cells| {
            let all = cells.lines();
            let (shape, walk) = map.walk(all.clone());
            // The target's offsets are added to the game's scroll, so rows are counted from there.
            let [first, blank] =
                [map.first_row, map.blank_row].map(|row| row.wrapping_sub(self.scroll().y));
            if shape != all {
                let blank = Ramp::<8>::new(0, Num::from_raw(blank << 8), Num::from_raw(-1 << 8));
                cells.part(all.start..shape.start).ramp(blank);
                cells.part(shape.end..all.end).ramp(blank);
            }
            let mut cells = cells.part(shape);
            in_iwram(move || {
                let mut walk = walk;
                cells.fill_with(|line| {
                    walk.next(&mut bend_at).0.wrapping_add(first.wrapping_sub(line))
                });
            });
        });
    }
}

impl RowLayer for AffineLayer {
    #[inline]
    fn show_bent(self, table: &mut LineTable, map: &RowMap, mut bend_at: impl FnMut(u32) -> Bend) {
        self.affine().write(table, map.lines(), |mut rows| {
            let all = rows.lines();
            let (shape, walk) = map.walk(all.clone());
            // The whole line shows one pixel, which is off a map that does not wrap.
            let blank = across(0, -1, map.blank_row);
            rows.part(all.start..shape.start).fill(blank);
            rows.part(shape.end..all.end).fill(blank);

            let (first, column) = (map.first_row, map.column.to_raw());
            // From the shape's middle to the middle of the screen's first pixel, in half pixels.
            let to_left = 1 - 2 * map.centre.x.clamp(-FURTHEST, FURTHEST);
            let widest = quotient(1 << 16, map.width.to_raw().max(2));
            let mut rows = rows.part(shape);
            in_iwram(move || {
                let mut walk = walk;
                rows.fill_with(|_| {
                    let (row, narrowing) = walk.next(&mut bend_at);
                    let step = (narrowing.wrapping_mul(widest) as u32 >> 8).min(STEEPEST) as i32;
                    across(
                        step,
                        column.wrapping_add((step * to_left) >> 1),
                        first.wrapping_add(row),
                    )
                });
            });
        });
    }
}

/// The largest step, which is 127 pixels. An ARM instruction can hold this number.
const STEEPEST: u32 = 0x7F00;

/// The line that starts at `left` on a row, and goes along it by `step` for each pixel. Both have 8
/// bits of fraction.
#[inline]
fn across(step: i32, left: i32, row: i32) -> Affine {
    let zero = Num::from_raw(0);
    Affine {
        matrix: Matrix { a: Num::from_raw(step as i16), b: zero, c: zero, d: zero },
        origin: vec2(Num::from_raw(left), Num::from_raw(row << 8)),
    }
}
