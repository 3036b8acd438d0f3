//! Mode 7: a plane in perspective, and what stands on it.

mod billboard;
mod fog;
mod queue;
mod scenery;
mod sky;

pub use billboard::{Billboard, SpriteSize};
pub use fog::Fog;
pub use queue::Placed;
pub use scenery::Scenery;
pub use sky::Sky;

pub use crate::lines::{Camera, Projection};

use core::ops::Range;

use crate::{AffineLayer, LineTable, fixnum::Num};

/// What lies on either side of the horizon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sides {
    has_ground: bool,
    /// The ceiling's altitude.
    ceiling: Option<Num<i32, 8>>,
}

impl Sides {
    const GROUND: Self = Self { has_ground: true, ceiling: None };
}

/// Lays an affine background flat, as a [`Camera`] sees it: mode 7.
///
/// It claims the layer's matrix and origin on the lines below the horizon. On the others the
/// layer stays as the game set it, so hide it there: [`Fog`] does, and so does an opaque sky.
///
/// ```
/// use rasterline::{Affine, AffineLayer, LineTable, fixnum::num};
/// use rasterline::effects::{Camera, Plane};
///
/// let (mut frame, map) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY));
/// let camera = Camera::new(); // 32 up, with the horizon on line 80.
/// Plane::new(&camera).show(&mut frame, map);
///
/// // A line `d` below the horizon has the scale height ÷ d.
/// assert_eq!(map.affine().value(&frame, 80 + 64).unwrap().matrix.a, num!(0.5));
/// assert_eq!(map.affine().value(&frame, 80), None);
/// ```
///
/// # Accuracy
/// Each line shows the ground at a depth within 1/16 of a line of its own. PA and PC have eight
/// fractional bits, which costs up to a quarter of a map pixel at the screen's sides. A line whose
/// scale passes 128, or which is over 32,768 pixels away, wraps round.
#[derive(Clone, Copy, Debug)]
pub struct Plane<'a> {
    camera: &'a Camera,
    lines: Option<(i32, i32)>,
    sides: Sides,
}

impl<'a> Plane<'a> {
    /// The plane that `camera` sees, down to the bottom of its viewport.
    #[inline]
    pub const fn new(camera: &'a Camera) -> Self {
        Self { camera, lines: None, sides: Sides::GROUND }
    }

    /// Returns a ceiling in place of the ground: the same map, `altitude` pixels above the ground,
    /// on the lines above the horizon. It is kept 1 to 256 pixels above the camera.
    ///
    /// ```
    /// use rasterline::prelude::*;
    ///
    /// let (mut frame, map) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY));
    /// Plane::new(&Camera::new()).ceiling(num!(48)).show(&mut frame, map); // 16 px above the eye.
    /// assert_eq!(map.affine().value(&frame, 80 - 64).unwrap().matrix.a, num!(0.25));
    /// assert_eq!(map.affine().value(&frame, 81), None);
    /// ```
    #[inline]
    #[must_use]
    pub const fn ceiling(self, altitude: Num<i32, 8>) -> Self {
        Self { sides: Sides { has_ground: false, ceiling: Some(altitude) }, ..self }
    }

    /// Returns the ground together with a [ceiling](Self::ceiling) at `altitude`.
    #[inline]
    #[must_use]
    pub const fn tunnel(self, altitude: Num<i32, 8>) -> Self {
        Self { sides: Sides { has_ground: true, ceiling: Some(altitude) }, ..self }
    }

    /// Returns the same plane on just these lines of the camera's viewport, to leave room for a map
    /// or a dashboard. Any of them that show neither ground nor ceiling get the game's own transform, which
    /// a [`ModeSplit`](crate::effects::ModeSplit) above them needs.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { lines: Some((lines.start, lines.end)), ..self }
    }

    /// Shows it on `layer` in this frame.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: AffineLayer) {
        let (camera, Sides { has_ground, ceiling }) = (self.camera, self.sides);
        let viewport = camera.viewport();
        let lines = match (self.lines, has_ground, ceiling) {
            (Some((top, bottom)), ..) => top.max(viewport.start)..bottom.min(viewport.end),
            (None, _, None) => camera.ground_lines(),
            (None, false, _) => camera.ceiling_lines(),
            (None, true, _) => viewport,
        };
        layer.affine().write(frame, lines, |mut rows| {
            let mut empty = rows.lines();
            if has_ground {
                rows.plane(camera);
                empty.end = empty.end.min(camera.horizon() + 1);
            }
            if let Some(altitude) = ceiling {
                rows.ceiling(camera, altitude);
                empty.start = empty.start.max(camera.horizon());
            }
            if self.lines.is_some() || ceiling.is_some() {
                for line in empty {
                    rows.set(line, layer.transform().lines_down(line));
                }
            }
        });
    }
}
