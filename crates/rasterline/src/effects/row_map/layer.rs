//! How each kind of layer is made to show a row.

use super::{Curve, FURTHEST, RowMap};
use crate::{
    Affine, AffineLayer, Layer, LineTable, Matrix,
    fixnum::{Num, vec2},
    lines::{Bend, Cells, Ramp, Rows, in_iwram, quotient},
};

/// A [`Layer`] or an [`AffineLayer`], either of which can show a [`RowMap`].
pub trait RowLayer: Copy {
    /// Shows the map on its own curve.
    #[doc(hidden)]
    #[track_caller]
    fn show_preset(self, table: &mut LineTable, map: &RowMap);

    /// Shows it on a `shape`, which turns a [`Bend::down`] into a lead and a narrowing.
    #[doc(hidden)]
    #[track_caller]
    fn show_shape(self, table: &mut LineTable, map: &RowMap, shape: impl FnMut(u32) -> (i32, i32));
}

impl RowLayer for Layer {
    #[inline]
    fn show_preset(self, table: &mut LineTable, map: &RowMap) {
        let curve = map.curve;
        claim_scroll(self, table, map, |cells, bend| match curve {
            Curve::Flat => fill_scroll(cells, bend, |_| 0),
            _ => fill_scroll(cells, bend, curve.leads()),
        });
    }

    #[inline]
    fn show_shape(
        self,
        table: &mut LineTable,
        map: &RowMap,
        mut shape: impl FnMut(u32) -> (i32, i32),
    ) {
        claim_scroll(self, table, map, |cells, bend| {
            fill_scroll(cells, bend, move |down| shape(down).0)
        });
    }
}

/// Claims the map's lines, and has `fill` give values to those of its shape.
#[inline]
#[track_caller]
fn claim_scroll(
    layer: Layer,
    table: &mut LineTable,
    map: &RowMap,
    fill: impl FnOnce(Cells<'_, i32>, Bend),
) {
    layer.scroll_y().write(table, map.lines(), |mut cells| {
        let all = cells.lines();
        let (shape, mut bend) = map.bend(all.clone());
        // The target's offsets are added to the game's scroll, so rows are counted from there.
        bend.first_row = bend.first_row.wrapping_sub(layer.scroll().y);
        if shape != all {
            let blank = map.blank_row.wrapping_sub(layer.scroll().y);
            let blank = Ramp::<8>::new(0, Num::from_raw(blank << 8), Num::from_raw(-1 << 8));
            cells.part(all.start..shape.start).ramp(blank);
            cells.part(shape.end..all.end).ramp(blank);
        }
        fill(cells.part(shape), bend);
    });
}

#[inline]
fn fill_scroll(mut cells: Cells<'_, i32>, bend: Bend, mut lead_at: impl FnMut(u32) -> i32) {
    in_iwram(move || {
        let mut bend = bend;
        cells.fill_with(|line| bend.next_row(lead_at(bend.down)).wrapping_sub(line));
    });
}

impl RowLayer for AffineLayer {
    #[inline]
    fn show_preset(self, table: &mut LineTable, map: &RowMap) {
        claim_affine(self, table, map, |mut rows, bend| rows.bend(&bend, map.curve.samples()));
    }

    #[inline]
    fn show_shape(
        self,
        table: &mut LineTable,
        map: &RowMap,
        mut shape: impl FnMut(u32) -> (i32, i32),
    ) {
        claim_affine(self, table, map, |mut rows, bend| {
            in_iwram(move || {
                let mut bend = bend;
                rows.fill_with(|_| {
                    let (lead, narrowing) = shape(bend.down);
                    bend.next_affine(lead, narrowing)
                });
            });
        });
    }
}

/// As [`claim_scroll`].
#[inline]
#[track_caller]
fn claim_affine(
    layer: AffineLayer,
    table: &mut LineTable,
    map: &RowMap,
    fill: impl FnOnce(Rows<'_>, Bend),
) {
    layer.affine().write(table, map.lines(), |mut rows| {
        let all = rows.lines();
        let (shape, mut bend) = map.bend(all.clone());
        // The whole line shows one pixel, which is off a map that does not wrap.
        let zero = Num::from_raw(0);
        let blank = Affine {
            matrix: Matrix { a: zero, b: zero, c: zero, d: zero },
            origin: vec2(Num::from_raw(-1), Num::from_raw(map.blank_row << 8)),
        };
        rows.part(all.start..shape.start).fill(blank);
        rows.part(shape.end..all.end).fill(blank);

        bend.widest = quotient(1 << 16, map.width.to_raw().max(2));
        bend.to_left = 1 - 2 * map.centre.x.clamp(-FURTHEST, FURTHEST);
        bend.column = map.column.to_raw();
        fill(rows.part(shape), bend);
    });
}
