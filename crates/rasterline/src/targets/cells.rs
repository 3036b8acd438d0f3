//! Writing a claim's cells directly, for an effect with a loop of its own.

use core::ops::Range;

use super::{AffineTarget, Target};
use crate::{
    Affine, HEIGHT, LineTable, Span, Value,
    lines::{Cells, Rows},
    table::Lines,
};

impl<V: Value> Target<V> {
    /// Claims `lines`, and hands `write` the cells of those that are on the screen, if any are.
    ///
    /// Give every cell a value: they start with whatever an earlier frame left. The first scroll
    /// register or window edge that a frame claims has its cells in IWRAM. See [`lines`](crate::lines).
    ///
    /// ```
    /// use rasterline::{Layer, LineTable, fixnum::num, lines::Ramp};
    ///
    /// let (mut frame, scroll) = (LineTable::new(), Layer::new(0, (200, 0)).scroll_x());
    /// let shear = Ramp::<8>::new(-20, num!(0), num!(0.5));
    /// scroll.write(&mut frame, -20..100, |mut cells| cells.ramp(shear));
    /// assert_eq!(scroll.value(&frame, 0), Some(10));
    /// ```
    #[inline]
    #[track_caller]
    pub fn write(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        write: impl FnOnce(Cells<'_, V>),
    ) {
        self.fill(frame.as_mut(), Lines::all_varying(lines), |first, cells, base| {
            write(Cells::with_base(first, cells, base));
        });
    }

    /// As [`write`](Self::write), for a claim that changes only on its `varying` lines. The lines
    /// above those have the first one's value, and the lines below the last one's, and they cost
    /// neither cells nor interrupts.
    ///
    /// `write` gets the varying lines that are claimed and on the screen, or else the one line
    /// nearest to them.
    ///
    /// ```
    /// use rasterline::{Fade, LineTable, Target};
    ///
    /// let (mut frame, fade) = (LineTable::new(), Target::fade(Fade::NONE));
    /// fade.write_varying(&mut frame, 0..160, 40..57, |mut cells| {
    ///     cells.fill_with(|line| Fade::new(line - 40));
    /// });
    /// assert_eq!(fade.value(&frame, 159), Some(Fade::FULL));
    /// ```
    #[inline]
    #[track_caller]
    pub fn write_varying(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        varying: Range<i32>,
        write: impl FnOnce(Cells<'_, V>),
    ) {
        let lines = Lines::partly_varying(lines, varying);
        self.fill(frame.as_mut(), lines, |first, cells, base| {
            write(Cells::with_base(first, cells, base));
        });
    }
}

impl Target<i32> {
    /// Copies the offsets that the effects shown so far give the lines from `first_line` down, and
    /// says whether there were any. The entries of the other lines are left as they are.
    ///
    /// ```
    /// use rasterline::{Layer, LineTable};
    ///
    /// let (mut frame, scroll) = (LineTable::new(), Layer::new(0, (200, 0)).scroll_x());
    /// scroll.hold(&mut frame, 0..2, -7);
    /// let mut offsets = [0; 4];
    /// assert!(scroll.read(&frame, -1, &mut offsets));
    /// assert_eq!(offsets, [0, -7, -7, 0]);
    /// ```
    #[inline]
    pub fn read(self, frame: &impl AsRef<LineTable>, first_line: i32, offsets: &mut [i16]) -> bool {
        if !frame.as_ref().may_claim(self.register) {
            return false;
        }
        let above = first_line.min(0).unsigned_abs() as usize;
        let bits = bytemuck::must_cast_slice_mut(offsets.get_mut(above..).unwrap_or_default());
        self.read_bits(frame.as_ref(), first_line.max(0) as usize, bits)
    }
}

impl Target<Span> {
    /// Copies the edges that the effects shown so far give each line. The entries of the other lines
    /// are left as they are.
    pub fn read(self, frame: &impl AsRef<LineTable>, spans: &mut [Span; HEIGHT as usize]) {
        let mut bits = spans.map(|span| span.0);
        self.read_bits(frame.as_ref(), 0, &mut bits);
        *spans = bits.map(Span);
    }
}

impl AffineTarget<Affine> {
    /// Claims `lines`, and hands `write` the rows of those that are on the screen, if any are. Give
    /// every row a value. Each line sets its own origin, so its PB and PD make no difference.
    ///
    /// ```
    /// use rasterline::{Affine, AffineLayer, LineTable};
    ///
    /// let (mut frame, map) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY).affine());
    /// map.write(&mut frame, 0..160, |mut rows| {
    ///     rows.fill_with(|line| Affine::IDENTITY.lines_down(159 - line));
    /// });
    /// assert_eq!(map.value(&frame, 0).unwrap().origin.y, 159.into());
    /// ```
    #[inline]
    #[track_caller]
    pub fn write(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        write: impl FnOnce(Rows<'_>),
    ) {
        self.fill(frame.as_mut(), lines, |first, rows| write(Rows::new(first, rows)));
    }
}
