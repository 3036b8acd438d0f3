//! A silhouette, as runs of pixels.

/// A 1-bit picture with up to two runs of pixels on each row, which
/// [`Transition::mask`](crate::effects::Transition::mask) shrinks. The converter's `Mask` makes one.
///
/// ```
/// use rasterline::{art::Mask, effects::Transition};
///
/// // Two ears on a head of 4 × 4 px.
/// static CAT: Mask = Mask { runs: [&[[0, 1, 1], [0, 4, 5]], &[[3, 4, 1]]], centre: (2, 3), solid: 2 };
/// let cat = Transition::mask(&CAT);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    /// The rows' first runs and their second, each as a stack of rectangles from row 0 down. A
    /// rectangle is its first column, the column after its last, and the row below it.
    pub runs: [&'static [[u8; 3]]; 2],
    /// The point that stays still as it shrinks, at the top left corner of this pixel.
    pub centre: (u8, u8),
    /// Half the side of a square round the centre in which every pixel is set. 0 counts as 1.
    pub solid: u8,
}
