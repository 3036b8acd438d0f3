//! Bands of the picture that each trace a figure of eight.

use core::f64::consts::{PI, TAU};

use agb_fixnum::{Num, Vector2D, vec2};

use crate::{
    ALL_LINES, HEIGHT, Layer, LineTable,
    maths::{Angle, round, sin},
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
/// Start from a preset and change its fields. The picture must wrap sideways, or be wider than the
/// screen by the amplitude each way; no line above or below the screen is ever shown.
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
    /// How fast [`advance`](Self::advance) turns the phase, in radians a second.
    pub speed: Num<i32, 16>,
    /// Lines in a band. 0 makes the screen one band.
    pub band_height: u8,
    /// How far each band is ahead of the one before.
    pub step: Angle,
    /// Lines that move as one, from 1 to 4.
    pub stripe: u8,
    /// Where band 0 lies.
    pub counted_from: Edge,
    /// Where band 0 is on its figure.
    pub phase: Angle,
    /// Added to the vertical sine's angle. Half a turn gives a figure of eight, a quarter an arc.
    pub vertical_phase: Angle,
    /// The phase's next 16 bits, so that it keeps time for hours.
    phase_remainder: u16,
}

impl Wobble {
    /// A wide, rolling heave.
    pub const INFERNO: Self = Self {
        amplitude: vec2(27, 24),
        speed: fixed(2.5),
        band_height: 16,
        step: fixed(PI / 19.9 / TAU),
        stripe: 2,
        counted_from: Edge::Bottom,
        phase: fixed(0.0),
        vertical_phase: fixed(0.5),
        phase_remainder: 0,
    };
    /// The whole picture sways as one.
    pub const GENTLE: Self =
        Self { amplitude: vec2(14, 2), speed: fixed(2.6), step: fixed(0.0), ..Self::INFERNO };
    /// The bands are far enough apart to shear.
    pub const RIPPLE: Self = Self { step: fixed(PI / 6.0 / TAU), ..Self::INFERNO };
    /// [`RIPPLE`](Self::RIPPLE) in thin bands of single lines.
    pub const FINE: Self = Self { band_height: 8, stripe: 1, ..Self::RIPPLE };
    /// [`RIPPLE`](Self::RIPPLE) in tall bands of thick stripes.
    pub const BOLD: Self = Self { band_height: 24, stripe: 4, ..Self::RIPPLE };

    /// Moves the phase on by some video frames, and wraps it at a turn.
    pub fn advance(&mut self, frames: u32) {
        /// What a radian a second turns in a frame, a turn being 2³².
        const PER_FRAME: i64 = round(4_294_967_296.0 / TAU / 59.7275) as i64;
        let turned = ((i64::from(self.speed.to_raw()) * PER_FRAME) >> 16) as u32;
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
        if !ALL_LINES.contains(&line) {
            return vec2(0, 0);
        }
        let (lines, (first, step)) = (self.stripe_lines(), self.band_angles());
        let top = line - line % lines;
        let angle = first.wrapping_add(step.wrapping_mul(top / self.band_lines()));
        let [left, down] = [false, true].map(|down| taper(self.swing(angle, down), top) >> PIXEL);
        vec2(left, keep_on_screen(down, top, lines))
    }

    /// Claims both of `layer`'s scroll registers on every line.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        let table = frame.as_mut();
        layer.scroll_x().fill(table, ALL_LINES, None, |_, to, base| self.fill::<false>(to, base));
        layer.scroll_y().fill(table, ALL_LINES, None, |_, to, base| self.fill::<true>(to, base));
    }

    /// Writes one axis, in a loop made for it and for the stripe's height.
    fn fill<const DOWN: bool>(&self, cells: &mut [u16], base: u16) {
        match self.stripe_lines() {
            1 => self.fill_bands::<DOWN, 1>(cells, base),
            2 => self.fill_bands::<DOWN, 2>(cells, base),
            3 => {
                self.fill_bands::<DOWN, 3>(cells, base);
                // 160 lines leave one over.
                let Vector2D { x, y } = self.offset_at(HEIGHT - 1);
                cells[cells.len() - 1] = base.wrapping_add(if DOWN { y } else { x } as u16);
            }
            _ => self.fill_bands::<DOWN, 4>(cells, base),
        }
    }

    #[inline(never)]
    fn fill_bands<const DOWN: bool, const LINES: usize>(&self, cells: &mut [u16], base: u16) {
        let ((mut angle, step), band_lines) = (self.band_angles(), self.band_lines() as usize);
        let stripes = cells.as_chunks_mut::<LINES>().0;
        let (mut first, mut band_end) = (0, 0);
        while first < stripes.len() {
            band_end += band_lines;
            let end = band_end.div_ceil(LINES).min(stripes.len());
            if end > first {
                let (swing, top) = (self.swing(angle, DOWN), (first * LINES) as i32);
                fill_band::<DOWN, LINES>(&mut stripes[first..end], top, swing, base);
            }
            (first, angle) = (end, angle.wrapping_add(step));
        }
    }

    fn stripe_lines(&self) -> i32 {
        self.stripe.clamp(1, 4).into()
    }

    fn band_lines(&self) -> i32 {
        if self.band_height == 0 { HEIGHT } else { self.band_height.into() }
    }

    /// The top band's angle, and what each band below adds.
    fn band_angles(&self) -> (i32, i32) {
        let (phase, step) = (self.phase.to_raw(), self.step.to_raw());
        match self.counted_from {
            Edge::Top => (phase, step),
            Edge::Bottom => {
                let last_band = (HEIGHT - 1) / self.band_lines();
                (phase.wrapping_add(step.wrapping_mul(last_band)), step.wrapping_neg())
            }
        }
    }

    /// A band's offset at full [`taper`], in 2¹⁸ ÷ 6400ths of a pixel, which spares that a division.
    #[inline(always)]
    fn swing(&self, angle: i32, down: bool) -> i32 {
        const UNIT: i32 = round((1 << 26) as f64 / (HEIGHT * HEIGHT / 4) as f64);
        let (amplitude, angle) = if down {
            (self.amplitude.y, (angle << 1).wrapping_add(self.vertical_phase.to_raw()))
        } else {
            (self.amplitude.x, angle ^ 0x8000) // Half a turn on, as scrolling moves things left.
        };
        let reach = amplitude.clamp(-255, 255) * sin(Num::from_raw(angle)).to_raw();
        ((reach >> 6) * UNIT + (1 << 15)) >> 16
    }
}

/// Bits of fraction in a [`taper`].
const PIXEL: u32 = 18;

const fn fixed(value: f64) -> Num<i32, 16> {
    Num::from_raw(round(value * 65536.0))
}

/// A swing times `1 − 4 (top/H − ½)²`, which is `top (H − top) ÷ 6400`, ready to be rounded down.
#[inline(always)]
fn taper(swing: i32, top: i32) -> i32 {
    swing * (top * (HEIGHT - top)) + (1 << (PIXEL - 1))
}

/// Steps along the [`taper`] by its differences. A function of its own, so that the loop has all of
/// Thumb's eight registers.
#[inline(never)]
fn fill_band<const DOWN: bool, const LINES: usize>(
    stripes: &mut [[u16; LINES]],
    mut top: i32,
    swing: i32,
    base: u16,
) {
    let lines = LINES as i32;
    let mut offset = taper(swing, top);
    let mut slope = swing * lines * (HEIGHT - lines - 2 * top);
    for stripe in stripes {
        let whole = offset >> PIXEL;
        let whole = if DOWN { keep_on_screen(whole, top, lines) } else { whole };
        stripe.fill(base.wrapping_add(whole as u16));
        (offset, slope, top) = (offset + slope, slope - 2 * lines * lines * swing, top + lines);
    }
}

/// Shortens a stripe's vertical offset so that all that it shows lies on the screen.
#[inline(always)]
fn keep_on_screen(offset: i32, top: i32, lines: i32) -> i32 {
    if (0..=HEIGHT - lines).contains(&(top + offset)) {
        return offset;
    }
    core::hint::cold_path();
    (top + offset).clamp(0, HEIGHT - lines) - top
}
