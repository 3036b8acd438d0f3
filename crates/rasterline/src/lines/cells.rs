//! The values of a register on a range of lines, which the loops fill in.

use core::{marker::PhantomData, ops::Range};

use super::spread;
use crate::{Affine, Alpha, Blend, Colour, Control, Display, Fade, Mosaic, Span, Value};

/// One value, or *cell*, for each of a range of lines. [`Target::write`](crate::Target::write)
/// gives an effect the cells of a register, and [`new`](Self::new) makes cells of any array. A cell
/// has 16 bits, and larger numbers wrap.
///
/// A slice that a method takes has an entry for each cell, starting with the first of
/// [`lines`](Self::lines).
#[derive(Debug)]
pub struct Cells<'a, V> {
    pub(super) cells: &'a mut [u16],
    pub(super) first: i32,
    /// This is added to every value as it is stored. For a scroll register it is the game's own
    /// scroll, which turns an offset into a position.
    pub(super) base: u16,
    value: PhantomData<V>,
}

impl<'a> Cells<'a, i32> {
    /// Scratch cells for the lines from `first_line` down. A local array is in fast memory.
    #[inline]
    pub fn new(first_line: i32, scratch: &'a mut [i16]) -> Self {
        Self::with_base(first_line, bytemuck::must_cast_slice_mut(scratch), 0)
    }
}

impl<'a, V: Value> Cells<'a, V> {
    #[inline]
    pub(crate) fn with_base(first: i32, cells: &'a mut [u16], base: u16) -> Self {
        Self { cells, first, base, value: PhantomData }
    }

    /// The lines that have a cell.
    #[inline]
    pub fn lines(&self) -> Range<i32> {
        self.first..self.first.wrapping_add(self.cells.len() as i32)
    }

    /// The cells for just `lines`. Lines that have no cell are ignored.
    #[inline]
    pub fn part(&mut self, lines: Range<i32>) -> Cells<'_, V> {
        let own = self.lines();
        let start = within(lines.start, own.start, own.end);
        let end = within(lines.end, start, own.end);
        let cells = &mut self.cells[(start - own.start) as usize..(end - own.start) as usize];
        Cells::with_base(start, cells, self.base)
    }

    /// Gives a line a value, if it has a cell.
    #[inline(always)]
    pub fn set(&mut self, line: i32, value: V) {
        let index = line.wrapping_sub(self.first) as usize;
        if index < self.cells.len() {
            self.cells[index] = value.encode(self.base);
        }
    }

    /// Gives every line one value.
    #[inline]
    pub fn fill(&mut self, value: V) {
        spread(self.cells, value.encode(self.base));
    }

    /// Gives each line the value that `value_at` returns for it, from the top down. The loop becomes
    /// part of its caller, so it is fast inside [`in_iwram`](super::in_iwram).
    #[inline(always)]
    pub fn fill_with(&mut self, value_at: impl FnMut(i32) -> V) {
        self.fill_stripes::<1>(value_at);
    }

    /// Fills bands of lines from the top down, until the lines or the bands run out. `next` returns
    /// the line below a band, and its value. Like [`fill_with`](Self::fill_with), it becomes part of
    /// its caller.
    #[inline(always)]
    pub fn fill_bands(&mut self, mut next: impl FnMut() -> Option<(i32, V)>) {
        let (Range { start, end }, first, base) =
            (self.cells.as_mut_ptr_range(), self.first, self.base);
        let (mut cell, count) = (start, self.cells.len() as i32);
        while cell < end
            && let Some((bottom, value)) = next()
        {
            let stop = start.wrapping_add(within(bottom.wrapping_sub(first), 0, count) as usize);
            let bits = value.encode(base);
            while cell < stop {
                // SAFETY: `stop` is at most the end of the cells. The write is volatile so that the
                // loop stays a loop: as a call to `memset` it would cost more than a short band does.
                unsafe {
                    cell.write_volatile(bits);
                    cell = cell.add(1);
                }
            }
        }
    }

    /// As [`fill_with`](Self::fill_with), but it calls `value_at` once for every `LINES` lines, and
    /// gives them all that value. Lines that are left over at the bottom stay as they are.
    #[inline(always)]
    pub fn fill_stripes<const LINES: usize>(&mut self, mut value_at: impl FnMut(i32) -> V) {
        const { assert!(LINES > 0) };
        // The loop compares pointers, since an iterator's count would take one more register.
        let (mut stripe, mut line, base) = (self.cells.as_mut_ptr(), self.first, self.base);
        let end = stripe.wrapping_add(self.cells.len()).wrapping_sub(LINES - 1);
        while self.cells.len() >= LINES && stripe < end {
            let cell = value_at(line).encode(base);
            // SAFETY: a stripe that starts before `end` lies within the cells.
            unsafe {
                stripe.cast::<[u16; LINES]>().write([cell; LINES]);
                stripe = stripe.add(LINES);
            }
            line = line.wrapping_add(LINES as i32);
        }
    }
}

#[inline]
fn within(line: i32, start: i32, end: i32) -> i32 {
    if line < start {
        start
    } else if line > end {
        end
    } else {
        line
    }
}

/// Adds `bits` to the cells of registers on whose raw values arithmetic makes sense.
macro_rules! numeric {
    ($($name:ident),*) => {$(
        impl Cells<'_, $name> {
            /// The same cells as numbers, which are the register's bits.
            #[inline]
            pub fn bits(&mut self) -> Cells<'_, i32> {
                Cells::with_base(self.first, self.cells, self.base)
            }
        }
    )*};
}

numeric!(Alpha, Fade, Mosaic, Span);

/// A type that [`Cells::copy`] and [`Cells::look_up`] can read from a slice into cells of `V`. For
/// numbers it is `i16` or `u16`, and otherwise `V` itself. Only this crate implements it.
pub trait Element<V>: Copy + sealed::Halfword {
    /// The value that it puts in a cell.
    fn value(self) -> V;
}

mod sealed {
    /// A type that is laid out as a `u16`, which holds its register's bits.
    pub trait Halfword {}
}

macro_rules! entries {
    ($($entry:ident: $value:ident),*) => {$(
        const _: () = assert!(size_of::<$entry>() == 2 && align_of::<$entry>() == 2);

        impl sealed::Halfword for $entry {}

        impl Element<$value> for $entry {
            #[inline]
            fn value(self) -> $value {
                self.into()
            }
        }
    )*};
}

entries!(i16: i32, u16: i32, Colour: Colour, Control: Control, Display: Display);
entries!(Alpha: Alpha, Blend: Blend, Fade: Fade, Mosaic: Mosaic, Span: Span);

/// An affine layer's matrix and origin, together called a *row*, for each of a range of lines.
/// [`AffineTarget::write`](crate::AffineTarget::write) gives an effect these to fill in.
#[derive(Debug)]
pub struct Rows<'a> {
    /// PA and PB, PC and PD, X, Y.
    pub(super) rows: &'a mut [[u32; 4]],
    pub(super) first: i32,
}

impl<'a> Rows<'a> {
    #[inline]
    pub(crate) fn new(first: i32, rows: &'a mut [[u32; 4]]) -> Self {
        Self { rows, first }
    }

    /// The lines that have a row.
    #[inline]
    pub fn lines(&self) -> Range<i32> {
        self.first..self.first + self.rows.len() as i32
    }

    /// The rows for just `lines`. Lines that have no row are ignored.
    #[inline]
    pub fn part(&mut self, lines: Range<i32>) -> Rows<'_> {
        let own = self.lines();
        let start = within(lines.start, own.start, own.end);
        let end = within(lines.end, start, own.end);
        Rows::new(start, &mut self.rows[(start - own.start) as usize..(end - own.start) as usize])
    }

    /// Gives a line its transform, if it has a row.
    #[inline(always)]
    pub fn set(&mut self, line: i32, affine: Affine) {
        let index = line.wrapping_sub(self.first) as usize;
        if index < self.rows.len() {
            self.rows[index] = affine.to_row();
        }
    }

    /// Gives each line the transform that `affine_at` returns for it, as [`Cells::fill_with`] does.
    #[inline(always)]
    pub fn fill_with(&mut self, mut affine_at: impl FnMut(i32) -> Affine) {
        let (mut rows, mut line) = (&mut *self.rows, self.first);
        while let [row, rest @ ..] = rows {
            *row = affine_at(line).to_row();
            (rows, line) = (rest, line + 1);
        }
    }
}
