//! Values for the window, mosaic and blending registers.

use core::ops::BitOr;

use super::clamp;

/// One of the two rectangular windows. Where they overlap, window 0 wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Window {
    /// Window 0.
    W0,
    /// Window 1.
    W1,
}

/// A window's extent on one axis, in pixels.
///
/// ```
/// use rasterline::Span;
///
/// assert_eq!(Span::new(-20, 100).bounds(), (0, 100));
/// assert_eq!(Span::new(250, 300), Span::EMPTY);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Span(pub(crate) u16);

impl Span {
    /// No pixels.
    pub const EMPTY: Self = Self(0);

    /// From `start` up to, but not including, `end`; both are clipped to 0..=240.
    #[inline]
    pub const fn new(start: i32, end: i32) -> Self {
        let (start, end) = (clamp(start, 0, crate::WIDTH), clamp(end, 0, crate::WIDTH));
        // The hardware would wrap a reversed span round the screen.
        if start < end { Self(start << 8 | end) } else { Self::EMPTY }
    }

    /// The start and the end.
    pub const fn bounds(self) -> (i32, i32) {
        (self.0 as i32 >> 8, self.0 as i32 & 0xFF)
    }

    /// The part of it that is within `other`.
    #[inline]
    pub const fn within(self, other: Self) -> Self {
        let (start, end) = (self.0 & 0xFF00, self.0 & 0xFF);
        let start = if start > other.0 & 0xFF00 { start } else { other.0 & 0xFF00 };
        let end = if end < other.0 & 0xFF { end } else { other.0 & 0xFF };
        if start >> 8 < end { Self(start | end) } else { Self::EMPTY }
    }

    /// Makes the span safe as a window's top and bottom edges. The line counter stops at 227, so
    /// the hardware would never meet a bottom edge beyond that, and would leave the window open on
    /// every line.
    #[inline]
    pub(crate) const fn as_lines(self) -> Self {
        let (top, bottom) = self.bounds();
        if bottom < 228 { self } else { Self::new(top, crate::HEIGHT) }
    }
}

/// A set of layers, as windows and blending choose them. Join them with `|`; a
/// [`Layer`](crate::Layer) converts to one with `into`.
///
/// ```
/// use rasterline::Layers;
///
/// let shown = Layers::BG1 | Layers::SPRITES;
/// assert_eq!(shown, Layers::BG1.with(Layers::SPRITES));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layers(pub(crate) u8);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Background 0.
    pub const BG0: Self = Self(1);
    /// Background 1.
    pub const BG1: Self = Self(2);
    /// Background 2.
    pub const BG2: Self = Self(4);
    /// Background 3.
    pub const BG3: Self = Self(8);
    /// All sprites.
    pub const SPRITES: Self = Self(0x10);
    /// In a [`Blend`], the backdrop.
    pub const BACKDROP: Self = Self(0x20);
    /// In a window, lets blending act there.
    pub const BLENDING: Self = Self(0x20);
    /// Everything.
    pub const ALL: Self = Self(0x3F);

    /// Both sets together: `|` for constants.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The same, less those of `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether it has all of `other`.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// The size of mosaic blocks, in pixels from 1 to 16; others are clamped. It acts only on
/// backgrounds and sprites that have [mosaic switched on](crate::Layer::mosaic).
///
/// ```
/// use rasterline::Mosaic;
///
/// assert_eq!(Mosaic::backgrounds(1, 1), Mosaic::NONE);
/// assert_ne!(Mosaic::NONE.with_sprites(4, 4), Mosaic::NONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Mosaic(pub(crate) u16);

impl Mosaic {
    /// Blocks of one pixel.
    pub const NONE: Self = Self(0);

    /// Blocks for backgrounds, and none for sprites.
    #[inline]
    pub const fn backgrounds(width: i32, height: i32) -> Self {
        Self((clamp(width, 1, 16) - 1) | (clamp(height, 1, 16) - 1) << 4)
    }

    /// The same, with blocks for sprites.
    pub const fn with_sprites(self, width: i32, height: i32) -> Self {
        Self(self.0 & 0xFF | Self::backgrounds(width, height).0 << 8)
    }

    /// The register's bits. The lowest four are the backgrounds' width, less 1.
    pub const fn bits(self) -> u16 {
        self.0
    }
}

/// Which layers blend, and how.
///
/// ```
/// use rasterline::{Blend, Layers, LineTable, Target};
///
/// let glass = Blend::alpha(Layers::BG1, Layers::BG2 | Layers::BACKDROP);
/// let mut table = LineTable::new();
/// Target::blend().hold(&mut table, 100..160, glass);
/// assert_eq!(Target::blend().value(&table, 120), Some(glass));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Blend(pub(crate) u16);

impl Blend {
    /// Nothing blends.
    pub const NONE: Self = Self(0);

    /// Mixes `top` with `bottom` behind it, by the weights of an [`Alpha`].
    pub const fn alpha(top: Layers, bottom: Layers) -> Self {
        Self(top.0 as u16 | 1 << 6 | (bottom.0 as u16) << 8)
    }

    /// Takes `layers` toward white, by a [`Fade`].
    pub const fn brighten(layers: Layers) -> Self {
        Self(layers.0 as u16 | 2 << 6)
    }

    /// Takes `layers` toward black, by a [`Fade`].
    pub const fn darken(layers: Layers) -> Self {
        Self(layers.0 as u16 | 3 << 6)
    }

    /// Whether it blends or fades any layer. Semi-transparent sprites blend either way.
    pub const fn acts(self) -> bool {
        self.0 & 3 << 6 != 0 && self.0 & Layers::ALL.0 as u16 != 0
    }

    /// The layers that show through an alpha blend, and through semi-transparent sprites.
    pub const fn bottom(self) -> Layers {
        Layers((self.0 >> 8) as u8 & Layers::ALL.0)
    }

    /// The same, with another [`bottom`](Self::bottom).
    pub const fn with_bottom(self, bottom: Layers) -> Self {
        Self(self.0 & 0xFF | (bottom.0 as u16) << 8)
    }
}

/// The two weights of an [alpha blend](Blend::alpha).
///
/// ```
/// assert_eq!(rasterline::Alpha::new(20, 4).weights(), (16, 4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Alpha(pub(crate) u16);

impl Alpha {
    /// From weights in sixteenths, clamped to 0..=16.
    #[inline]
    pub const fn new(top: i32, bottom: i32) -> Self {
        Self(clamp(top, 0, 16) | clamp(bottom, 0, 16) << 8)
    }

    /// The top and bottom weights, in sixteenths.
    pub const fn weights(self) -> (i32, i32) {
        (self.0 as i32 & 0xFF, self.0 as i32 >> 8)
    }
}

/// How far a [brightening](Blend::brighten) or [darkening](Blend::darken) goes.
///
/// ```
/// assert_eq!(rasterline::Fade::new(-3), rasterline::Fade::NONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Fade(pub(crate) u16);

impl Fade {
    /// The picture as it is.
    pub const NONE: Self = Self(0);
    /// All white, or all black.
    pub const FULL: Self = Self(16);

    /// From sixteenths, clamped to 0..=16.
    #[inline]
    pub const fn new(sixteenths: i32) -> Self {
        Self(clamp(sixteenths, 0, 16))
    }

    /// From 0 to 16.
    pub const fn sixteenths(self) -> i32 {
        self.0 as i32
    }
}
