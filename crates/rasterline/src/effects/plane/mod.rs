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

use crate::{AffineLayer, LineTable};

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
}

impl<'a> Plane<'a> {
    /// The plane that `camera` sees, down to the bottom of its viewport.
    #[inline]
    pub const fn new(camera: &'a Camera) -> Self {
        Self { camera, lines: None }
    }

    /// Returns the same plane on just these lines of the camera's viewport, to leave room for a map
    /// or a dashboard. Any of them that are above the horizon get the game's own transform, which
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
        let horizon = self.camera.horizon();
        let lines = self.lines.map_or(self.camera.ground_lines(), |(top, bottom)| {
            let viewport = self.camera.viewport();
            top.max(viewport.start)..bottom.min(viewport.end)
        });
        layer.affine().write(frame, lines, |mut rows| {
            rows.plane(self.camera);
            if self.lines.is_some() {
                for line in rows.lines().take_while(|&line| line <= horizon) {
                    rows.set(line, layer.transform().lines_down(line));
                }
            }
        });
    }
}
