//! Bands of the picture that each trace a figure of eight.

use core::{
    f64::consts::{PI, TAU},
    ops::Range,
};

use crate::{
    ALL_LINES, HEIGHT, Layer, LineTable,
    fixnum::{Num, Vector2D, vec2},
    lines::{Cells, in_iwram, quotient},
    maths::{Angle, sin},
};

/// The edge of the screen from which a [`Wobble`] numbers its bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Band 0 starts on line 0.
    Top,
    /// Band 0 holds line 159.
    Bottom,
}

/// Cuts the screen into bands that each trace a figure of eight, a little after its neighbour. The
/// motion is fullest in the middle of the screen and dies away toward the top and the bottom.
///
/// Start from [`new`](Self::new) or a preset, and change its fields. It shows up to `amplitude.x`
/// pixels of the map beyond each side of the screen, but never a line from above or below it.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::Wobble, fixnum::num};
///
/// let mut wobble = Wobble::GENTLE;
/// wobble.phase = num!(0.25); // The far right of the figure.
///
/// let (sea, mut frame) = (Layer::new(1, (0, 0)), LineTable::new());
/// wobble.show(&mut frame, sea);
/// assert_eq!(sea.scroll_x().value(&frame, 0), Some(0));
/// assert_eq!(sea.scroll_x().value(&frame, 80), Some(-14));
/// wobble.advance(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wobble {
    /// How far a band in the middle of the screen moves each way, in pixels, up to 255.
    pub amplitude: Vector2D<i32>,
    /// How far the phase moves in a frame, in turns. It has more bits of fraction than an
    /// [`Angle`], so that a slow wobble keeps time for hours.
    pub speed: Num<i32, 30>,
    /// A band's height in lines. With 0, the whole screen is one band.
    pub band_height: u8,
    /// How far each band's phase is ahead of the band before it.
    pub step: Angle,
    /// How many neighbouring lines move together as a stripe, from 1 to 4.
    pub stripe: u8,
    /// The edge of the screen at which band 0 lies.
    pub counted_from: Edge,
    /// The phase of band 0, which is how far round its figure of eight it has gone.
    pub phase: Angle,
    /// Added to the vertical sine's angle. Half a turn gives a figure of eight, a quarter an arc.
    pub vertical_phase: Angle,
    /// 16 more bits of the phase's fraction, which `speed` needs.
    phase_remainder: u16,
    top: i32,
    bottom: i32,
}

impl Wobble {
    /// A wide, rolling heave.
    pub const INFERNO: Self = Self {
        amplitude: vec2(27, 24),
        speed: radians_a_second(2.5),
        band_height: 16,
        step: fixed(PI / 19.9 / TAU),
        stripe: 2,
        counted_from: Edge::Bottom,
        phase: fixed(0.0),
        vertical_phase: fixed(0.5),
        phase_remainder: 0,
        top: 0,
        bottom: HEIGHT,
    };
    /// The whole picture sways as one.
    pub const GENTLE: Self = Self {
        amplitude: vec2(14, 2),
        speed: radians_a_second(2.6),
        step: fixed(0.0),
        ..Self::INFERNO
    };
    /// The bands are far enough apart to shear.
    pub const RIPPLE: Self = Self { step: fixed(PI / 6.0 / TAU), ..Self::INFERNO };
    /// [`RIPPLE`](Self::RIPPLE) in thin bands of single lines.
    pub const FINE: Self = Self { band_height: 8, stripe: 1, ..Self::RIPPLE };
    /// [`RIPPLE`](Self::RIPPLE) in tall bands of thick stripes.
    pub const BOLD: Self = Self { band_height: 24, stripe: 4, ..Self::RIPPLE };

    /// The [`INFERNO`](Self::INFERNO) preset, moving by `amplitude` pixels across and down.
    pub fn new(amplitude: impl Into<Vector2D<i32>>) -> Self {
        Self { amplitude: amplitude.into(), ..Self::INFERNO }
    }

    /// Returns the same wobble, cut to these lines. Each moves as it would with the whole screen.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    #[inline]
    const fn lines(&self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Lets some frames pass. Give it `raster.elapsed()`, so that it keeps time when the game lags.
    pub fn advance(&mut self, frames: u32) {
        let turned = (self.speed.to_raw() as u32) << 2;
        let phase = (self.phase.to_raw() as u32) << 16 | u32::from(self.phase_remainder);
        let phase = phase.wrapping_add(turned.wrapping_mul(frames));
        (self.phase, self.phase_remainder) = (Num::from_raw((phase >> 16) as i32), phase as u16);
    }

    /// A line's scroll offsets. The picture there has moved left by `x` and up by `y`.
    ///
    /// ```
    /// use rasterline::{effects::Wobble, fixnum::{num, vec2}};
    ///
    /// let mut wobble = Wobble::GENTLE;
    /// wobble.phase = num!(0.125);
    /// assert_eq!(wobble.offset_at(80), vec2(-10, -2));
    /// ```
    pub fn offset_at(&self, line: i32) -> Vector2D<i32> {
        if !ALL_LINES.contains(&line) || !self.lines().contains(&line) {
            return vec2(0, 0);
        }
        let (lines, bands) = (self.stripe_lines(), self.bands());
        let top = line - line % lines;
        let band = top / self.band_lines();
        let [left, down] =
            [false, true].map(|down| taper(self.axis(down, bands).swing(band), top) >> PIXEL);
        vec2(left, keep_on_screen(top + down, lines) - top)
    }

    /// Claims both of `layer`'s scroll registers on its lines.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        // `swings` needs an entry for each band. Zeroing 160 entries would take longer than filling
        // the usual ten, so the large array is made only when it is needed.
        let (mut few, mut many, bands) = ([0; 20], None, self.bands() as usize);
        let swings =
            few.get_mut(..bands).unwrap_or_else(|| &mut many.insert([0; HEIGHT as usize])[..bands]);
        layer.scroll_x().write(frame, self.lines(), |cells| self.fill(cells, swings, false));
        layer.scroll_y().write(frame, self.lines(), |cells| self.fill(cells, swings, true));
    }

    /// Writes one axis. `swings` is scratch, with an entry for each band.
    #[inline]
    fn fill(&self, mut cells: Cells<i32>, swings: &mut [i16], down: bool) {
        self.axis(down, swings.len() as i32).fill(Cells::new(0, swings));
        let (lines, band_lines) = (self.stripe_lines(), self.band_lines());
        if cells.lines() != ALL_LINES || lines == 3 {
            let top = self.fill_cut_stripes(&mut cells, down);
            return fill_stripes(cells.part(top..HEIGHT), swings, band_lines, lines, down);
        }
        fill_stripes(cells, swings, band_lines, lines, down);
    }

    /// Writes the first and last stripes, of which only some lines may be claimed. Returns the
    /// first line of the second stripe.
    #[inline(never)]
    fn fill_cut_stripes(&self, cells: &mut Cells<i32>, down: bool) -> i32 {
        let (Range { start, end }, lines) = (cells.lines(), self.stripe_lines());
        for line in [start, end - 1] {
            let (Vector2D { x, y }, top) = (self.offset_at(line), line - line % lines);
            cells.part(top..top + lines).fill(if down { y } else { x });
        }
        start - start % lines + lines
    }

    fn stripe_lines(&self) -> i32 {
        self.stripe.clamp(1, 4).into()
    }

    fn band_lines(&self) -> i32 {
        if self.band_height == 0 { HEIGHT } else { self.band_height.into() }
    }

    fn bands(&self) -> i32 {
        quotient(HEIGHT - 1, self.band_lines()) + 1
    }

    #[inline]
    fn axis(&self, down: bool, bands: i32) -> Axis {
        let (phase, step) = (self.phase.to_raw(), self.step.to_raw());
        let (angle, step) = match self.counted_from {
            Edge::Top => (phase, step),
            Edge::Bottom => (phase.wrapping_add(step.wrapping_mul(bands - 1)), step.wrapping_neg()),
        };
        let (amplitude, angle, step) = if down {
            (self.amplitude.y, (angle << 1).wrapping_add(self.vertical_phase.to_raw()), step << 1)
        } else {
            (self.amplitude.x, angle ^ 0x8000, step) // Half a turn on, as scrolling moves things left.
        };
        Axis { amplitude: amplitude.clamp(-255, 255), angle, step }
    }
}

/// One axis's sine: its angle in the top band, and what each band below adds.
#[derive(Clone, Copy)]
struct Axis {
    amplitude: i32,
    angle: i32,
    step: i32,
}

impl Axis {
    /// A band's offset in the middle of the screen. One pixel is 2¹⁸ ÷ 6,400, so that [`taper`] can
    /// shift where it would have to divide.
    #[inline]
    fn swing(self, band: i32) -> i32 {
        const UNIT: i32 = round((1 << 26) as f64 / (HEIGHT * HEIGHT / 4) as f64);
        let angle = self.angle.wrapping_add(self.step.wrapping_mul(band));
        let reach = self.amplitude * sin(Num::from_raw(angle)).to_raw();
        ((reach >> 6) * UNIT + (1 << 15)) >> 16
    }

    #[inline]
    fn fill(self, mut bands: Cells<i32>) {
        in_iwram(move || bands.fill_with(|band| self.swing(band)));
    }
}

/// Chooses a loop for the stripes' height. The usual height, of 2 lines, has loops of its own. All
/// other heights share one, to save IWRAM.
#[inline]
fn fill_stripes(cells: Cells<i32>, swings: &[i16], band_lines: i32, lines: i32, down: bool) {
    let lowest = if down { (HEIGHT - lines) as u32 } else { u32::MAX };
    match lines {
        2 if !down => walk::<2, false>(cells, swings, band_lines, lines, lowest),
        2 => walk::<2, true>(cells, swings, band_lines, lines, lowest),
        _ => walk::<1, true>(cells, swings, band_lines, lines, lowest),
    }
}

/// Fills the cells, `STEP` lines at a time, for stripes that are `lines` high. [`taper`] is a
/// parabola, so within a band each stripe's offset follows from the last by two additions. If
/// `LIMITED`, no stripe shows the picture from above line 0, or from a line below `lowest`. A
/// `lowest` of `u32::MAX` lifts both limits.
#[inline]
fn walk<const STEP: usize, const LIMITED: bool>(
    mut cells: Cells<i32>,
    swings: &[i16],
    band_lines: i32,
    lines: i32,
    lowest: u32,
) {
    in_iwram(move || {
        let (lines, mut swings) = (if STEP > 1 { STEP as i32 } else { lines }, swings.iter());
        let (mut band_end, mut stripe_end, mut offset) = (0, 0, 0);
        let (mut swing, mut place, mut slope) = (0, 0, 0);
        cells.fill_stripes::<STEP>(|top| {
            if STEP == 1 && top < stripe_end {
                return offset;
            }
            while top >= band_end {
                core::hint::cold_path();
                (band_end, swing) = (band_end + band_lines, swings.next().map_or(0, |&s| s.into()));
                (place, slope) = (taper(swing, top), swing * (lines * (HEIGHT - lines - 2 * top)));
            }
            (offset, stripe_end) = (place >> PIXEL, top + lines);
            (place, slope) = (place + slope, slope - 2 * lines * lines * swing);
            if LIMITED && (top + offset) as u32 > lowest {
                core::hint::cold_path();
                offset = keep_on_screen(top + offset, lines) - top;
            }
            offset
        });
    });
}

/// Bits of fraction in a [`taper`].
const PIXEL: u32 = 18;

/// Rounds a number that is not negative.
const fn round(value: f64) -> i32 {
    (value + 0.5) as i32
}

/// Converts a preset's speed to turns a frame.
const fn radians_a_second(speed: f64) -> Num<i32, 30> {
    Num::from_raw(round(speed / TAU / 59.7275 * (1 << 30) as f64))
}

const fn fixed(value: f64) -> Num<i32, 16> {
    Num::from_raw(round(value * 65536.0))
}

/// Scales a band's offset for the stripe that starts on line `top`: fully in the middle of the
/// screen, and to nothing at its edges. The factor is `top (H − top) ÷ 6400`. The result has
/// [`PIXEL`] bits of fraction, and a half added for rounding.
#[inline(always)]
fn taper(swing: i32, top: i32) -> i32 {
    swing * (top * (HEIGHT - top)) + (1 << (PIXEL - 1))
}

/// The nearest line to `source` from which a stripe shows only what lies on the screen.
#[inline(always)]
fn keep_on_screen(source: i32, lines: i32) -> i32 {
    source.clamp(0, HEIGHT - lines)
}
