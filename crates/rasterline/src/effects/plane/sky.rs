//! A panorama on the horizon.

use core::ops::Range;

use crate::fixnum::{Vector2D, vec2};

use super::Camera;
use crate::{HEIGHT, Layer, LineTable, WIDTH};

/// Keeps a plain background standing on the horizon, and turns it with the camera.
///
/// The panorama repeats a whole number of times in one turn of the camera. That number is chosen so
/// that the sky moves at nearly the speed of distant ground. Leave its map transparent below the
/// horizon's row, and give it a priority in front of the plane's.
///
/// ```
/// use rasterline::{effects::{Camera, Sky}, fixnum::{num, vec2}};
///
/// let sky = Sky::new(512, 95); // Twice round, for this lens.
/// let mut camera = Camera::new();
/// assert_eq!(sky.scroll(&camera), vec2(-120, 15));
/// assert_eq!(sky.scroll(camera.turn(num!(0.25))), vec2(136, 15));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sky {
    /// The width is 2 to this power.
    shift: u32,
    horizon_row: i32,
    top: i32,
    bottom: i32,
}

impl Sky {
    /// A map `width` pixels wide, whose row `horizon_row` lies on the horizon. In a map 256
    /// pixels high, a row of 95 or less keeps the picture from wrapping round onto the ground.
    ///
    /// # Panics
    /// Unless `width` is 256 or 512, as a plain background's is.
    #[track_caller]
    pub const fn new(width: i32, horizon_row: i32) -> Self {
        assert!(matches!(width, 256 | 512), "a background is 256 or 512 pixels wide");
        Self { shift: width.ilog2(), horizon_row, top: 0, bottom: HEIGHT }
    }

    /// Returns the same sky, to be [shown](Self::show) on just these lines of the camera's viewport.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// The scroll position to give the background. Column 0 is straight ahead at a yaw of 0.
    pub fn scroll(&self, camera: &Camera) -> Vector2D<i32> {
        /// 2π, with 8 bits of fraction.
        const TURN: i32 = 1608;
        let circle = (camera.focal_length() * TURN) >> 8;
        let repeats = ((circle + (1 << (self.shift - 1))) >> self.shift).max(1);
        let column = (camera.yaw().to_raw() * repeats) >> (16 - self.shift);
        let lines = camera.viewport();
        let horizon = camera.horizon().clamp(lines.start - 1, lines.end - 1);
        vec2(column - WIDTH / 2, self.horizon_row - horizon)
    }

    /// Gives `layer` that scroll position on the camera's viewport alone, in this frame. Of several
    /// cameras that share a background, one can set its position and the others use this.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: Layer, camera: &Camera) {
        let viewport = camera.viewport();
        let lines = viewport.start.max(self.top)..viewport.end.min(self.bottom);
        let offset = self.scroll(camera) - layer.scroll();
        layer.scroll_x().hold(frame, lines.clone(), offset.x);
        layer.scroll_y().hold(frame, lines, offset.y);
    }
}
