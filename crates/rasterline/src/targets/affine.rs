//! An affine background's registers, as a target.

use core::{marker::PhantomData, ops::Range};

use super::{AffineLayer, lines_of};
use crate::{Affine, LineTable, Register, table::Stamp};

/// An [`Affine`], a [`Matrix`](crate::Matrix) or an origin. Only this crate implements it.
pub trait AffineValue: Copy + sealed::AffinePart {}

impl<T: Copy + sealed::AffinePart> AffineValue for T {}

/// An [`AffineLayer`]'s matrix, its origin, or both. One effect may drive the matrix while another
/// drives the origin.
///
/// ```
/// use rasterline::{Affine, AffineLayer, LineTable, Matrix, fixnum::num};
///
/// let (mut frame, map) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY));
/// let squeezed = Matrix { d: num!(2), ..Matrix::IDENTITY };
/// map.matrix().table(&mut frame, 100, &[squeezed; 20]);
/// assert_eq!(map.origin().value(&frame, 110).unwrap().y, num!(120));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AffineTarget<V> {
    layer: AffineLayer,
    value: PhantomData<V>,
}

impl<V: AffineValue> AffineTarget<V> {
    #[inline]
    pub(super) const fn new(layer: AffineLayer) -> Self {
        Self { layer, value: PhantomData }
    }

    /// The registers, as errors name them.
    #[inline]
    pub const fn register(self) -> Register {
        if self.layer.index() == 2 { Register::BG2PA } else { Register::BG3PA }
    }

    /// Gives each of `lines` the value that `value_at` returns for it, from the top down.
    #[inline]
    #[track_caller]
    pub fn drive(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        value_at: impl FnMut(i32) -> V,
    ) {
        V::drive(self, frame.as_mut(), lines, value_at);
    }

    /// Gives one of `values` to each line, from `first_line` down.
    #[inline]
    #[track_caller]
    pub fn table(self, frame: &mut impl AsMut<LineTable>, first_line: i32, values: &[V]) {
        let value_at = |line: i32| values[line.abs_diff(first_line) as usize];
        self.drive(frame, lines_of(first_line, values), value_at);
    }

    /// Its value on a line, or `None` if no effect claims the layer there.
    pub fn value(self, frame: &impl AsRef<LineTable>, line: i32) -> Option<V> {
        let (table, line) = (frame.as_ref(), usize::try_from(line).ok()?);
        let claim = table.claim_at(self.register(), line)?;
        Some(V::of(Affine::from_row(table.store.affine_rows(claim.place)[line])))
    }
}

impl AffineTarget<Affine> {
    /// As [`table`](Self::table), for values that never change: see
    /// [`Target::constant`](super::Target::constant).
    #[inline]
    #[track_caller]
    pub fn constant(
        self,
        frame: &mut impl AsMut<LineTable>,
        first_line: i32,
        values: &'static [Affine],
    ) {
        let table = frame.as_mut();
        let (last, mut stamp) = (table.last_stamp(), Stamp::NONE);
        self.fill(table, lines_of(first_line, values), |first, rows| {
            let values = &values[first.abs_diff(first_line) as usize..];
            stamp = Stamp::new(values, rows, self.register(), rows.len() as u32);
            if stamp != last {
                rows.iter_mut().zip(values).for_each(|(row, value)| *row = value.to_row());
            }
        });
        table.keep(stamp);
    }

    /// Claims `lines`, for an effect with a loop of its own: see [`LineTable::fill_affine`].
    #[inline]
    #[track_caller]
    pub(crate) fn fill(
        self,
        table: &mut LineTable,
        lines: Range<i32>,
        write: impl FnOnce(i32, &mut [[u32; 4]]),
    ) {
        table.fill_affine(self.register(), lines, &self.layer.transform(), write);
    }
}

mod sealed {
    use core::ops::Range;

    use agb_fixnum::{Num, Vector2D};

    use super::{Affine, AffineTarget, LineTable};
    use crate::Matrix;

    pub trait AffinePart: Sized {
        fn of(affine: Affine) -> Self;

        #[track_caller]
        fn drive(
            target: AffineTarget<Self>,
            table: &mut LineTable,
            lines: Range<i32>,
            value_at: impl FnMut(i32) -> Self,
        );
    }

    impl AffinePart for Affine {
        fn of(affine: Affine) -> Self {
            affine
        }

        #[inline]
        fn drive(
            target: AffineTarget<Self>,
            table: &mut LineTable,
            lines: Range<i32>,
            mut value_at: impl FnMut(i32) -> Self,
        ) {
            target.fill(table, lines, |first, rows| {
                for (row, line) in rows.iter_mut().zip(first..) {
                    *row = value_at(line).to_row();
                }
            });
        }
    }

    impl AffinePart for Matrix {
        fn of(affine: Affine) -> Self {
            affine.matrix
        }

        #[inline]
        fn drive(
            target: AffineTarget<Self>,
            table: &mut LineTable,
            lines: Range<i32>,
            value_at: impl FnMut(i32) -> Self,
        ) {
            table.fill_matrix(target.register(), lines, &target.layer.transform(), value_at);
        }
    }

    impl AffinePart for Vector2D<Num<i32, 8>> {
        fn of(affine: Affine) -> Self {
            affine.origin
        }

        #[inline]
        fn drive(
            target: AffineTarget<Self>,
            table: &mut LineTable,
            lines: Range<i32>,
            value_at: impl FnMut(i32) -> Self,
        ) {
            table.fill_origin(target.register(), lines, &target.layer.transform(), value_at);
        }
    }
}
