//! Sprites that stand on a plane.

use agb_fixnum::{Num, Vector2D, vec2};

use super::{
    Billboard, Camera, Placed, SpriteSize,
    projection::{RANGE, divide},
    queue::{FULL_SIZE, Queue},
};
use crate::{HEIGHT, WIDTH, art::Scaled, lines::quotient};

/// Sprites wrap round after this many lines.
const WRAP: i32 = 256;

/// One frame's objects on a [`Plane`](super::Plane): culled, scaled, sorted, and kept within the
/// hardware's budget for each line.
///
/// An object takes the prescaled sprite nearest its size. Past the largest, that one is enlarged
/// as an affine sprite, and past twice that the object has gone by. The nearest 48 are kept.
///
/// ```
/// use rasterline::{art::Scaled, fixnum::{num, vec2}};
/// use rasterline::effects::{Billboard, Camera, Scenery};
///
/// // Sizes stand in for a runtime's sprites.
/// let steps = [Scaled::new((16, 32), 128, (8, 32)), Scaled::new((32, 64), 256, (16, 64))];
/// let (tree, camera) = (Billboard::new(&steps, num!(1.)), Camera::new());
///
/// let mut scenery = Scenery::new(&camera, 1000);
/// scenery.stand(tree, &[vec2(0, -330), vec2(0, 200), vec2(40, -165)]);
/// let placed: Vec<_> = scenery.placed().map(|tree| (*tree.sprite, tree.corner)).collect();
/// assert_eq!(placed, [((32, 64), vec2(144, 48)), ((16, 32), vec2(112, 64))]);
/// ```
#[derive(Debug)]
#[repr(C)] // What each object reads comes first, within reach of Thumb's short offsets.
pub struct Scenery<'a, Sprite> {
    /// A map position less `window` and masked, plus `near_corner`, is how far the copy that is in
    /// view lies from the camera's pixel.
    window: Vector2D<i32>,
    mask: i32,
    near_corner: Vector2D<i32>,
    /// Of the yaw, 18.14.
    sin: i32,
    cos: i32,
    /// How far ahead the camera's pixel is, and how far to the right, 18.14.
    ahead: i32,
    right: i32,
    /// 18.14.
    far: i32,
    /// What is in reach of the screen's sides lies at most this far across for each pixel ahead, 24.8.
    spread: i32,
    camera: &'a Camera,
    queue: Queue<'a, Sprite>,
}

impl<'a, Sprite: SpriteSize> Scenery<'a, Sprite> {
    /// Starts a frame's list, which leaves out what is over `far` map pixels ahead (4,096 at most).
    #[inline(always)] // Built in place, it is not copied.
    pub fn new(camera: &'a Camera, far: i32) -> Self {
        let (sin, cos, view) = (camera.sin(), camera.cos(), &camera.view);
        let (east, south) = (-(view.x & 255), -(view.y & 255));
        Self {
            window: camera.position().floor() - vec2(RANGE, RANGE),
            mask: -1,
            near_corner: vec2(-RANGE, -RANGE),
            sin,
            cos,
            ahead: ((east * sin - south * cos) >> 8) + (view.setback << 4),
            right: (east * cos + south * sin) >> 8,
            far: far.clamp(0, RANGE) << 14,
            // No sprite reaches further than 128 pixels from its foot.
            spread: quotient((WIDTH / 2 + 128) << 14, camera.slant),
            camera,
            queue: Queue::new(),
        }
    }

    /// Makes the world repeat every `period` pixels, as a wrapping map does. Each object then shows
    /// at its copy nearest the middle of the view, so the period must be wider than the view.
    ///
    /// # Panics
    /// Unless `period` is a power of two, of at most 8,192.
    pub fn repeat_every(&mut self, period: i32) -> &mut Self {
        assert!(period.count_ones() == 1 && (1..=2 * RANGE).contains(&period), "bad period");
        let ahead = ((self.far >> 14) * 5 / 8).min(period / 2 - period / 16);
        let middle = vec2((ahead * self.sin) >> 14, (-ahead * self.cos) >> 14);
        self.near_corner = middle - vec2(period / 2, period / 2);
        self.window = self.camera.position().floor() + self.near_corner;
        self.mask = period - 1;
        self
    }

    /// Leaves `cycles` of every line for the game's other sprites. A plain one takes its width,
    /// and 2 from each line that it is not on.
    pub fn reserve(&mut self, cycles: i32) -> &mut Self {
        self.queue.reserve(cycles);
        self
    }

    /// Stands a copy of an object on each of some pixels of the map. One that is out of view costs
    /// very little.
    #[inline(never)] // Alone, the loop keeps more of its variables in Thumb's few registers.
    pub fn stand(&mut self, billboard: Billboard<'a, Sprite>, positions: &[Vector2D<i32>]) {
        for position in positions {
            let x = position.x.wrapping_sub(self.window.x) & self.mask;
            let y = position.y.wrapping_sub(self.window.y) & self.mask;
            let (east, south) =
                (x.wrapping_add(self.near_corner.x), y.wrapping_add(self.near_corner.y));
            let distance = (east.wrapping_mul(self.sin))
                .wrapping_sub(south.wrapping_mul(self.cos))
                .wrapping_add(self.ahead);
            if distance as u32 <= self.far as u32 && ((x | y) as u32) < 2 * RANGE as u32 {
                let right = east * self.cos + south * self.sin + self.right;
                if right.abs() >> 6 <= (distance >> 14) * self.spread {
                    self.add_on_ground(&billboard, right >> 6, distance >> 6);
                }
            }
        }
    }

    /// [`Camera::project`], less what `stand` has done. The lengths are 24.8.
    #[inline(never)]
    fn add_on_ground(&mut self, billboard: &Billboard<'a, Sprite>, right: i32, distance: i32) {
        let (camera, drop) = (self.camera, self.camera.view.lift >> 4);
        // Past this it is far below the screen, and the products would not fit.
        if distance < (drop >> 1).max(1 << 8) {
            return;
        }
        let scale = divide(camera.slant, distance);
        let x = ((WIDTH / 2) << 8) + (((right >> 2) * scale) >> 13);
        let y = (camera.horizon() << 8) + ((drop * (scale >> 2)) >> 11);
        self.place(billboard, vec2(x, y), scale, distance);
    }

    /// Adds an object that is `altitude` above any point of the map. The world's
    /// [repeats](Self::repeat_every) do not apply to it.
    pub fn add(
        &mut self,
        billboard: Billboard<'a, Sprite>,
        position: Vector2D<Num<i32, 8>>,
        altitude: Num<i32, 8>,
    ) {
        let Some(seen) = self.camera.project(position, altitude) else { return };
        if seen.distance.floor() <= self.far >> 14 {
            let foot = vec2(seen.position.x.to_raw(), seen.position.y.to_raw());
            self.place(&billboard, foot, seen.scale.to_raw(), seen.distance.to_raw());
        }
    }

    /// `foot` and `distance` are 24.8, and `scale` 17.15.
    #[inline(always)]
    fn place(
        &mut self,
        billboard: &Billboard<'a, Sprite>,
        foot: Vector2D<i32>,
        scale: i32,
        distance: i32,
    ) {
        let scale = ((scale >> 6) * billboard.pixel.to_raw()) >> 9;
        let step = Scaled::nearest(billboard.steps, scale);
        let ((width, height), (left, top)) = (step.sprite().size(), step.anchor());
        let left = if billboard.flipped { width - left } else { left };
        let is_largest = core::ptr::eq(step, &billboard.steps[billboard.steps.len() - 1]);
        if is_largest && scale > step.scale() + (step.scale() >> 5) {
            return self.enlarge(step, (left, top), billboard.flipped, foot, scale, distance);
        }
        let corner = vec2(((foot.x + 128) >> 8) - left, ((foot.y + 128) >> 8) - top);
        self.queue.insert(
            step.sprite(),
            (width, height),
            corner,
            FULL_SIZE,
            billboard.flipped,
            distance,
        );
    }

    #[cold]
    fn enlarge(
        &mut self,
        largest: &'a Scaled<Sprite>,
        (left, top): (i32, i32),
        flipped: bool,
        foot: Vector2D<i32>,
        scale: i32,
        distance: i32,
    ) {
        if scale > 2 * largest.scale() {
            return;
        }
        let ((width, height), zoom) =
            (largest.sprite().size(), quotient(scale * FULL_SIZE, largest.scale()));
        // The hardware enlarges about the sprite's middle.
        let middle = foot + vec2(width / 2 - left, height / 2 - top) * zoom;
        let corner = vec2(((middle.x + 128) >> 8) - width, ((middle.y + 128) >> 8) - height);
        // The tallest sprites would wrap round and show at the screen's other end.
        if corner.y >= HEIGHT - WRAP && corner.y + 2 * height <= WRAP {
            self.queue.insert(
                largest.sprite(),
                (2 * width, 2 * height),
                corner,
                zoom,
                flipped,
                distance,
            );
        }
    }

    /// Adds a sprite that the game has placed itself, such as the player's, to be sorted among the
    /// others at `distance`.
    pub fn add_sprite(
        &mut self,
        sprite: &'a Sprite,
        corner: Vector2D<i32>,
        flipped: bool,
        distance: Num<i32, 8>,
    ) {
        self.queue.insert(
            sprite,
            sprite.size(),
            corner,
            FULL_SIZE,
            flipped,
            distance.to_raw().clamp(0, RANGE << 8),
        );
    }

    /// What to show, nearest first, which is the order that the hardware draws in front. An object
    /// that would overrun a line's budget is left out whole.
    #[inline]
    pub fn placed(&self) -> impl Iterator<Item = &Placed<'a, Sprite>> {
        self.queue.placed()
    }
}
