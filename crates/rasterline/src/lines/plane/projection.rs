//! From the map to the screen, and back.

use crate::fixnum::{Num, Vector2D, vec2};

use super::{Camera, sight::divide};
use crate::{WIDTH, lines::quotient};

/// How far a point may fall from the middle of the horizon, in screen pixels.
const SPREAD: i32 = 1000;

/// Where a [`Camera`] sees a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Projection {
    /// The point's place on the screen, which may be off its edges. Whole numbers are the middles
    /// of pixels.
    pub position: Vector2D<Num<i32, 8>>,
    /// How many screen pixels one map pixel covers there.
    pub scale: Num<i32, 15>,
    /// The point's depth in map pixels, by which things are sorted and fogged. For a level camera
    /// it is how far ahead the point is. `scale` is inversely proportional to it.
    pub distance: Num<i32, 8>,
}

impl Camera {
    /// Where it sees the point that is `altitude` above `point` of the map.
    ///
    /// `None` if that is behind the camera or within a pixel of it, more than 4,096 pixels away
    /// along any axis, or more than 1,000 screen pixels from the middle of the horizon.
    ///
    /// ```
    /// use rasterline::{effects::Camera, fixnum::{num, vec2}};
    ///
    /// let camera = Camera::new(); // 32 up, with a focal length of 165.
    /// let seen = camera.project(vec2(num!(10.), num!(-165.)), num!(0.)).unwrap();
    /// assert_eq!(seen.position.round(), vec2(130, 112));
    /// assert_eq!(camera.ground_at(vec2(130, 112)).unwrap().round(), vec2(10, -165));
    /// ```
    pub fn project(
        &self,
        point: Vector2D<Num<i32, 8>>,
        altitude: Num<i32, 8>,
    ) -> Option<Projection> {
        let east = point.x.to_raw().wrapping_sub(self.view.x);
        let south = point.y.to_raw().wrapping_sub(self.view.y);
        let altitude = altitude.to_raw();
        if [east, south, altitude]
            .iter()
            .any(|length| length.unsigned_abs() > (Self::RANGE << 8) as u32)
        {
            return None;
        }
        let (sin, cos) = (self.sin(), self.cos());
        let right = times(east, cos) + times(south, sin);
        let mut distance = times(east, sin) - times(south, cos) + (self.view.setback >> 2);
        let mut drop = self.view.lift >> 2;
        if altitude != 0 {
            distance -= times(altitude, self.tangent);
            drop -= times(altitude, self.secant);
        }
        let widest = (right.abs().max(drop.abs()) >> 2) * ((self.slant >> 6) + 1);
        if distance < 1 << 8 || widest > (distance >> 2) * SPREAD {
            return None;
        }
        let scale = divide(self.slant, distance);
        // The products are within `SPREAD`, so they fit.
        let on_screen = |length: i32| ((length >> 2) * scale) >> 13;
        let (x, y) =
            (((WIDTH / 2) << 8) + on_screen(right), (self.horizon() << 8) + on_screen(drop));
        Some(Projection {
            position: vec2(Num::from_raw(x), Num::from_raw(y)),
            scale: Num::from_raw(scale),
            distance: Num::from_raw(distance),
        })
    }

    /// The point of the map that a pixel of the screen shows, or `None` if it shows sky or is
    /// outside the viewport.
    pub fn ground_at(&self, pixel: Vector2D<i32>) -> Option<Vector2D<Num<i32, 8>>> {
        if !(0..WIDTH).contains(&pixel.x) || !self.ground_lines().contains(&pixel.y) {
            return None;
        }
        let depth = pixel.y - self.horizon();
        let right = quotient((pixel.x - WIDTH / 2) * (self.view.lift >> 2), depth);
        let ahead = (quotient(self.view.reach(), depth) - self.view.setback) >> 2;
        let (sin, cos) = (self.sin(), self.cos());
        let x = self.view.x.wrapping_add(times(right, cos) + times(ahead, sin));
        let y = self.view.y.wrapping_add(times(right, sin) - times(ahead, cos));
        Some(vec2(Num::from_raw(x), Num::from_raw(y)))
    }

    /// The triangle of the map that holds all the ground it sees up to a
    /// [distance](Projection::distance) of `far` (4,096 at most), to within three pixels: the near
    /// corner, then the left and the right.
    ///
    /// ```
    /// use rasterline::{effects::Camera, fixnum::vec2};
    ///
    /// assert_eq!(Camera::new().footprint(330), [vec2(0, 0), vec2(-240, -330), vec2(240, -330)]);
    /// ```
    pub fn footprint(&self, far: i32) -> [Vector2D<i32>; 3] {
        let (sin, cos, far) = (self.sin(), self.cos(), far.clamp(0, Self::RANGE));
        let along =
            |length: i32| vec2((length * sin + 0x2000) >> 14, (0x2000 - length * cos) >> 14);
        let near = self.position().floor() + along(-self.view.setback >> 10);
        let (middle, half) = (near + along(far), along(quotient((far * WIDTH) << 5, self.slant)));
        let right = vec2(-half.y, half.x);
        [near, middle - right, middle + right]
    }
}

/// `length` × an 18.14 `ratio` below 2, in two halves: a 64-bit product is a slow call in Thumb.
#[inline]
const fn times(length: i32, ratio: i32) -> i32 {
    (length >> 14) * ratio + (((length & 0x3FFF) * ratio + 0x2000) >> 14)
}
