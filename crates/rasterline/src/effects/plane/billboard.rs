//! The pictures of objects that stand on a plane.

use crate::fixnum::Num;

use crate::art::Scaled;

/// A runtime's sprite, of which [`Scenery`](super::Scenery) needs to know only the size.
pub trait SpriteSize {
    /// The hardware sprite's width and height in pixels.
    fn size(&self) -> (i32, i32);
}

/// For tests: a size stands for a sprite of that size.
impl SpriteSize for (i32, i32) {
    fn size(&self) -> (i32, i32) {
        *self
    }
}

/// A picture that stands upright and faces the camera, at each of its scales.
#[derive(Debug)]
pub struct Billboard<'a, Sprite> {
    pub(super) steps: &'a [Scaled<Sprite>],
    pub(super) pixel: Num<i32, 8>,
    pub(super) flipped: bool,
}

impl<Sprite> Clone for Billboard<'_, Sprite> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Sprite> Copy for Billboard<'_, Sprite> {}

impl<'a, Sprite> Billboard<'a, Sprite> {
    /// A billboard from `steps`, which are one picture at several sizes, from smallest to largest.
    /// One pixel of the full-size picture covers `pixel` pixels of the map.
    ///
    /// # Panics
    /// If there are no steps, or `pixel` is not above 0 and at most 16.
    #[inline]
    #[track_caller]
    pub const fn new(steps: &'a [Scaled<Sprite>], pixel: Num<i32, 8>) -> Self {
        assert!(!steps.is_empty(), "a billboard needs a sprite");
        assert!(matches!(pixel.to_raw(), 1..=0x1000), "a billboard's pixel must be 1/256 to 16");
        Self { steps, pixel, flipped: false }
    }

    /// The same, mirrored or not.
    #[inline]
    pub const fn flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }
}
