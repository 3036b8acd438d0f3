//! A chequered ground in perspective, on a plain background.

use core::ops::Range;

use crate::{
    Colour, HEIGHT, Layer, LineTable, Target,
    fixnum::{Num, Vector2D, vec2},
    lines::{Ramp, in_iwram, quotient},
};

/// The widest period. A row scrolls by up to half its period each way, and a background is only 512
/// − 240 px wider than the screen.
const MAX_PERIOD: usize = 272;
const LINES: usize = HEIGHT as usize;
const MAX_ROWS: usize = 256;
/// The greatest distance, in periods, for which the projection fits in 32 bits.
const MAX_DISTANCE: i32 = 16;

/// 2²⁴ ÷ each period, so that the loop over the lines need not divide.
static RECIPROCALS: [u32; MAX_PERIOD + 1] = {
    let mut table = [0; MAX_PERIOD + 1];
    let mut period = 1;
    while period <= MAX_PERIOD {
        table[period] = ((1 << 24) + period as u32 / 2) / period as u32;
        period += 1;
    }
    table
};

/// An endless chequered ground by line scroll alone, in the manner of Space Harrier.
///
/// The picture lies at the top of a background that is 512 px wide. It has stripes in two palette
/// entries, which fan out from the horizon. The horizontal scroll of each line moves it sideways,
/// the vertical scroll squeezes it under the horizon, and swapping the two entries by depth cuts
/// the stripes into squares. Lengths on the ground are in *periods*: two squares.
///
/// ```
/// use rasterline::{Colour, Layer, LineTable, effects::Ground, fixnum::num};
///
/// const GRASS: [Colour; 2] = [Colour::rgb(20, 28, 10), Colour::rgb(4, 17, 11)];
/// let periods: Vec<u16> = (16..=96).collect();
/// let mut ground = Ground::new(&periods, [1, 2], &[GRASS]);
/// ground.horizon = 119;
/// ground.slide(num!(0.25));
/// ground.travel(num!(0.03));
///
/// let (layer, mut frame) = (Layer::new(1, (136, 0)), LineTable::new());
/// ground.show(&mut frame, layer);
/// assert_eq!(layer.scroll_x().value(&frame, 159), Some(96 / 4));
/// assert_eq!(layer.scroll_y().value(&frame, 159), Some(80 - 159)); // The picture's last row.
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    /// The first line of the ground, from 0 to 158; others are clamped. Keep the picture out of
    /// the lines above it by scrolling the background to `y = -horizon`.
    pub horizon: i32,
    /// How far ahead the bottom of the screen lies, from 0 to 16 periods; others are clamped.
    /// More gives shallower squares. It starts at 2.
    pub distance: Num<i32, 8>,
    /// The two colours on each row of the picture, from the top, which can fade into a haze. The
    /// last pair serves all the rows that remain. With none, the stripes are left as they are.
    pub colours: &'a [[Colour; 2]],
    periods: &'a [u16],
    entries: [u8; 2],
    /// The viewer's position, in 65,536ths of a period. The pattern repeats every period, so these
    /// may overflow.
    sideways: i16,
    forward: u16,
    top: i32,
    bottom: i32,
}

impl<'a> Ground<'a> {
    /// A ground whose picture ends at the bottom of the screen, and is squeezed only if it is
    /// taller than the screen.
    ///
    /// `periods` has the width in pixels of two stripes on each row of the picture, and `entries`
    /// are the stripes' places in the background palette. `rasterline_assets::Floor` draws such
    /// a picture and gives its periods.
    ///
    /// # Panics
    /// Unless there are 2 to 256 periods of 1 to 272 px, the last wider than the first.
    #[track_caller]
    pub fn new(periods: &'a [u16], entries: [u8; 2], colours: &'a [[Colour; 2]]) -> Self {
        assert!((2..=MAX_ROWS).contains(&periods.len()), "a ground has 2 to 256 rows");
        assert!(
            periods.iter().all(|&period| (1..=MAX_PERIOD).contains(&period.into())),
            "a ground's periods are 1 to 272 px"
        );
        assert!(periods.first() < periods.last(), "a ground is widest at the bottom");
        let horizon = (HEIGHT - periods.len() as i32).max(0);
        Self {
            horizon,
            distance: Num::new(2),
            colours,
            periods,
            entries,
            sideways: 0,
            forward: 0,
            top: 0,
            bottom: HEIGHT,
        }
    }

    /// Returns the same ground, cut to these lines. The horizon stays where it is.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Moves the viewer to the right, by any distance.
    pub fn slide(&mut self, periods: Num<i32, 16>) {
        self.sideways = self.sideways.wrapping_add(periods.to_raw() as i16);
    }

    /// Moves the viewer forward, so that the squares rush down the screen.
    pub fn travel(&mut self, periods: Num<i32, 16>) {
        self.forward = self.forward.wrapping_add(periods.to_raw() as u16);
    }

    fn lines(&self) -> Range<i32> {
        self.horizon().max(self.top)..self.bottom.min(HEIGHT)
    }

    /// The horizontal scroll that a line gets; 0 off the ground.
    ///
    /// ```
    /// use rasterline::{effects::Ground, fixnum::num};
    ///
    /// let mut ground = Ground::new(&[20, 40], [1, 2], &[]);
    /// ground.slide(num!(0.75)); // The same picture as a quarter to the left.
    /// assert_eq!([157, 158, 159].map(|line| ground.offset_at(line)), [0, -5, -10]);
    /// ```
    pub fn offset_at(&self, line: i32) -> i32 {
        if !self.lines().contains(&line) {
            return 0;
        }
        offset(self.sideways, self.periods[self.walk(0, 0, self.stride()).at(line) as usize])
    }

    /// Where a point on the ground appears, for a sprite that stands on it, and its scale, which
    /// is 1 at the bottom of the screen. The point is `x` periods to the right of the viewer and
    /// `y` ahead, and the stripes meet at the middle of the screen.
    ///
    /// It is `None` beyond the horizon, far to the side, and once the scale passes 4.
    ///
    /// ```
    /// use rasterline::{effects::Ground, fixnum::{num, vec2}};
    ///
    /// let periods: Vec<u16> = (16..=96).collect();
    /// let ground = Ground::new(&periods, [1, 2], &[]);
    /// assert_eq!(ground.project(vec2(num!(1), num!(4))), Some((vec2(168, 111), num!(0.5))));
    /// assert_eq!(ground.project(vec2(num!(1), num!(13))), None);
    /// ```
    pub fn project(&self, point: Vector2D<Num<i32, 8>>) -> Option<(Vector2D<i32>, Num<i32, 8>)> {
        let (across, ahead) = (point.x.to_raw(), point.y.to_raw());
        if ahead <= self.near() / 4 {
            return None;
        }
        let (narrowest, widest) = (i32::from(self.periods[0]), self.widest());
        let scale = quotient(self.near() << 12, ahead);
        // In 256ths of a pixel.
        let period = (scale * widest) >> 4;
        let growth = period - (narrowest << 8);
        if growth < 0 {
            return None;
        }
        // `period` is under 2¹⁹, so a near point cannot overflow. Only far ones pay for the checked
        // multiplication, which is a slow call in Thumb code.
        let is_near = across.unsigned_abs() < 1 << 12;
        let across = if is_near { across * period } else { across.checked_mul(period)? };
        let x = 120 + ((across >> 15) + 1).div_euclid(2);
        let y =
            self.horizon() + ((quotient(growth * self.squeeze().1, widest - narrowest) + 128) >> 8);
        Some((vec2(x, y), Num::from_raw(scale >> 4)))
    }

    /// Claims the layer's scroll and the two palette entries, from the horizon down.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        let (table, top, stride) = (frame.as_mut(), self.horizon(), self.stride());
        let (rows, periods, sideways) = (self.walk(0, 0, stride), self.periods, self.sideways);
        layer.scroll_x().write(table, self.lines(), |mut cells| {
            in_iwram(move || {
                cells.fill_with(|line| offset(sideways, periods[rows.at(line) as usize]))
            });
        });
        // Unless the picture is squeezed, every line has the same vertical scroll.
        let varying = top..if stride == 1 << 16 { top } else { HEIGHT };
        layer.scroll_y().write_varying(table, self.lines(), varying, |mut cells| {
            cells.ramp(self.walk(top.wrapping_add(layer.scroll().y), 1, stride));
        });
        self.swap_colours(table, rows);
    }

    /// Gives the two palette entries each row's pair of colours, swapped in every other row of
    /// squares.
    #[inline]
    #[track_caller]
    fn swap_colours(&self, table: &mut LineTable, rows: Ramp<16>) {
        let Some((&last, others)) = self.colours.split_last() else { return };
        // Depth in periods is `reach` ÷ period. Only its fraction is kept, in 32 bits, the top one
        // of which tells the two squares of a period apart.
        let (reach, forward) =
            ((self.near() * self.widest()) as u32, u32::from(self.forward) << 16);
        let (periods, word) =
            (self.periods, |[a, b]: [Colour; 2]| u32::from(a.bits()) | u32::from(b.bits()) << 16);
        let (last, mut seconds) = (word(last), [Colour::BLACK; LINES]);
        let [first, second] = self.entries.map(Target::background_colour);
        first.write(table, self.lines(), |mut cells| {
            let seconds = &mut seconds;
            in_iwram(move || {
                cells.fill_with(|line| {
                    let row = rows.at(line) as usize;
                    let depth = RECIPROCALS[usize::from(periods[row])].wrapping_mul(reach);
                    let pair = others.get(row).map_or(last, |&pair| word(pair));
                    let pair = pair.rotate_right(depth.wrapping_add(forward) >> 31 << 4);
                    seconds[line as usize] = Colour::from_bits((pair >> 16) as u16);
                    Colour::from_bits(pair as u16)
                });
            });
        });
        second.write(table, self.lines(), |mut cells| {
            cells.copy(&seconds[cells.lines().start as usize..]);
        });
    }

    /// A ramp of the picture's row that each line shows, from the first row on the horizon to the
    /// last on the last line. It subtracts `less` from every row, and `less_a_line` more for each
    /// line below the horizon, which turns a row into a scroll offset.
    fn walk(&self, less: i32, less_a_line: i32, stride: i32) -> Ramp<16> {
        let (first, step) = (0x8000_i32.wrapping_sub(less << 16), stride - (less_a_line << 16));
        Ramp::new(self.horizon(), Num::from_raw(first), Num::from_raw(step))
    }

    /// How many rows of the picture each line steps over, with 16 bits of fraction. The error from
    /// rounding it up is too small to change which row any line shows.
    fn stride(&self) -> i32 {
        let (last_row, last_line) = self.squeeze();
        quotient((last_row << 16) + last_line - 1, last_line)
    }

    /// The picture's last row, and the screen's last line counted from the horizon.
    fn squeeze(&self) -> (i32, i32) {
        (self.periods.len() as i32 - 1, HEIGHT - 1 - self.horizon())
    }

    fn horizon(&self) -> i32 {
        self.horizon.clamp(0, HEIGHT - 2)
    }

    /// The field `distance`, clamped, in 256ths of a period.
    fn near(&self) -> i32 {
        self.distance.to_raw().clamp(0, MAX_DISTANCE << 8)
    }

    fn widest(&self) -> i32 {
        self.periods[self.periods.len() - 1].into()
    }
}

/// A row's horizontal scroll. It rounds halves up on both sides of zero, so that when `sideways`
/// overflows the row jumps by exactly one period, which does not show.
#[inline]
fn offset(sideways: i16, period: u16) -> i32 {
    (i32::from(sideways) * i32::from(period) + 0x8000) >> 16
}
