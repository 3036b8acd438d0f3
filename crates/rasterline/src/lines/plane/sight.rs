//! Loops that cull and project many points of a plane, and sort them.

use agb_fixnum::{Num, Vector2D, vec2};

use super::Camera;
use crate::{WIDTH, lines::quotient};

const RANGE: i32 = Camera::RANGE;
/// Only points within a square of the map, the *window*, are projected. It is at most this wide.
const WIDEST_WINDOW: u32 = 8192;

/// Finds where many points of the ground are on the screen. It is several times as fast as
/// [`Camera::project`], and skips the points that are out of view.
///
/// ```
/// use rasterline::lines::{Camera, Foot, Sight};
/// use rasterline::fixnum::vec2;
///
/// let (ahead, behind, mut feet) = (vec2(10, -165), vec2(0, 50), [Foot::default(); 2]);
/// let seen = Sight::new(&Camera::new(), 1000).project(&[behind, ahead], &mut feet);
/// assert_eq!((seen, vec2(feet[0].x, feet[0].y).round()), (1, vec2(130, 112)));
/// ```
// The assembly loads the fields in this order. Lengths are in map pixels.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sight {
    /// The window's top left corner. A point is inside if `(point − window) & mask` is under 8,192
    /// on both axes.
    window: [i32; 2],
    /// One less than the distance at which the world repeats, or -1 if it does not.
    mask: i32,
    /// The window's corner, counted from the whole pixel that the camera is above.
    near_corner: [i32; 2],
    /// The sine and the cosine of the yaw, 18.14.
    sin: i32,
    cos: i32,
    /// How far that pixel is ahead of the place from which distances are measured, 18.14.
    ahead: i32,
    /// The greatest distance that is kept, 18.14.
    far: i32,
    /// How far that pixel is to the right of the camera, 18.14.
    right: i32,
    /// The edge of the view: how far to the side a point may be for each pixel that it is ahead,
    /// 24.8.
    spread: i32,
    /// The least distance that is kept, 24.8.
    near: i32,
    /// From the eye to the middle of the horizon, in screen pixels, 26.6.
    slant: i32,
    /// From the eye down to the ground, 26.6.
    drop: i32,
    /// The horizon's line, 24.8.
    horizon: i32,
}

/// Where a [`Sight`] sees a point of the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)] // The assembly stores the fields in this order.
pub struct Foot {
    /// The column of the screen, which may be up to 128 px off either side.
    pub x: Num<i32, 8>,
    /// The line of the screen.
    pub y: Num<i32, 8>,
    /// How many screen pixels one map pixel covers there.
    pub scale: Num<i32, 15>,
    /// The point's [distance](super::Projection::distance), in map pixels.
    pub distance: Num<i32, 8>,
}

impl Sight {
    /// What `camera` sees now, up to `far` map pixels ahead (4,096 at most).
    #[inline]
    pub fn new(camera: &Camera, far: i32) -> Self {
        let (sin, cos, view) = (camera.sin(), camera.cos(), &camera.view);
        let (east, south) = (-(view.x & 255), -(view.y & 255));
        let (window, drop) = (camera.position().floor() - vec2(RANGE, RANGE), view.lift >> 4);
        Self {
            window: [window.x, window.y],
            mask: -1,
            near_corner: [-RANGE; 2],
            sin,
            cos,
            ahead: ((east * sin - south * cos) >> 8) + (view.setback << 4),
            far: far.clamp(0, RANGE) << 14,
            right: (east * cos + south * sin) >> 8,
            // No sprite reaches further than 128 pixels from its foot.
            spread: quotient((WIDTH / 2 + 128) << 14, camera.slant),
            // Anything nearer is far below the screen, and its products would not fit.
            near: (drop >> 1).max(1 << 8),
            slant: camera.slant,
            drop,
            horizon: camera.horizon() << 8,
        }
    }

    /// Makes the world repeat every `period` pixels, as a wrapping map does. Each point is then
    /// seen at its copy nearest the middle of the view.
    ///
    /// # Panics
    /// Unless `period` is a power of two, of at most 8,192.
    #[inline]
    #[track_caller]
    pub fn repeat_every(&mut self, period: i32) {
        assert!(
            period.count_ones() == 1 && (1..=2 * RANGE).contains(&period),
            "a world repeats at a power of two, of at most 8,192 px"
        );
        let camera =
            vec2(self.window[0] - self.near_corner[0], self.window[1] - self.near_corner[1]);
        let ahead = ((self.far >> 14) * 5 / 8).min(period / 2 - period / 16);
        let middle = vec2((ahead * self.sin) >> 14, (-ahead * self.cos) >> 14);
        let corner = middle - vec2(period / 2, period / 2);
        let window = camera + corner;
        (self.near_corner, self.window) = ([corner.x, corner.y], [window.x, window.y]);
        self.mask = period - 1;
    }

    /// Writes a foot to the start of `feet` for each of `points` that is in view, and returns how
    /// many it wrote. A point takes about 120 cycles, or 50 if it is out of view.
    ///
    /// # Panics
    /// If there are fewer `feet` than `points`.
    #[inline]
    #[track_caller]
    pub fn project(&self, points: &[Vector2D<i32>], feet: &mut [Foot]) -> usize {
        assert!(points.len() <= feet.len(), "each point needs room for a foot");
        #[cfg(target_os = "none")]
        {
            const { assert!(core::mem::offset_of!(Vector2D<i32>, y) == 4) };
            let (points, feet) = (points.as_ptr_range(), feet.as_mut_ptr());
            // SAFETY: the routine reads `self` and the points, and writes at most a foot for each.
            // `new` makes `near` a pixel or more, which keeps it within the table of reciprocals.
            unsafe {
                rasterline_project(feet, points.start, points.end, self).offset_from_unsigned(feet)
            }
        }
        #[cfg(not(target_os = "none"))]
        {
            let seen = points.iter().filter_map(|&point| project_in_rust(self, point));
            seen.zip(feet).map(|(seen, foot)| *foot = seen).count()
        }
    }
}

/// What [`Sight::project`] does on the host, and what its assembly must match bit for bit.
#[cfg(not(target_os = "none"))]
fn project_in_rust(sight: &Sight, point: Vector2D<i32>) -> Option<Foot> {
    use core::num::Wrapping as W;

    let x = point.x.wrapping_sub(sight.window[0]) & sight.mask;
    let y = point.y.wrapping_sub(sight.window[1]) & sight.mask;
    let (east, south) = (W(x) + W(sight.near_corner[0]), W(y) + W(sight.near_corner[1]));
    let ahead = (east * W(sight.sin) - south * W(sight.cos) + W(sight.ahead)).0;
    let right = (east * W(sight.cos) + south * W(sight.sin) + W(sight.right)).0;
    let distance = ahead >> 6;
    let is_seen = ((x | y) as u32) < WIDEST_WINDOW
        && ahead as u32 <= sight.far as u32
        && (right ^ right >> 31) >> 6 <= (ahead >> 14).wrapping_mul(sight.spread)
        && distance >= sight.near;
    is_seen.then(|| {
        let scale = divide(sight.slant, distance);
        let x = ((WIDTH / 2) << 8) + ((right >> 8).wrapping_mul(scale) >> 13);
        let y = sight.horizon.wrapping_add(sight.drop.wrapping_mul(scale >> 2) >> 11);
        let [x, y, distance] = [x, y, distance].map(Num::from_raw);
        Foot { x, y, scale: Num::from_raw(scale), distance }
    })
}

/// For each n from 64 to 255, the low half is 2²¹ ÷ n. The top half is the difference to the next
/// entry, for interpolating.
static RECIPROCALS: [u32; 256] = {
    const fn reciprocal(n: usize) -> u32 {
        ((1 << 22) / n as u32).div_ceil(2)
    }
    let (mut table, mut n) = ([0; 256], 64);
    while n < table.len() {
        table[n] = reciprocal(n) | (reciprocal(n) - reciprocal(n + 1)) << 16;
        n += 1;
    }
    table
};

/// A 26.6 `length` ÷ a 24.8 `distance`, as 17.15, just as [`Sight::project`] finds a scale. A distance
/// under 1 counts as 1.
#[inline]
pub(super) fn divide(length: i32, distance: i32) -> i32 {
    // Bring the distance between 64 and 256 pixels, where most things are already.
    let (mut distance, mut shift) = (distance.max(1 << 8) as u32, 12);
    while distance >= 1 << 16 {
        (distance, shift) = (distance >> 2, shift + 2);
    }
    while distance < 1 << 14 {
        (distance, shift) = (distance << 2, shift - 2);
    }
    let entry = RECIPROCALS[distance as usize >> 8];
    let reciprocal = (entry & 0xFFFF) - (((entry >> 16) * (distance & 255)) >> 8);
    ((length as u32).wrapping_mul(reciprocal) >> shift) as i32
}

/// Sorts a few dozen keys, least first, in about 100 cycles each. To sort sprites by depth, put
/// the distance in the high bits of each key and the sprite's index in the low bits.
#[inline]
pub fn sort(keys: &mut [u32]) {
    #[cfg(target_os = "none")]
    {
        let keys = keys.as_mut_ptr_range();
        // SAFETY: the routine reads and writes only between the two ends.
        unsafe { rasterline_sort(keys.start, keys.end) }
    }
    #[cfg(not(target_os = "none"))]
    keys.sort_unstable();
}

assert_word_order!(Sight: window, mask, near_corner, sin, cos, ahead, far, right, spread, near, slant, drop, horizon);
assert_word_order!(Foot: x, y, scale, distance);

#[cfg(target_os = "none")]
unsafe extern "C" {
    fn rasterline_project(
        feet: *mut Foot,
        points: *const Vector2D<i32>,
        end: *const Vector2D<i32>,
        sight: &Sight,
    ) -> *mut Foot;
    fn rasterline_sort(keys: *mut u32, end: *mut u32);
}

#[cfg(target_os = "none")]
core::arch::global_asm!(
    include_str!("sight.s"),
    far = const core::mem::offset_of!(Sight, far),
    reciprocals = sym RECIPROCALS,
    widest_window = const WIDEST_WINDOW,
    middle = const (WIDTH / 2) << 8,
);
