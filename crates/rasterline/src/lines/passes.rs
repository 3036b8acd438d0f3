//! The simple loops, which do one thing to each cell. Each method calls assembly on the GBA, and
//! has the same loop in Rust for the host.

use agb_fixnum::Num;

use super::{Cells, Element};
use crate::{Alpha, Span, Value};

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("passes.s"));

/// On the GBA, runs the loop `$name` of `passes.s` for `$steps` steps. On the host, runs
/// `$in_rust`.
macro_rules! pass {
    ($name:ident($cells:expr, $steps:expr; $($argument:expr),*), $in_rust:expr) => {
        #[cfg(target_os = "none")]
        {
            unsafe extern "C" {
                fn $name(cells: *mut u16, steps: usize, arguments: *const [usize; 4], base: usize);
            }
            let mut arguments = core::mem::MaybeUninit::<[usize; 4]>::uninit();
            let (steps, given) = ($steps, [$($argument as usize),*]);
            // SAFETY: a loop uses only the arguments that it is given. Each step writes one of the
            // cells, and the caller has cut each slice to as many entries.
            unsafe {
                arguments.as_mut_ptr().cast::<[usize; _]>().write(given);
                $name($cells.cells.as_mut_ptr(), steps, arguments.as_ptr(), $cells.base.into());
            }
        }
        #[cfg(not(target_os = "none"))]
        $in_rust
    };
}

/// A value that changes evenly down the screen, rounded down. Add a half to round to the nearest.
///
/// ```
/// use rasterline::{fixnum::{Num, num}, lines::Ramp};
///
/// let ramp = Ramp::<8>::new(100, num!(3), num!(0.5));
/// assert_eq!([99, 100, 101, 102].map(|line| ramp.at(line)), [2, 3, 3, 4]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp<const FRACTION: usize> {
    on_line_0: i32,
    step: i32,
}

impl<const FRACTION: usize> Ramp<FRACTION> {
    /// The ramp that has `value` on `line`, and grows by `step` a line. It wraps as a `Num` does.
    #[inline]
    pub const fn new(line: i32, value: Num<i32, FRACTION>, step: Num<i32, FRACTION>) -> Self {
        let step = step.to_raw();
        Self { on_line_0: value.to_raw().wrapping_sub(step.wrapping_mul(line)), step }
    }

    /// Its value on a line.
    #[inline]
    pub const fn at(self, line: i32) -> i32 {
        self.raw_at(line) >> FRACTION
    }

    #[inline]
    const fn raw_at(self, line: i32) -> i32 {
        self.on_line_0.wrapping_add(self.step.wrapping_mul(line))
    }
}

impl<V: Value> Cells<'_, V> {
    /// Copies `entries` to the lines, in order: 7 cycles a line.
    ///
    /// # Panics
    /// If there are fewer entries than lines.
    #[inline]
    #[track_caller]
    pub fn copy<E: Element<V>>(&mut self, entries: &[E]) {
        let entries = self.one_each(entries);
        pass!(
            rasterline_copy(self, entries.len(); entries.as_ptr()),
            self.fill_from(entries, Element::value)
        );
    }

    /// Gives each line `table[index]`, with its own index from `indices`. An index outside the
    /// table is clamped. It takes 13 cycles a line.
    ///
    /// # Panics
    /// If the table is empty, or there are fewer indices than lines.
    #[inline]
    #[track_caller]
    pub fn look_up<E: Element<V>>(&mut self, table: &[E], indices: &[i16]) {
        let indices = self.one_each(indices);
        let last = table.len().checked_sub(1).expect("a table to look up has an entry");
        pass!(
            rasterline_look_up(self, indices.len(); indices.as_ptr(), table.as_ptr(), last),
            self.fill_from(indices, |index| table[last.min(index.max(0) as usize)].value())
        );
    }

    /// The start of `entries`, with one for each line.
    #[inline]
    #[track_caller]
    fn one_each<'e, T>(&self, entries: &'e [T]) -> &'e [T] {
        entries.get(..self.cells.len()).expect("the slice needs an entry for each of the lines")
    }

    #[cfg(not(target_os = "none"))]
    fn fill_from<T: Copy>(&mut self, sources: &[T], value_of: impl Fn(T) -> V) {
        let first = self.first;
        self.fill_with(|line| value_of(sources[line.abs_diff(first) as usize]));
    }
}

impl Cells<'_, i32> {
    /// Gives each line the ramp's value there: 6 cycles a line.
    #[inline]
    pub fn ramp<const FRACTION: usize>(&mut self, ramp: Ramp<FRACTION>) {
        pass!(
            rasterline_ramp(self, self.cells.len(); ramp.raw_at(self.first), ramp.step, FRACTION),
            self.fill_with(|line| ramp.at(line))
        );
    }

    /// Gives each line its own entry of `values` times `factor`, rounded to the nearest: 10 cycles
    /// a line.
    ///
    /// # Panics
    /// If there are fewer values than lines.
    #[inline]
    #[track_caller]
    pub fn scale(&mut self, values: &[i16], factor: Num<i32, 16>) {
        const HALF: i32 = 1 << 15;
        let (values, factor) = (self.one_each(values), factor.to_raw());
        pass!(
            rasterline_scale(self, values.len(); values.as_ptr(), factor, HALF),
            self.fill_from(values, |v| factor.wrapping_mul(v.into()).wrapping_add(HALF) >> 16)
        );
    }

    /// Adds to each line its own entry of `offsets`: 10 cycles a line.
    ///
    /// # Panics
    /// If there are fewer offsets than lines.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, offsets: &[i16]) {
        let offsets = self.one_each(offsets);
        pass!(
            rasterline_add(self, offsets.len(); offsets.as_ptr()),
            self.change(|index, value| value.wrapping_add(offsets[index]))
        );
    }

    /// Raises the values below `low` to it, and then lowers those above `high`: 12 cycles a line.
    #[inline]
    pub fn clamp(&mut self, low: i16, high: i16) {
        pass!(
            rasterline_clamp(self, self.cells.len(); i32::from(low) << 16, i32::from(high) << 16),
            self.change(|_, value| value.max(low).min(high))
        );
    }

    /// Negates the values on the screen's odd lines: 4 cycles a line.
    #[inline]
    pub fn alternate(&mut self) {
        let odd = &mut self.part(self.first | 1..i32::MAX);
        pass!(
            rasterline_alternate(odd, odd.cells.len().div_ceil(2);),
            odd.change(|index, value| if index % 2 == 0 { value.wrapping_neg() } else { value })
        );
    }

    #[cfg(not(target_os = "none"))]
    fn change(&mut self, changed: impl Fn(usize, i16) -> i16) {
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let value = changed(index, cell.wrapping_sub(self.base) as i16);
            *cell = self.base.wrapping_add(value as u16);
        }
    }
}

impl Cells<'_, Span> {
    /// Gives each line the pixels between two ramps, whichever is on the left: 15 cycles a line.
    #[inline]
    pub fn between(&mut self, one: Ramp<16>, other: Ramp<16>) {
        // A span has no base, so the assembly is given the screen's width in its place.
        #[cfg(target_os = "none")]
        let (first, cells) =
            (self.first, Cells::<Span>::with_base(0, self.cells, crate::WIDTH as u16));
        pass!(
            rasterline_between(cells, cells.cells.len(); one.raw_at(first), one.step, other.raw_at(first), other.step),
            self.fill_with(|line| {
                let (one, other) = (one.at(line), other.at(line));
                Span::new(one.min(other), one.max(other))
            })
        );
    }
}

impl Cells<'_, Alpha> {
    /// Fades from one layer of a blend to the other. The ramp is the top layer's weight in
    /// sixteenths, from 0 to 16, and the bottom layer gets the rest.
    ///
    /// ```
    /// use rasterline::prelude::*;
    ///
    /// let (mut frame, weight) = (LineTable::new(), Ramp::new(0, num!(0), num!(0.25)));
    /// Target::alpha().write(&mut frame, 0..64, |mut cells| cells.cross_fade(weight));
    /// assert_eq!(Target::alpha().value(&frame, 20), Some(Alpha::new(5, 11)));
    /// ```
    #[inline]
    pub fn cross_fade(&mut self, weight: Ramp<16>) {
        pass!(
            rasterline_cross_fade(self, self.cells.len(); weight.raw_at(self.first), weight.step),
            for (cell, line) in self.cells.iter_mut().zip(self.first..) {
                *cell = (weight.at(line) + ((16 - weight.at(line)) << 8)) as u16;
            }
        );
    }
}
