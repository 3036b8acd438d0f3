//! The loops behind [`Scenery`](crate::effects::Scenery): they cull and project points of a
//! plane, and sort them.

use agb_fixnum::Vector2D;

use crate::WIDTH;

/// A window of the map is at most this many pixels wide.
const WIDEST_WINDOW: u32 = 8192;

/// What a camera sees of the ground, as [`project`] loads it. Lengths are in map pixels.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sight {
    /// A point less this and masked must be under 8,192 on both axes.
    pub window: [i32; 2],
    /// One less than the world's period, or -1.
    pub mask: i32,
    /// Where the window starts, from the camera's pixel.
    pub near_corner: [i32; 2],
    /// Of the yaw, 18.14.
    pub sin: i32,
    /// Of the yaw, 18.14.
    pub cos: i32,
    /// How far ahead the camera's pixel is, 18.14.
    pub ahead: i32,
    /// The greatest distance that is kept, 18.14.
    pub far: i32,
    /// How far to the right the camera's pixel is, 18.14.
    pub right: i32,
    /// What is kept lies at most this far across for each pixel ahead, 24.8.
    pub spread: i32,
    /// The least distance that is kept, 24.8.
    pub near: i32,
    /// From the eye to the middle of the horizon, in screen pixels, 26.6.
    pub slant: i32,
    /// From the eye down to the ground, 26.6.
    pub drop: i32,
    /// The horizon's line, 24.8.
    pub horizon: i32,
}

/// Where a point of the ground is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Foot {
    /// On the screen, 24.8.
    pub x: i32,
    /// On the screen, 24.8.
    pub y: i32,
    /// Screen pixels to a map pixel, 17.15.
    pub scale: i32,
    /// 24.8.
    pub distance: i32,
}

/// Projects those of `points` that are in sight to the start of `feet`, and counts them. It takes
/// about 120 cycles for each, and 50 for each of the others.
///
/// # Panics
/// If there are fewer `feet` than `points`, or `sight.near` is under a pixel.
#[inline(always)]
pub fn project(sight: &Sight, points: &[Vector2D<i32>], feet: &mut [Foot]) -> usize {
    assert!((points.len() <= feet.len()) & (sight.near >= 1 << 8));
    #[cfg(target_os = "none")]
    {
        const { assert!(core::mem::offset_of!(Vector2D<i32>, y) == 4) };
        let (points, feet) = (points.as_ptr_range(), feet.as_mut_ptr());
        // SAFETY: the routine reads `sight` and the points, and writes at most a foot for each. It
        // brings a distance of a pixel or more within the table of reciprocals.
        unsafe {
            rasterline_project(feet, points.start, points.end, sight).offset_from_unsigned(feet)
        }
    }
    #[cfg(not(target_os = "none"))]
    {
        let seen = points.iter().filter_map(|&point| project_in_rust(sight, point));
        seen.zip(feet).map(|(seen, foot)| *foot = seen).count()
    }
}

/// What [`project`] does on the host, and what its assembly must match bit for bit.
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
        Foot { x, y, scale, distance }
    })
}

/// For each n from 64 to 256: 2²¹ ÷ n, and in the top half how much less it is for n + 1.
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

/// A 26.6 `length` ÷ a 24.8 `distance`, as 17.15, just as [`project`] finds a scale. A distance
/// under 1 counts as 1.
#[inline(always)]
pub fn divide(length: i32, distance: i32) -> i32 {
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

/// Sorts a few dozen keys, least first, in about 100 cycles each.
#[inline(always)]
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
    include_str!("objects.s"),
    reciprocals = sym RECIPROCALS,
    widest_window = const WIDEST_WINDOW,
    middle = const (WIDTH / 2) << 8,
);
