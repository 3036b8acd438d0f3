//! Bands of one background that scroll apart.

use core::ops::Range;

use crate::{
    Layer, LineTable, Target,
    fixnum::{Num, Vector2D},
};

/// One band of a [`Parallax`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Band {
    /// The band's lines.
    pub lines: Range<i32>,
    /// The pixels that it moves for each pixel of the position.
    pub rate: Num<i32, 8>,
}

impl Band {
    /// A band that moves at `rate` times the position.
    pub const fn new(lines: Range<i32>, rate: Num<i32, 8>) -> Self {
        Self { lines, rate }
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parallax<const BANDS: usize> {
    /// The bands. Two that share a line conflict.
    pub bands: [Band; BANDS],
    /// How far the view has moved, in pixels. It may wrap.
    pub position: i32,
    /// How far the position moves in a frame, in pixels. At first, 0.
    pub speed: Num<i32, 8>,
    /// The position's 256ths of a pixel.
    fraction: u8,
}

impl<const BANDS: usize> Parallax<BANDS> {
    /// The bands, at position 0.
    pub const fn new(bands: [Band; BANDS]) -> Self {
        Self { bands, position: 0, speed: Num::from_raw(0), fraction: 0 }
    }

    /// Moves it on by some frames: 1, or `raster.elapsed()` to keep time through lag.
    pub fn advance(&mut self, frames: u32) {
        let moved =
            self.speed.to_raw().wrapping_mul(frames as i32).wrapping_add(self.fraction.into());
        (self.position, self.fraction) = (self.position.wrapping_add(moved >> 8), moved as u8);
    }

    /// Its offset on a line, for a sprite to follow: 0 outside every band. It wraps at 16 bits.
    pub fn offset_at(&self, line: i32) -> i32 {
        self.bands
            .iter()
            .find(|band| band.lines.contains(&line))
            .map_or(0, |band| self.offset(band))
    }

    /// Shows it on a scroll register, for this frame.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, scroll: Target<i32>) {
        scroll.hold_each(
            frame,
            self.bands.iter().map(|band| (band.lines.clone(), self.offset(band))),
        );
    }

    fn offset(&self, band: &Band) -> i32 {
        ((self.position.wrapping_mul(band.rate.to_raw()) >> 8) as i16).into()
    }
}

/// Lines that keep a scroll position of their own, whatever the game's: a status bar.
///
/// ```
/// use rasterline::{Layer, LineTable, effects::SplitScroll, fixnum::vec2};
///
/// let (mut frame, level) = (LineTable::new(), Layer::new(0, (300, 20)));
/// let bar = SplitScroll::new(144..160, (0, 96));
/// bar.show(&mut frame, level);
/// assert_eq!(bar.offset_at(level, 150), vec2(-300, 76));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitScroll {
    /// The lines that are split off.
    pub lines: Range<i32>,
    /// The scroll position that they have.
    pub scroll: Vector2D<i32>,
}

impl SplitScroll {
    /// Shows `lines` as if the background were scrolled to `scroll`.
    pub fn new(lines: Range<i32>, scroll: impl Into<Vector2D<i32>>) -> Self {
        Self { lines, scroll: scroll.into() }
    }

    /// Its offsets from the game's scroll on a line: 0 outside its lines.
    pub fn offset_at(&self, layer: Layer, line: i32) -> Vector2D<i32> {
        if self.lines.contains(&line) { self.offset(layer) } else { Vector2D::default() }
    }

    /// Shows it on a layer, for this frame.
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer) {
        let offset = self.offset(layer);
        layer.scroll_x().hold(frame, self.lines.clone(), offset.x);
        layer.scroll_y().hold(frame, self.lines.clone(), offset.y);
    }

    fn offset(&self, layer: Layer) -> Vector2D<i32> {
        let game = layer.scroll();
        (self.scroll.x.wrapping_sub(game.x), self.scroll.y.wrapping_sub(game.y)).into()
    }
}
