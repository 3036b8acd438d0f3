//! The backgrounds of a frame, and the targets that belong to each.

use agb_fixnum::{Num, Vector2D};

use super::{AffineTarget, Field, Target};
use crate::{Affine, Control, Layers, Matrix, Register};

/// A plain background as one frame shows it: its number, and where the game scrolled it.
///
/// A runtime's `Frame::background` returns one. Make your own to test effects on the host.
///
/// ```
/// use rasterline::{Layer, LineTable};
///
/// let (mut frame, hills) = (LineTable::new(), Layer::new(1, (100, 0)));
/// hills.scroll_x().hold(&mut frame, 0..40, -50); // These lines are scrolled to 50.
/// assert_eq!(hills.scroll_x().value(&frame, 0), Some(-50));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    index: u8,
    scroll: Vector2D<i32>,
}

impl Layer {
    /// Background `index`, which the game has scrolled to `scroll`.
    ///
    /// # Panics
    /// Unless `index` is 0 to 3.
    #[inline]
    #[track_caller]
    pub fn new(index: u8, scroll: impl Into<Vector2D<i32>>) -> Self {
        assert!(index < 4, "the backgrounds are numbered 0 to 3");
        Self { index, scroll: scroll.into() }
    }

    /// The game's scroll position.
    #[inline]
    pub const fn scroll(self) -> Vector2D<i32> {
        self.scroll
    }

    /// Pixels added to the game's horizontal scroll: a positive offset moves a line left.
    #[inline]
    pub const fn scroll_x(self) -> Target<i32> {
        Target::new(Register::BG0HOFS.plus(2 * self.index as u16), self.scroll.x as u16)
    }

    /// Pixels added to the game's vertical scroll: a positive offset shows a lower row.
    #[inline]
    pub const fn scroll_y(self) -> Target<i32> {
        Target::new(Register::BG0HOFS.plus(2 * self.index as u16 + 1), self.scroll.y as u16)
    }
}

/// An affine background as one frame shows it: its number, and the game's transform.
///
/// A runtime's `Frame::affine_background` returns one. Below an effect, the game's transform
/// resumes where it would have been.
///
/// ```
/// use rasterline::{Affine, AffineLayer, LineTable, fixnum::vec2};
///
/// let (mut frame, map) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY));
/// map.origin().drive(&mut frame, 0..160, |line| vec2((line / 2).into(), line.into()));
/// assert_eq!(map.affine().value(&frame, 10).unwrap().origin.x, 5.into());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AffineLayer {
    index: u8,
    transform: Affine,
}

impl AffineLayer {
    /// Background `index`, whose line 0 the game has given `transform`.
    ///
    /// # Panics
    /// Unless `index` is 2 or 3.
    #[inline]
    #[track_caller]
    pub const fn new(index: u8, transform: Affine) -> Self {
        assert!(matches!(index, 2 | 3), "only backgrounds 2 and 3 can be affine");
        Self { index, transform }
    }

    /// The game's transform.
    #[inline]
    pub const fn transform(self) -> Affine {
        self.transform
    }

    /// The matrix and the origin together.
    #[inline]
    pub const fn affine(self) -> AffineTarget<Affine> {
        AffineTarget::new(self)
    }

    /// The matrix. Unless another effect sets the origin, each line's PB and PD move it.
    #[inline]
    pub const fn matrix(self) -> AffineTarget<Matrix> {
        AffineTarget::new(self)
    }

    /// The map position of each line's leftmost pixel.
    #[inline]
    pub const fn origin(self) -> AffineTarget<Vector2D<Num<i32, 8>>> {
        AffineTarget::new(self)
    }
}

/// What both kinds of background have.
macro_rules! background {
    ($($kind:ident),*) => {$(
        impl $kind {
            /// The background's number.
            #[inline]
            pub const fn index(self) -> u8 {
                self.index
            }

            /// The whole of its BGxCNT.
            #[inline]
            pub const fn control(self) -> Target<Control> {
                Target::new(Register::BG0CNT.plus(self.index as u16), 0)
            }

            /// Its priority, from 0 (in front) to 3.
            #[inline]
            pub const fn priority(self) -> Field<i32> {
                Field::new(self.control().register())
            }

            /// Whether [`Target::mosaic`] acts on it.
            #[inline]
            pub const fn mosaic(self) -> Field<bool> {
                Field::new(self.control().register())
            }
        }

        impl From<$kind> for Layers {
            #[inline]
            fn from(layer: $kind) -> Self {
                Self(1 << layer.index)
            }
        }
    )*};
}

background!(Layer, AffineLayer);

impl<const N: usize> From<&[Layer; N]> for Layers {
    #[inline]
    fn from(layers: &[Layer; N]) -> Self {
        Self(layers.iter().fold(0, |bits, layer| bits | 1 << layer.index))
    }
}
