//! Values for an affine background's registers.

use agb_fixnum::{Num, Vector2D, vec2};

/// An affine background's matrix: how far the map position moves for a step on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    /// PA: map x, for one pixel to the right.
    pub a: Num<i16, 8>,
    /// PB: map x, for one line down.
    pub b: Num<i16, 8>,
    /// PC: map y, for one pixel to the right.
    pub c: Num<i16, 8>,
    /// PD: map y, for one line down.
    pub d: Num<i16, 8>,
}

impl Matrix {
    /// No scaling and no rotation.
    pub const IDENTITY: Self = Self {
        a: Num::from_raw(0x100),
        b: Num::from_raw(0),
        c: Num::from_raw(0),
        d: Num::from_raw(0x100),
    };
}

/// How one line of the screen crosses an affine background's map.
///
/// ```
/// use rasterline::{Affine, fixnum::vec2};
///
/// assert_eq!(Affine::IDENTITY.lines_down(10).origin, vec2(0.into(), 10.into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Affine {
    /// The steps across and down.
    pub matrix: Matrix,
    /// The map position of the line's leftmost pixel.
    pub origin: Vector2D<Num<i32, 8>>,
}

impl Affine {
    /// The map as it is drawn, from its top left corner.
    pub const IDENTITY: Self =
        Self { matrix: Matrix::IDENTITY, origin: vec2(Num::from_raw(0), Num::from_raw(0)) };

    /// The transform that many lines further down. With no effect, the hardware adds PB and PD to
    /// the origin after each line.
    #[inline]
    pub const fn lines_down(self, lines: i32) -> Self {
        const fn step(from: Num<i32, 8>, by: Num<i16, 8>, lines: i32) -> Num<i32, 8> {
            Num::from_raw(from.to_raw().wrapping_add((by.to_raw() as i32).wrapping_mul(lines)))
        }
        let Self { matrix, origin } = self;
        let origin = vec2(step(origin.x, matrix.b, lines), step(origin.y, matrix.d, lines));
        Self { matrix, origin }
    }

    /// The registers' four words: PA and PB, PC and PD, X, Y.
    #[inline(always)]
    pub(crate) const fn to_row(self) -> [u32; 4] {
        #[inline(always)]
        const fn pair(low: Num<i16, 8>, high: Num<i16, 8>) -> u32 {
            low.to_raw() as u16 as u32 | (high.to_raw() as u32) << 16
        }
        let Self { matrix: Matrix { a, b, c, d }, origin } = self;
        [pair(a, b), pair(c, d), origin.x.to_raw() as u32, origin.y.to_raw() as u32]
    }

    #[inline]
    pub(crate) const fn from_row([ab, cd, x, y]: [u32; 4]) -> Self {
        Self {
            matrix: Matrix {
                a: Num::from_raw(ab as i16),
                b: Num::from_raw((ab >> 16) as i16),
                c: Num::from_raw(cd as i16),
                d: Num::from_raw((cd >> 16) as i16),
            },
            origin: vec2(Num::from_raw(x as i32), Num::from_raw(y as i32)),
        }
    }
}
