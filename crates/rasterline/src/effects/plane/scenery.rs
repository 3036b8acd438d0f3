//! Sprites that stand on a plane.

use agb_fixnum::{Num, Vector2D, vec2};

use super::{Camera, projection::RANGE};
use crate::{HEIGHT, WIDTH, art::Scaled};

const CAPACITY: usize = 48;
/// The cycles that the hardware has for one line's sprites.
const LINE_BUDGET: i32 = 1210;
/// The budget is kept for bands of this many lines.
const BAND: i32 = 8;
/// Sprites wrap round after this many lines.
const WRAP: i32 = 256;
const FULL_SIZE: i32 = 256;

/// A sprite whose size [`Scenery`] can ask.
pub trait SpriteSize {
    /// The hardware sprite's width and height in pixels.
    fn size(&self) -> (i32, i32);
}

/// For tests: a size stands for a sprite of that size.
impl SpriteSize for (i32, i32) {
    fn size(&self) -> (i32, i32) {
        *self
    }
}

/// A picture that stands upright and faces the camera, at each of its scales.
#[derive(Debug)]
pub struct Billboard<'a, Sprite> {
    steps: &'a [Scaled<Sprite>],
    pixel: Num<i32, 8>,
    flipped: bool,
}

impl<Sprite> Clone for Billboard<'_, Sprite> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Sprite> Copy for Billboard<'_, Sprite> {}

impl<'a, Sprite> Billboard<'a, Sprite> {
    /// `steps` go from smallest to largest. A pixel of the full-size picture measures `pixel` map
    /// pixels.
    ///
    /// # Panics
    /// If there are no steps, or `pixel` is not above 0 and at most 16.
    #[inline]
    pub const fn new(steps: &'a [Scaled<Sprite>], pixel: Num<i32, 8>) -> Self {
        assert!(!steps.is_empty(), "a billboard needs a sprite");
        assert!(matches!(pixel.to_raw(), 1..=0x1000), "a billboard's pixel must be 1/256 to 16");
        Self { steps, pixel, flipped: false }
    }

    /// The same, mirrored or not.
    #[inline]
    pub const fn flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }
}

/// A sprite that [`Scenery`] has placed on the screen.
#[derive(Debug)]
#[non_exhaustive]
pub struct Placed<'a, Sprite> {
    /// What to show.
    pub sprite: &'a Sprite,
    /// The hardware sprite's top left corner.
    pub corner: Vector2D<i32>,
    /// From 1 to 2. Above 1, show an affine sprite of double size, enlarged by this much.
    pub zoom: Num<i32, 8>,
    /// Whether to mirror it.
    pub flipped: bool,
    /// Its [distance](super::Projection::distance).
    pub distance: Num<i32, 8>,
    /// The lines that it spans, and the cycles that it takes from each.
    height: u8,
    cycles: u16,
}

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
/// for position in [vec2(0, -330), vec2(0, 200), vec2(40, -165)] {
///     scenery.stand(tree, position);
/// }
/// let placed: Vec<_> = scenery.placed().map(|tree| (*tree.sprite, tree.corner)).collect();
/// assert_eq!(placed, [((32, 64), vec2(144, 48)), ((16, 32), vec2(112, 64))]);
/// ```
#[derive(Debug)]
pub struct Scenery<'a, Sprite> {
    camera: &'a Camera,
    count: usize,
    far: i32,
    /// A map position less `window`, masked, and plus `window` again is the copy that is in view.
    window: Vector2D<i32>,
    mask: i32,
    budget: i32,
    /// What all the sprites would take of a line that crossed them all.
    cycles: i32,
    /// Each distance, above the number of its slot, nearest first.
    order: [u32; CAPACITY],
    slots: [Option<Placed<'a, Sprite>>; CAPACITY],
}

impl<'a, Sprite: SpriteSize> Scenery<'a, Sprite> {
    /// Starts a frame's list, which leaves out what is over `far` map pixels ahead (4,096 at most).
    #[inline]
    pub fn new(camera: &'a Camera, far: i32) -> Self {
        Self {
            camera,
            count: 0,
            far: far.clamp(0, RANGE),
            window: vec2(0, 0),
            mask: -1,
            budget: LINE_BUDGET,
            cycles: 0,
            order: [0; CAPACITY],
            slots: [const { None }; CAPACITY],
        }
    }

    /// Makes the world repeat every `period` pixels, as a wrapping map does. Each object then shows
    /// at its copy nearest the middle of the view, so the period must be wider than the view.
    ///
    /// # Panics
    /// Unless `period` is a power of two, of at most 8,192.
    pub fn repeat_every(&mut self, period: i32) -> &mut Self {
        assert!(period.count_ones() == 1 && (1..=2 * RANGE).contains(&period), "bad period");
        let ahead = (self.far * 5 / 8).min(period / 2 - period / 16);
        let middle = vec2((ahead * self.camera.sin()) >> 14, (-ahead * self.camera.cos()) >> 14);
        self.window = self.camera.position().floor() + middle - vec2(period / 2, period / 2);
        self.mask = period - 1;
        self
    }

    /// Leaves `cycles` of every line for the game's other sprites. A plain one takes its width.
    pub fn reserve(&mut self, cycles: i32) -> &mut Self {
        self.budget = LINE_BUDGET - cycles.clamp(0, LINE_BUDGET);
        self
    }

    /// Stands an object on a pixel of the map. One that is out of view costs very little.
    #[inline(always)]
    pub fn stand(&mut self, billboard: Billboard<'a, Sprite>, position: Vector2D<i32>) {
        let wrap =
            |at: i32, window: i32| (at.wrapping_sub(window) & self.mask).wrapping_add(window);
        let (x, y) = (wrap(position.x, self.window.x), wrap(position.y, self.window.y));
        let (east, south) = (
            (x << 8).wrapping_sub(self.camera.view.x) >> 8,
            (y << 8).wrapping_sub(self.camera.view.y) >> 8,
        );
        let (sin, cos) = (self.camera.sin(), self.camera.cos());
        let ahead = east.wrapping_mul(sin).wrapping_sub(south.wrapping_mul(cos)) >> 14;
        let distance = ahead + (self.camera.view.setback >> 10);
        if distance < -2 || distance > self.far + 2 {
            return;
        }
        // No sprite reaches further than 128 pixels from its foot.
        let right = east.wrapping_mul(cos).wrapping_add(south.wrapping_mul(sin)) >> 14;
        if (right.abs() - 2) * (self.camera.slant >> 6) <= (distance + 3) * (WIDTH / 2 + 128) {
            self.add(billboard, vec2(Num::from_raw(x << 8), Num::from_raw(y << 8)), Num::new(0));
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
        let Billboard { steps, pixel, flipped } = billboard;
        let scale = ((seen.scale.to_raw() >> 6) * pixel.to_raw()) >> 9;
        let largest = &steps[steps.len() - 1];
        if seen.distance.floor() > self.far || scale > 2 * largest.scale() {
            return;
        }
        let enlarged = scale > largest.scale() + (largest.scale() >> 5);
        let step = if enlarged { largest } else { Scaled::nearest(steps, scale) };
        let ((width, height), (left, top)) = (step.sprite().size(), step.anchor());
        let left = if flipped { width - left } else { left };
        let (corner, zoom) = if enlarged {
            // The hardware enlarges about the sprite's middle.
            let zoom = match step.scale() {
                FULL_SIZE => scale,
                other => scale * FULL_SIZE / other,
            };
            let middle = vec2(width / 2 - left, height / 2 - top) * zoom;
            let middle = seen.position + vec2(Num::from_raw(middle.x), Num::from_raw(middle.y));
            (middle.round() - vec2(width, height), zoom)
        } else {
            (seen.position.round() - vec2(left, top), FULL_SIZE)
        };
        self.insert(step.sprite(), corner, zoom, flipped, seen.distance);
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
        self.insert(sprite, corner, FULL_SIZE, flipped, distance);
    }

    #[inline(always)]
    fn insert(
        &mut self,
        sprite: &'a Sprite,
        corner: Vector2D<i32>,
        zoom: i32,
        flipped: bool,
        distance: Num<i32, 8>,
    ) {
        let (width, height) = sprite.size();
        let (width, height, cycles) = if zoom > FULL_SIZE {
            (2 * width, 2 * height, 10 + 4 * width)
        } else {
            (width, height, width)
        };
        let across = corner.x > -width && corner.x < WIDTH;
        let down = corner.y > -height && corner.y < HEIGHT;
        // The tallest sprites would wrap round and show at the screen's other end.
        if !(across && down && corner.y >= HEIGHT - WRAP && corner.y + height <= WRAP) {
            return;
        }
        let key = (distance.to_raw().clamp(0, 0xFF_FFFF) as u32) << 8;
        let (mut rank, slot) = match self.count {
            CAPACITY if key >= self.order[CAPACITY - 1] => return,
            CAPACITY => (CAPACITY - 1, self.order[CAPACITY - 1] as u8),
            count => (count, count as u8),
        };
        self.count = rank + 1;
        let key = key | u32::from(slot);
        while rank > 0 && self.order[rank - 1] > key {
            self.order[rank] = self.order[rank - 1];
            rank -= 1;
        }
        self.order[rank] = key;
        self.cycles += cycles;
        let (zoom, height, cycles) = (Num::from_raw(zoom), height as u8, cycles as u16);
        self.slots[usize::from(slot)] =
            Some(Placed { sprite, corner, zoom, flipped, distance, height, cycles });
    }

    /// What to show, nearest first, which is the order that the hardware draws in front. An object
    /// that would overrun a line's budget is left out whole.
    #[inline]
    pub fn placed(&self) -> impl Iterator<Item = &Placed<'a, Sprite>> {
        let mut spent = [0; (HEIGHT / BAND) as usize];
        let crowded = self.cycles > self.budget;
        let sorted = self.order[..self.count].iter();
        sorted
            .filter_map(|&key| self.slots[key as u8 as usize].as_ref())
            .filter(move |placed| !crowded || placed.spend(&mut spent, self.budget))
    }
}

impl<Sprite> Placed<'_, Sprite> {
    /// Charges it to the bands of lines that it crosses, if all can afford it.
    fn spend(&self, spent: &mut [u16], budget: i32) -> bool {
        let first = self.corner.y.max(0) / BAND;
        let last = ((self.corner.y + i32::from(self.height)).min(HEIGHT) - 1) / BAND;
        let bands = &mut spent[first as usize..=last as usize];
        let affordable = bands.iter().all(|&band| i32::from(band + self.cycles) <= budget);
        if affordable {
            bands.iter_mut().for_each(|band| *band += self.cycles);
        }
        affordable
    }
}
