//! Haze toward the horizon.

use core::ops::Range;

use agb_fixnum::Num;

use super::{Camera, projection::RANGE};
use crate::{
    AffineLayer, Alpha, Blend, HEIGHT, Layers, LineTable, Target,
    lines::{quotient, spread},
};

/// A blend's weights count sixteenths.
const OPAQUE: i32 = 16;
const HIDDEN: Alpha = Alpha::new(0, OPAQUE);

/// Fades a [`Plane`](super::Plane) into the backdrop colour with distance, and hides its layer
/// altogether from the horizon up.
///
/// It claims the blend registers on every line. Any other background that lies behind the plane
/// must be transparent, or the hardware does not blend.
///
/// ```
/// use rasterline::{Affine, AffineLayer, Alpha, LineTable, Target};
/// use rasterline::effects::{Camera, Fog};
///
/// let (mut frame, map) = (LineTable::new(), AffineLayer::new(2, Affine::IDENTITY));
/// Fog::new(100, 1000).show(&mut frame, map, &Camera::new());
/// assert_eq!(Target::alpha().value(&frame, 80), Some(Alpha::new(0, 16)));
/// assert_eq!(Target::alpha().value(&frame, 159), Some(Alpha::new(16, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    /// At a distance z the ground's weight is `gain` ÷ z − `bias`. 24.8 and 16.16.
    gain: u32,
    bias: i32,
    /// The first line that may show the plane, and the one after the last.
    lines: (i32, i32),
}

impl Fog {
    /// No haze: it only hides the layer from the horizon up.
    pub const NONE: Self = Self { gain: 0, bias: -(OPAQUE << 16), lines: (0, HEIGHT) };

    /// Fog that starts `near` map pixels away and hides everything from `far` on. In between it
    /// thickens evenly up the screen.
    ///
    /// `near` is clamped to 1 to 2,048, and `far` to between an eighth more than that and 4,096.
    pub fn new(near: i32, far: i32) -> Self {
        let near = near.clamp(1, RANGE / 2);
        let far = far.clamp(near + near / 8 + 1, RANGE);
        let bias = ((OPAQUE * near) << 12) / (far - near);
        Self { gain: (bias * far) as u32 >> 4, bias: bias << 4, ..Self::NONE }
    }

    /// The same, for a plane that is [cut](super::Plane::within) to `lines`. On the others it hides
    /// the layer with one write, where each of these takes one.
    #[must_use]
    pub const fn within(self, lines: Range<i32>) -> Self {
        Self { lines: (lines.start, lines.end), ..self }
    }

    /// How much of the backdrop's colour the ground has at a [distance](super::Projection), in
    /// sixteenths. Use it to pick a hazier palette for a sprite.
    pub fn thickness(&self, distance: Num<i32, 8>) -> i32 {
        let weight = (self.gain / distance.floor().max(1) as u32) as i32 - (self.bias >> 8);
        OPAQUE - ((weight + 0x80) >> 8).clamp(0, OPAQUE)
    }

    /// Shows it on the plane's `layer` in this frame.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: AffineLayer, camera: &Camera) {
        Target::blend().hold(frame, 0..HEIGHT, Blend::alpha(layer.into(), Layers::BACKDROP));
        let (top, end) = (self.lines.0, self.lines.1.max(self.lines.0));
        Target::alpha().hold(frame, 0..top, HIDDEN);
        Target::alpha().fill(frame.as_mut(), top..end, None, |first, cells, _| {
            self.fill(first, cells, camera)
        });
        Target::alpha().hold(frame, end..HEIGHT, HIDDEN);
    }

    fn fill(&self, first: i32, cells: &mut [u16], camera: &Camera) {
        let sky_lines = (camera.horizon() + 1 - first).clamp(0, cells.len() as i32);
        let (sky, ground) = cells.split_at_mut(sky_lines as usize);
        spread(sky, HIDDEN.0);

        // The weight's growth on each line, 16.16, held to where it is full on the first.
        let reach = camera.view.reach() >> 10;
        let full = (OPAQUE << 16) + self.bias;
        let step = quotient((self.gain << 4) as i32, reach).min(full >> 4) << 4;
        let first_depth = first + sky_lines - camera.horizon();
        let weight = step.saturating_mul(first_depth).clamp(0, full) - self.bias + 0x8000;
        let hazy = thin_out(ground, weight, step);
        spread(&mut ground[hazy..], Alpha::new(OPAQUE, 0).0);
    }
}

/// Writes weights until the ground's is full, and counts them.
#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn thin_out(cells: &mut [u16], mut weight: i32, step: i32) -> usize {
    let lines =
        quotient((OPAQUE << 16) - weight + step, step + 1).clamp(0, cells.len() as i32) as usize;
    for cell in &mut cells[..lines] {
        let top = (weight >> 16).max(0);
        *cell = (top | (OPAQUE - top) << 8) as u16;
        weight += step;
    }
    lines
}
