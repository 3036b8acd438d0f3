//! Haze toward the horizon.

use core::ops::Range;

use super::Sides;
use crate::{
    AffineLayer, Alpha, Blend, HEIGHT, Layers, LineTable, Target,
    fixnum::Num,
    lines::{Camera, Cells, Ramp, quotient},
};

/// A blend's weights count sixteenths.
const OPAQUE: i32 = 16;
const HIDDEN: Alpha = Alpha::new(0, OPAQUE);
const CLEAR: Alpha = Alpha::new(OPAQUE, 0);

/// Fades a [`Plane`](super::Plane) with distance into what lies behind it, which is usually the
/// backdrop colour. From the horizon up, it hides the plane's layer altogether, unless it has a
/// [ceiling](Self::ceiling).
///
/// It claims the blend registers on its lines of the camera's viewport.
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
    /// At a distance z, the ground's weight in the blend is `gain` ÷ z − `bias`. `gain` has 8 bits
    /// of fraction, and `bias` 16.
    gain: u32,
    bias: i32,
    sides: Sides,
    top: i32,
    bottom: i32,
}

impl Fog {
    /// No haze: it only hides the layer from the horizon up.
    pub const NONE: Self =
        Self { gain: 0, bias: -(OPAQUE << 16), sides: Sides::GROUND, top: 0, bottom: HEIGHT };

    /// Fog that starts `near` map pixels away and hides everything from `far` on. In between it
    /// thickens evenly up the screen.
    ///
    /// `near` is clamped to 1 to 2,048, and `far` to between an eighth more than that and 4,096.
    pub fn new(near: i32, far: i32) -> Self {
        let near = near.clamp(1, Camera::RANGE / 2);
        let far = far.clamp(near + near / 8 + 1, Camera::RANGE);
        let bias = ((OPAQUE * near) << 12) / (far - near);
        Self { gain: (bias * far) as u32 >> 4, bias: bias << 4, ..Self::NONE }
    }

    /// Returns the same fog for a [`Plane::ceiling`](super::Plane::ceiling) at `altitude`. It hides
    /// the layer from the horizon down.
    #[inline]
    #[must_use]
    pub const fn ceiling(self, altitude: Num<i32, 8>) -> Self {
        Self { sides: Sides { has_ground: false, ceiling: Some(altitude) }, ..self }
    }

    /// Returns the same fog for both sides of a [`Plane::tunnel`](super::Plane::tunnel) whose
    /// ceiling is at `altitude`.
    #[inline]
    #[must_use]
    pub const fn tunnel(self, altitude: Num<i32, 8>) -> Self {
        Self { sides: Sides { has_ground: true, ceiling: Some(altitude) }, ..self }
    }

    /// Returns the same fog on just these lines of the camera's viewport.
    #[inline]
    #[must_use]
    pub const fn on(self, lines: Range<i32>) -> Self {
        Self { top: lines.start, bottom: lines.end, ..self }
    }

    /// Shows it on the plane's `layer` in this frame.
    #[inline]
    #[track_caller]
    pub fn show(&self, frame: &mut impl AsMut<LineTable>, layer: AffineLayer, camera: &Camera) {
        let viewport = camera.viewport();
        let lines = viewport.start.max(self.top)..viewport.end.min(self.bottom);
        // The hardware blends only if the pixel behind is on one of these layers, so name them all.
        let other_affine = if layer.index() == 2 { Layers::BG3 } else { Layers::BG2 };
        let behind = Layers::BG0 | Layers::BG1 | other_affine | Layers::SPRITES | Layers::BACKDROP;
        let blend = Blend::alpha(layer.into(), behind);
        Target::blend().hold(frame, lines.clone(), blend);
        let Sides { has_ground, ceiling } = self.sides;
        let horizon = camera.horizon();
        // With the lines' numbers negated, the ceiling is ground.
        let above = ceiling.map(|altitude| {
            self.haze(1 - camera.ceiling_lines().end, -horizon, camera.ceiling_reach(altitude))
                .mirrored()
        });
        let below =
            has_ground.then(|| self.haze(camera.ground_lines().start, horizon, camera.reach()));
        let (Some(top), Some(bottom)) =
            (above.as_ref().or(below.as_ref()), below.as_ref().or(above.as_ref()))
        else {
            return;
        };
        // In a tunnel, writing the hidden lines in the middle takes less than a second claim would.
        let varying = top.lines.start - 1..bottom.lines.end + 1;
        Target::alpha().write_varying(frame, lines, varying, |mut cells| {
            let Range { start, end } = cells.lines();
            if start < top.lines.start {
                cells.set(start, if above.is_some() { CLEAR } else { HIDDEN });
            }
            if end > bottom.lines.end {
                cells.set(end - 1, if has_ground { CLEAR } else { HIDDEN });
            }
            if let (Some(above), true) = (&above, has_ground) {
                above.fade(&mut cells);
                cells.part(above.lines.end..bottom.lines.start).fill(HIDDEN);
            }
            bottom.fade(&mut cells);
        });
    }

    /// The haze over ground that starts on the line `first`.
    fn haze(&self, first: i32, horizon: i32, reach: i32) -> Haze {
        // `step` is what each line adds to the ground's weight, with 12 bits of fraction. It is
        // capped where the first line is already clear of fog, so that the products fit.
        let full = (OPAQUE << 12) + (self.bias >> 4);
        let step = quotient((self.gain << 4) as i32, reach).min(full);
        let weight = ((step * (first - horizon)).min(full) << 4) - self.bias + 0x8000;
        let step = step << 4;
        let lines_below =
            |level: i32| quotient((level << 16) - weight + step, step + 1).clamp(0, HEIGHT);
        let hidden = lines_below(1);
        let lines = first + hidden..first + lines_below(OPAQUE);
        Haze { lines, weight: weight + hidden * step, step }
    }
}

/// The lines between hidden ground and clear ground.
struct Haze {
    lines: Range<i32>,
    /// The ground's weight on the first of those lines, and what each line adds, with 16 bits of
    /// fraction.
    weight: i32,
    step: i32,
}

impl Haze {
    /// The same haze, on the lines whose numbers are the negatives of its own.
    fn mirrored(self) -> Self {
        let Self { lines: Range { start, end }, weight, step } = self;
        let weight = weight.wrapping_add(step.wrapping_mul(end - 1 - start));
        Self { lines: 1 - end..1 - start, weight, step: -step }
    }

    #[inline]
    fn fade(&self, cells: &mut Cells<'_, Alpha>) {
        let [weight, step] = [self.weight, self.step].map(Num::from_raw);
        cells.part(self.lines.clone()).cross_fade(Ramp::new(self.lines.start, weight, step));
    }
}
