//! A floor or ceiling in perspective, by line scroll.

use core::ops::Range;

use crate::{Layer, LineTable, fixnum::Num, lines::Ramp};

/// A floor or ceiling drawn in perspective, whose rows each scroll in proportion to their width, so
/// that its boards keep pointing at the vanishing point.
///
/// The floor is some rows of a background that also holds the wall. Scroll that background with
/// the wall: by the whole part of [`camera`](Self::camera), from the position where the picture
/// looks as it was drawn. It may scroll vertically too, and each line takes the rate of the row
/// that it shows.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::Floor, fixnum::num};
///
/// // The last 64 rows of the picture, where the boards widen to twice their width at the wall.
/// let mut floor = Floor::new(96..160, num!(1), num!(2));
/// floor.camera = num!(10);
///
/// let (stage, mut frame) = (Layer::new(1, (136 + 10, 0)), LineTable::new());
/// floor.show(&mut frame, stage);
/// assert_eq!(stage.scroll_x().value(&frame, 96), Some(0)); // It moves with the wall here,
/// assert_eq!(stage.scroll_x().value(&frame, 159), Some(10)); // and twice as far here.
/// ```
///
/// Scroll offsets wrap at ±2,048 px. That does not show, since every map's width divides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor {
    /// How far the camera is to the right of the vanishing point, in the wall's pixels.
    pub camera: Num<i32, 10>,
    /// The first row of the floor in the picture, and the row after its last.
    first_row: i32,
    end_row: i32,
    top: i32,
    bottom: i32,
    /// The top row's rate, and what each row adds to it, with 20 bits of fraction.
    first_rate: i32,
    rate_step: i32,
    /// On an endless floor, how many of the camera's high bits are dropped to keep it within one
    /// repeat of the texture.
    ignored_bits: u32,
}

impl Floor {
    /// A floor on these `rows` of a background's picture, with the rates of the first and the last.
    ///
    /// A row's rate is its width ÷ the wall's width, up to 64. A ceiling's rates fall.
    pub const fn new(rows: Range<i32>, first: Num<i32, 10>, last: Num<i32, 10>) -> Self {
        let (first_rate, last_rate) = (first.to_raw() << 10, last.to_raw() << 10);
        let steps = rows.end.saturating_sub(rows.start).saturating_sub(1);
        Self {
            camera: Num::from_raw(0),
            first_row: rows.start,
            end_row: rows.end,
            top: i32::MIN,
            bottom: i32::MAX,
            first_rate,
            rate_step: if steps > 0 { last_rate.wrapping_sub(first_rate) / steps } else { 0 },
            ignored_bits: 0,
        }
    }

    /// A floor from row `top` down, with the rates in 1024ths that `rasterline-assets` gave for
    /// its picture. A flat floor's rates rise evenly, so the first and the last decide the rest.
    ///
    /// ```
    /// use rasterline::{effects::Floor, fixnum::num};
    ///
    /// static RATES: [u16; 3] = [1024, 1536, 2048];
    /// assert_eq!(Floor::from_rates(96, &RATES), Floor::new(96..99, num!(1), num!(2)));
    /// ```
    pub const fn from_rates(top: i32, rates: &[u16]) -> Self {
        let (first, last) = match *rates {
            [] => (0, 0),
            [only] => (only, only),
            [first, .., last] => (first, last),
        };
        let rows = top..top.saturating_add(rates.len() as i32);
        Self::new(rows, Num::from_raw(first as i32), Num::from_raw(last as i32))
    }

    /// Returns the same floor, cut to these lines of the screen.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Lets the camera travel without end, over a texture that repeats every `period` px.
    ///
    /// The rows jump back by one repeat whenever they have moved by half of one. That is unseen if
    /// each row's repeat is a whole number of pixels, and the picture needs to be only one repeat
    /// wider than the screen.
    ///
    /// ```
    /// use rasterline::{effects::Floor, fixnum::num};
    ///
    /// let mut floor = Floor::new(96..160, num!(1), num!(2)).endless(64);
    /// floor.camera = num!(6405);
    /// assert_eq!(floor.shift_at(159), 10);
    /// ```
    ///
    /// # Panics
    /// Unless `period` is a power of two up to 1024.
    #[must_use]
    #[track_caller]
    pub const fn endless(self, period: u32) -> Self {
        assert!(
            period.is_power_of_two() && period <= 1024,
            "an endless floor's period must be a power of two up to 1024"
        );
        Self { ignored_bits: (period << 10).leading_zeros() + 1, ..self }
    }

    /// How many pixels the camera has moved a row of the picture to the left. Other rows than the
    /// floor's move with the wall.
    ///
    /// A sprite that stands on the row and moves by as much stays on its board.
    pub fn shift_at(&self, row: i32) -> i32 {
        if (self.first_row..self.end_row).contains(&row) {
            self.shifts(row).0 >> 16
        } else {
            self.camera.floor()
        }
    }

    /// The scroll offset that it gives a line: the line's [shift](Self::shift_at) less the wall's,
    /// or 0 outside its lines. If the layer is scrolled vertically, use `shift_at` with the row.
    pub fn offset_at(&self, line: i32) -> i32 {
        let is_shown = (self.top..self.bottom).contains(&line);
        if is_shown { self.shift_at(line) - self.camera.floor() } else { 0 }
    }

    /// Where to draw something that stands on a floorboard, in pixels right of the vanishing point.
    /// `x` is where that board meets the wall, and `row` is the row on which the thing stands. On
    /// an endless floor, `x` counts from the nearest repeat.
    ///
    /// ```
    /// use rasterline::{effects::Floor, fixnum::num};
    ///
    /// let mut floor = Floor::new(96..160, num!(1), num!(2));
    /// assert_eq!(floor.project(num!(20), 159), 40);
    /// floor.camera = num!(20);
    /// assert_eq!(floor.project(num!(20), 159), 0);
    /// ```
    pub fn project(&self, x: Num<i32, 10>, row: i32) -> i32 {
        // The two terms are rounded separately, so that a sprite moves by the same whole pixels as
        // its row.
        (scale(x.to_raw(), self.rate_at(row)).wrapping_add(HALF) >> 16) - self.shift_at(row)
    }

    /// Claims `layer`'s horizontal scroll on the lines that show the floor's rows.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        let view = layer.scroll().y;
        let (start, end) = (self.first_row.saturating_sub(view), self.end_row.saturating_sub(view));
        let lines = start.max(self.top)..end.min(self.bottom);
        layer.scroll_x().write(frame, lines, |mut cells| {
            let line = cells.lines().start;
            let (shift, step) = self.shifts(line.wrapping_add(view));
            let offset = shift.wrapping_sub(self.camera.floor() << 16);
            cells.ramp(Ramp::<16>::new(line, Num::from_raw(offset), Num::from_raw(step)));
        });
    }

    fn rate_at(&self, row: i32) -> i32 {
        self.first_rate.wrapping_add(self.rate_step.wrapping_mul(row.wrapping_sub(self.first_row)))
    }

    /// Returns a row's shift, with a half added for rounding, and what each further row adds. Both
    /// have 16 bits of fraction.
    #[inline]
    fn shifts(&self, row: i32) -> (i32, i32) {
        let camera = self.camera.to_raw() << self.ignored_bits >> self.ignored_bits;
        let (first, step) = (scale(camera, self.first_rate) + HALF, scale(camera, self.rate_step));
        (first.wrapping_add(step.wrapping_mul(row.wrapping_sub(self.first_row))), step)
    }
}

const HALF: i32 = 1 << 15;

/// Multiplies a position with 10 bits of fraction by a rate with 20, and gives 16. Thumb code has
/// no 64-bit multiplication, so the whole pixels and the fraction are multiplied separately.
#[inline]
fn scale(position: i32, rate: i32) -> i32 {
    let fraction = (position & 0x3FF).wrapping_mul(rate >> 6) >> 4;
    (position >> 10).wrapping_mul(rate).wrapping_add(fraction) >> 4
}
