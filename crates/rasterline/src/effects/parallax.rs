//! Bands of one background that scroll apart.

use core::ops::Range;

use crate::{
    HEIGHT, Layer, LineTable, Target,
    fixnum::{Num, Vector2D},
};

/// One band of a [`Parallax`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    /// The pixels that it moves for each pixel of the position.
    pub rate: Num<i32, 8>,
    top: i32,
    bottom: i32,
}

impl Band {
    /// A band that moves at `rate` times the position.
    pub const fn new(lines: Range<i32>, rate: Num<i32, 8>) -> Self {
        Self { rate, top: lines.start, bottom: lines.end }
    }
}

/// Bands that each scroll at their own rate, so that one background has depth.
///
/// Each band is one claim, and one write a frame.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::{Band, Parallax}, fixnum::num};
///
/// let (mut frame, clouds) = (LineTable::new(), Layer::new(0, (0, 0)));
/// let mut parallax = Parallax::new([Band::new(0..24, num!(1)), Band::new(24..40, num!(0.25))]);
/// parallax.position = 100;
/// parallax.show(&mut frame, clouds.scroll_x());
/// assert_eq!([0, 30, 50].map(|line| parallax.offset_at(line)), [100, 25, 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parallax<const BANDS: usize> {
    /// The bands. Two that share a line conflict.
    pub bands: [Band; BANDS],
    /// How far the view has moved, in pixels. It may wrap.
    pub position: i32,
    /// How far the position moves in a frame, in pixels. The default is 1.
    pub speed: Num<i32, 8>,
    /// The position's 256ths of a pixel.
    fraction: u8,
    top: i32,
    bottom: i32,
}

impl<const BANDS: usize> Parallax<BANDS> {
    /// The bands, at position 0.
    pub const fn new(bands: [Band; BANDS]) -> Self {
        Self {
            bands,
            position: 0,
            speed: Num::from_raw(1 << 8),
            fraction: 0,
            top: 0,
            bottom: HEIGHT,
        }
    }

    /// Returns the same effect, with every band cut to these lines.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Lets some frames pass. Give it `raster.elapsed()`, so that it keeps time when the game lags.
    pub fn advance(&mut self, frames: u32) {
        let moved =
            self.speed.to_raw().wrapping_mul(frames as i32).wrapping_add(self.fraction.into());
        (self.position, self.fraction) = (self.position.wrapping_add(moved >> 8), moved as u8);
    }

    /// The scroll offset that it gives a line, for a sprite to follow, or 0 outside every band. It
    /// wraps at 16 bits.
    pub fn offset_at(&self, line: i32) -> i32 {
        self.bands
            .iter()
            .find(|band| self.lines_of(band).contains(&line))
            .map_or(0, |band| self.offset(band))
    }

    /// Shows it on a scroll register, for this frame.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, scroll: Target<i32>) {
        let bands = self.bands.iter();
        // Most games never cut the bands, and then the compiler keeps only this first loop.
        if self.top <= 0 && self.bottom >= HEIGHT {
            scroll.hold_each(frame, bands.map(|band| (band.top..band.bottom, self.offset(band))));
        } else {
            scroll.hold_each(frame, bands.map(|band| (self.lines_of(band), self.offset(band))));
        }
    }

    #[inline]
    fn lines_of(&self, band: &Band) -> Range<i32> {
        band.top.max(self.top)..band.bottom.min(self.bottom)
    }

    fn offset(&self, band: &Band) -> i32 {
        ((self.position.wrapping_mul(band.rate.to_raw()) >> 8) as i16).into()
    }
}

/// Lines that keep a scroll position of their own, whatever the game's: a status bar.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::SplitScroll};
///
/// let (mut frame, level) = (LineTable::new(), Layer::new(0, (300, 20)));
/// let bar = SplitScroll::new((0, 96)).on(144..160);
/// bar.show(&mut frame, level);
/// assert_eq!(level.scroll_x().value(&frame, 150), Some(-300));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitScroll {
    /// The scroll position that they have.
    pub scroll: Vector2D<i32>,
    top: i32,
    bottom: i32,
}

impl SplitScroll {
    /// Shows its lines as if the background were scrolled to `scroll`.
    pub fn new(scroll: impl Into<Vector2D<i32>>) -> Self {
        Self { scroll: scroll.into(), top: 0, bottom: HEIGHT }
    }

    /// Returns the same effect on just these lines. Until then it has all 160.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Shows it on a layer, for this frame.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        let (own, game) = (self.scroll, layer.scroll());
        layer.scroll_x().hold(frame, self.top..self.bottom, own.x.wrapping_sub(game.x));
        layer.scroll_y().hold(frame, self.top..self.bottom, own.y.wrapping_sub(game.y));
    }
}
