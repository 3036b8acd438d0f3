//! Sprites that stand on a plane.

use crate::fixnum::{Num, Vector2D, vec2};

use super::{
    Billboard, Placed, SpriteSize,
    queue::{FULL_SIZE, Queue},
};
use crate::{
    HEIGHT,
    art::Scaled,
    lines::{Camera, Foot, Sight, quotient, sort},
};

/// The hardware's sprite positions wrap round after this many lines.
const WRAP: i32 = 256;
/// How many positions are projected at a time.
const BATCH: usize = 24;

/// One frame's objects on a [`Plane`](super::Plane): culled, scaled, sorted, and kept within the
/// hardware's budget for each line.
///
/// An object is shown with the prescaled sprite nearest its size. When it comes closer than that
/// allows, the largest sprite is enlarged by up to twice, and closer still it is left out. Only the
/// nearest 48 objects in the camera's viewport are shown.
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
#[repr(C)] // The most used fields come first, since Thumb code loads those fastest.
pub struct Scenery<'a, Sprite> {
    sight: Sight,
    camera: &'a Camera,
    far: i32,
    /// How often the world repeats, if it does.
    period: Option<i32>,
    queue: Queue<'a, Sprite>,
}

impl<'a, Sprite: SpriteSize> Scenery<'a, Sprite> {
    /// Starts a frame's list, which leaves out what is over `far` map pixels ahead (4,096 at most).
    #[inline(always)] // Inlined, it is built where the caller keeps it, and its 1 KiB is not copied.
    pub fn new(camera: &'a Camera, far: i32) -> Self {
        let (sight, far) = (Sight::new(camera, far), far.clamp(0, Camera::RANGE));
        Self { sight, camera, far, period: None, queue: Queue::new(camera.viewport()) }
    }

    /// The camera that it is seen by.
    #[inline]
    pub const fn camera(&self) -> &'a Camera {
        self.camera
    }

    /// Makes the world repeat every `period` pixels, as a wrapping map does. Each object is then
    /// shown once, at its copy nearest the middle of the view.
    ///
    /// # Panics
    /// Unless `period` is a power of two, of at most 8,192.
    #[track_caller]
    pub fn repeat_every(&mut self, period: i32) -> &mut Self {
        self.sight.repeat_every(period);
        self.period = Some(period);
        self
    }

    /// Leaves `cycles` of each line's sprite time for the game's other sprites. A sprite that is
    /// not affine takes as many cycles as it is wide, and 2 on each line that it does not cross.
    pub fn reserve(&mut self, cycles: i32) -> &mut Self {
        self.queue.reserve(cycles);
        self
    }

    /// Empties the list for another camera, after it has been shown. It keeps its settings, and
    /// remembers the sprite time already taken, since a sprite that crosses from one viewport into
    /// another takes time on the lines of both.
    pub fn next_viewport(&mut self, camera: &'a Camera) -> &mut Self {
        (self.sight, self.camera) = (Sight::new(camera, self.far), camera);
        self.queue.move_to(camera.viewport());
        if let Some(period) = self.period { self.repeat_every(period) } else { self }
    }

    /// Stands a copy of an object on each of some pixels of the map. One that is out of view costs
    /// very little.
    pub fn stand(&mut self, billboard: Billboard<'a, Sprite>, positions: &[Vector2D<i32>]) {
        let (mut feet, mut keys) = ([Foot::default(); BATCH], [0; BATCH]);
        for batch in positions.chunks(BATCH) {
            let keys = &mut keys[..self.sight.project(batch, &mut feet)];
            for ((key, foot), index) in keys.iter_mut().zip(&feet).zip(0..) {
                *key = (foot.distance.to_raw() as u32) << 8 | index;
            }
            sort(keys);
            self.place(&billboard, &feet, keys);
        }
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
        if seen.distance.floor() <= self.far {
            let (Vector2D { x, y }, scale, distance) = (seen.position, seen.scale, seen.distance);
            self.place(&billboard, &[Foot { x, y, scale, distance }], &[0]);
        }
    }

    /// Chooses a sprite for each foot, and queues it. The low byte of each key is an index into
    /// `feet`. The keys go nearest first, so one pass from the largest sprite to the smallest
    /// serves them all.
    #[inline(never)] // Inlined into its caller, the loop would run out of Thumb's few registers.
    fn place(&mut self, billboard: &Billboard<'a, Sprite>, feet: &[Foot], keys: &[u32]) {
        let Billboard { steps, pixel, flipped } = *billboard;
        let mut keys = keys;
        let foot_of = |key: u32| {
            let foot = &feet[key as u8 as usize];
            (foot, ((foot.scale.to_raw() >> 6) * pixel.to_raw()) >> 9)
        };
        let Some(largest) = steps.last() else { return };
        while let [key, rest @ ..] = keys
            && let (foot, scale) = foot_of(*key)
            && scale > largest.scale() + (largest.scale() >> 5)
        {
            self.enlarge(largest, flipped, foot, scale);
            keys = rest;
        }
        let mut steps = steps;
        while let [smaller @ .., step] = steps
            && !keys.is_empty()
        {
            let least = smaller.last().map_or(i32::MIN, |next| (next.scale() + step.scale()) >> 1);
            let ((width, height), (left, top)) = (step.sprite().size(), step.anchor());
            let left = if flipped { width - left } else { left };
            // Half a pixel is taken off, so that the shift below rounds to the nearest.
            let anchor = vec2((left << 8) - 128, (top << 8) - 128);
            while let [key, rest @ ..] = keys
                && let (foot, scale) = foot_of(*key)
                && scale > least
            {
                let corner =
                    vec2((foot.x.to_raw() - anchor.x) >> 8, (foot.y.to_raw() - anchor.y) >> 8);
                let size = (width, height);
                self.queue.insert(
                    step.sprite(),
                    size,
                    corner,
                    FULL_SIZE,
                    flipped,
                    foot.distance.to_raw(),
                );
                keys = rest;
            }
            steps = smaller;
        }
        self.queue.settle();
    }

    #[cold]
    fn enlarge(&mut self, largest: &'a Scaled<Sprite>, flipped: bool, foot: &Foot, scale: i32) {
        if scale > 2 * largest.scale() {
            return;
        }
        let ((width, height), zoom) =
            (largest.sprite().size(), quotient(scale * FULL_SIZE, largest.scale()));
        let (left, top) = largest.anchor();
        let left = if flipped { width - left } else { left };
        // The hardware enlarges about the sprite's middle.
        let middle = vec2(foot.x.to_raw(), foot.y.to_raw())
            + vec2(width / 2 - left, height / 2 - top) * zoom;
        let corner = vec2(((middle.x + 128) >> 8) - width, ((middle.y + 128) >> 8) - height);
        // The tallest sprites would wrap round and show at the screen's other end. Each edge of the
        // viewport counts as the screen's, so that the picture is the same wherever it lies.
        let (lines, spare) = (self.camera.viewport(), WRAP - HEIGHT);
        if corner.y >= lines.start - spare && corner.y + 2 * height <= lines.end + spare {
            let size = (2 * width, 2 * height);
            self.queue.insert(
                largest.sprite(),
                size,
                corner,
                zoom,
                flipped,
                foot.distance.to_raw(),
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
            distance.to_raw().clamp(0, Camera::RANGE << 8),
        );
        self.queue.settle();
    }

    /// What to show, nearest first, which is the order that the hardware draws in front. An object
    /// that would overrun a line's budget is left out whole. One may cross an edge of the
    /// viewport: agb's `show` cuts it there.
    #[inline]
    pub fn placed(&self) -> impl Iterator<Item = &Placed<'a, Sprite>> {
        self.queue.placed()
    }
}
