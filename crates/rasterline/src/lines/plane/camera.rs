//! The camera over a plane.

use core::ops::Range;

use crate::fixnum::{Num, Vector2D, vec2};

use super::rows::View;
use crate::{
    HEIGHT, WIDTH,
    lines::quotient,
    maths::{self, Angle},
};

const MIN_HEIGHT: i32 = 1 << 8;
const MAX_HEIGHT: i32 = 256 << 8;
const MAX_PITCH: i32 = 0x2000;
const MIN_FIELD_OF_VIEW: i32 = 0x1556;
const MAX_FIELD_OF_VIEW: i32 = 0x5555;

/// A camera that looks over a [`Plane`](crate::effects::Plane) in true perspective.
///
/// Lengths are in the map's pixels, and angles in turns. At a yaw of 0 the camera faces up the
/// map. Its axis passes through the middle of its [viewport](Self::on), which is at
/// first the screen.
///
/// Moving and turning are cheap. A change of pitch or field of view divides, and costs about 1,500
/// cycles if it moves the horizon.
///
/// ```
/// use rasterline::{effects::Camera, fixnum::{num, vec2}};
///
/// let mut camera = Camera::new();
/// camera.set_position(vec2(num!(100.), num!(100.))).set_yaw(num!(0.25)).travel(num!(8.));
/// assert_eq!(camera.position(), vec2(num!(108.), num!(100.)));
///
/// assert_eq!(camera.horizon(), 80);
/// assert_eq!(camera.set_pitch(num!(0.03125)).horizon(), 47); // Looking down raises it.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // The most used fields come first, since Thumb code loads those fastest.
pub struct Camera {
    pub(super) view: View,
    horizon: i32,
    /// The viewport's first line, and the one after its last.
    top: i32,
    end: i32,
    yaw: Angle,
    /// The part of the last move that was too fine for the position, with 14 more bits of fraction.
    /// It is added to the next move.
    carry: Vector2D<i32>,
    height: Num<i32, 8>,
    pitch: Angle,
    field_of_view: Angle,
    /// In screen pixels.
    focal_length: i32,
    /// From the eye to the middle of the horizon, in screen pixels, 26.6.
    pub(super) slant: i32,
    /// The secant and the tangent of the pitch, 18.14.
    pub(super) secant: i32,
    pub(super) tangent: i32,
}

impl Camera {
    /// How far away it can see a point, on each axis, in map pixels.
    pub const RANGE: i32 = 4096;

    /// A level camera at the map's origin, 32 pixels up, with a field of view of 72°.
    pub fn new() -> Self {
        let mut camera = Self {
            view: View::default(),
            horizon: 0,
            top: 0,
            end: HEIGHT,
            yaw: Angle::from_raw(0),
            carry: vec2(0, 0),
            height: Num::new(32),
            pitch: Angle::from_raw(0),
            field_of_view: Angle::from_raw(0),
            focal_length: 0,
            slant: 1 << 14,
            secant: 0,
            tangent: 0,
        };
        camera.set_yaw(Angle::from_raw(0)).set_field_of_view(Angle::from_raw(0x1_0000 / 5));
        camera
    }

    /// The point of the map that it is above.
    #[inline]
    pub const fn position(&self) -> Vector2D<Num<i32, 8>> {
        vec2(Num::from_raw(self.view.x), Num::from_raw(self.view.y))
    }

    /// Puts it above a point of the map.
    #[inline]
    pub const fn set_position(&mut self, position: Vector2D<Num<i32, 8>>) -> &mut Self {
        (self.view.x, self.view.y) = (position.x.to_raw(), position.y.to_raw());
        self.carry = vec2(0, 0);
        self
    }

    /// Moves it forward, by at most 256 pixels either way. The position wraps round at 2²⁴
    /// pixels, a whole number of maps, so a flight can last for ever.
    #[inline]
    pub const fn travel(&mut self, distance: Num<i32, 8>) -> &mut Self {
        self.move_by(distance, self.sin(), -self.cos())
    }

    /// Moves it to its right, as [`travel`](Self::travel) moves it forward.
    #[inline]
    pub const fn strafe(&mut self, distance: Num<i32, 8>) -> &mut Self {
        self.move_by(distance, self.cos(), self.sin())
    }

    #[inline]
    const fn move_by(&mut self, distance: Num<i32, 8>, east: i32, south: i32) -> &mut Self {
        let x = self.carry.x + distance.to_raw() * east;
        let y = self.carry.y + distance.to_raw() * south;
        self.view.x = self.view.x.wrapping_add(x >> 14);
        self.view.y = self.view.y.wrapping_add(y >> 14);
        self.carry = vec2(x & 0x3FFF, y & 0x3FFF);
        self
    }

    /// Its heading, from 0 to 1: clockwise on the map, from straight up.
    #[inline]
    pub const fn yaw(&self) -> Angle {
        self.yaw
    }

    /// Sets the heading. Whole turns are dropped.
    #[inline]
    pub const fn set_yaw(&mut self, yaw: Angle) -> &mut Self {
        self.yaw = Angle::from_raw(yaw.to_raw() & 0xFFFF);
        self.view.sin = maths::sin(yaw).to_raw() << 16;
        self.view.cos = maths::cos(yaw).to_raw() << 16;
        self
    }

    /// Turns it to the right.
    #[inline]
    pub const fn turn(&mut self, angle: Angle) -> &mut Self {
        self.set_yaw(Angle::from_raw(self.yaw.to_raw().wrapping_add(angle.to_raw())))
    }

    /// Its height above the plane.
    #[inline]
    pub const fn height(&self) -> Num<i32, 8> {
        self.height
    }

    /// Sets the height, clamped to 1 to 256.
    pub fn set_height(&mut self, height: Num<i32, 8>) -> &mut Self {
        let height = height.to_raw().clamp(MIN_HEIGHT, MAX_HEIGHT);
        self.height = Num::from_raw(height);
        let mut view = self.view;
        self.lift(&mut view, height);
        self.view = view;
        self
    }

    /// Puts the eye of `view` at `height` from its plane, with 8 bits of fraction.
    #[inline]
    const fn lift(&self, view: &mut View, height: i32) {
        // A pitched camera sees the same plane as a level one that is higher, further back and has
        // a longer focal length, with its picture moved up the screen.
        let lift = (height * self.secant + (1 << 13)) >> 14;
        view.lift = lift << 2;
        view.set_reach(((lift as u32 * self.slant as u32) >> 4) as i32);
        view.setback = (height * self.tangent) >> 12;
    }

    /// How far it looks down.
    #[inline]
    pub const fn pitch(&self) -> Angle {
        self.pitch
    }

    /// Sets how far it looks down, clamped to an eighth of a turn either way. The view takes the
    /// nearest pitch that puts the horizon on a whole line, so no gap opens between ground and sky.
    pub fn set_pitch(&mut self, pitch: Angle) -> &mut Self {
        self.pitch = Angle::from_raw(pitch.to_raw().clamp(-MAX_PITCH, MAX_PITCH));
        let horizon = self.pitched_horizon();
        if horizon != self.horizon {
            self.tilt(horizon);
        }
        self
    }

    /// The lines that it draws on.
    #[inline]
    pub const fn viewport(&self) -> Range<i32> {
        self.top..self.end
    }

    /// Returns the same camera with these lines as its *viewport*, and looking through the middle
    /// of them. [`Plane`](crate::effects::Plane), [`Fog`](crate::effects::Fog),
    /// [`Sky`](crate::effects::Sky) and [`Scenery`](crate::effects::Scenery) keep to those lines,
    /// so several cameras can share the layers. Lines off the screen are dropped.
    ///
    /// ```
    /// use rasterline::effects::Camera;
    ///
    /// assert_eq!(Camera::new().on(0..80).horizon(), 40);
    /// assert_eq!(Camera::new().on(80..160).horizon(), 120);
    /// ```
    #[must_use]
    pub fn on(mut self, lines: Range<i32>) -> Self {
        let rise = self.axis() - self.horizon;
        self.top = lines.start.clamp(0, HEIGHT);
        self.end = lines.end.clamp(self.top, HEIGHT);
        self.horizon = self.axis() - rise;
        self
    }

    /// The lines of the viewport that are below the horizon.
    #[inline]
    pub fn ground_lines(&self) -> Range<i32> {
        (self.horizon + 1).max(self.top)..self.end
    }

    /// The lines of the viewport that are above the horizon, where a ceiling shows.
    #[inline]
    pub fn ceiling_lines(&self) -> Range<i32> {
        self.top..self.horizon.min(self.end)
    }

    /// As [`reach`](Self::reach), for the lines above the horizon and a ceiling at `altitude`.
    pub fn ceiling_reach(&self, altitude: Num<i32, 8>) -> i32 {
        self.view_of_ceiling(altitude).reach() >> 10
    }

    /// The view whose ground, turned upside down, is this camera's ceiling at `altitude`.
    pub(super) fn view_of_ceiling(&self, altitude: Num<i32, 8>) -> View {
        let clearance = altitude.to_raw().saturating_sub(self.height.to_raw());
        let mut view = self.view;
        self.lift(&mut view, clearance.clamp(MIN_HEIGHT, MAX_HEIGHT));
        view.setback = -view.setback;
        view
    }

    #[inline]
    const fn axis(&self) -> i32 {
        (self.top + self.end) >> 1
    }

    /// The line at infinite distance, which may be off the screen. The ground starts below it.
    #[inline]
    pub const fn horizon(&self) -> i32 {
        self.horizon
    }

    /// The [distance](super::Projection::distance) of the ground on the first line below the
    /// horizon, in map pixels. The ground `d` lines below the horizon is at this distance ÷ `d`.
    #[inline]
    pub const fn reach(&self) -> i32 {
        self.view.reach() >> 10
    }

    /// The angle between the screen's left and right edges.
    #[inline]
    pub const fn field_of_view(&self) -> Angle {
        self.field_of_view
    }

    /// Sets the field of view, clamped to 30° to 120°. The view takes the nearest that gives a
    /// whole [focal length](Self::focal_length).
    pub fn set_field_of_view(&mut self, angle: Angle) -> &mut Self {
        let angle = Angle::from_raw(angle.to_raw().clamp(MIN_FIELD_OF_VIEW, MAX_FIELD_OF_VIEW));
        if angle != self.field_of_view {
            self.field_of_view = angle;
            let half = Angle::from_raw(angle.to_raw() / 2);
            self.focal_length =
                nearest(WIDTH / 2 * maths::cos(half).to_raw(), maths::sin(half).to_raw());
            self.tilt(self.pitched_horizon());
        }
        self
    }

    /// The distance, in screen pixels, at which the screen would just fill the field of view.
    #[inline]
    pub const fn focal_length(&self) -> i32 {
        self.focal_length
    }

    /// The sine of the yaw, 18.14.
    #[inline]
    pub(super) const fn sin(&self) -> i32 {
        self.view.sin >> 16
    }

    #[inline]
    pub(super) const fn cos(&self) -> i32 {
        self.view.cos >> 16
    }

    fn pitched_horizon(&self) -> i32 {
        let (sin, cos) = (maths::sin(self.pitch).to_raw(), maths::cos(self.pitch).to_raw());
        self.axis() - nearest(self.focal_length * sin, cos)
    }

    fn tilt(&mut self, horizon: i32) {
        let (focal, rise) = (self.focal_length, self.axis() - horizon);
        self.horizon = horizon;
        self.slant = root((focal * focal + rise * rise) << 12, self.slant);
        self.secant = nearest(self.slant << 8, focal);
        self.tangent = nearest(rise << 14, focal);
        self.set_height(self.height);
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new()
    }
}

/// The square root, rounded down, by Newton's method. From a near `guess` it divides once or twice.
fn root(square: i32, mut guess: i32) -> i32 {
    loop {
        guess = ((guess + quotient(square, guess)) >> 1).min(const { i32::MAX.isqrt() });
        if guess * guess <= square {
            return guess;
        }
    }
}

/// The quotient by a positive divisor, rounded.
fn nearest(dividend: i32, divisor: i32) -> i32 {
    quotient(dividend + dividend.signum() * (divisor / 2), divisor)
}
