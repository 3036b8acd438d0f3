//! The course of a [`Road`](crate::effects::Road).

use crate::fixnum::Num;

/// The shortest length of road, which bends and climbs evenly. Lengths along a road are in steps.
/// Those across it and up are in pixels, as large as they are at the bottom of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoadStep {
    curve: i16,
    slope: i16,
}

impl RoadStep {
    /// A step with a [`curve`](Self::curve) and a [`slope`](Self::slope), which are clamped.
    pub const fn new(curve: Num<i32, 8>, slope: Num<i32, 8>) -> Self {
        Self { curve: within(curve, 8), slope: within(slope, 16) }
    }

    /// For generated code: each step's curve and then its slope, in 256ths.
    #[doc(hidden)]
    pub const fn array<const HALVES: usize, const N: usize>(bits: [u16; HALVES]) -> [Self; N] {
        let (mut steps, mut i) = ([Self { curve: 0, slope: 0 }; N], 0);
        while i < N {
            steps[i] = Self { curve: bits[2 * i] as i16, slope: bits[2 * i + 1] as i16 };
            i += 1;
        }
        steps
    }

    /// What it adds to the road's drift to the right, in pixels a step: from −8 to 8.
    #[inline]
    pub const fn curve(self) -> Num<i32, 8> {
        Num::from_raw(self.curve as i32)
    }

    /// How many pixels it climbs: from −16 to 16.
    #[inline]
    pub const fn slope(self) -> Num<i32, 8> {
        Num::from_raw(self.slope as i32)
    }
}

const fn within(value: Num<i32, 8>, limit: i16) -> i16 {
    let (value, limit) = (value.to_raw(), limit << 8);
    if value.unsigned_abs() > limit as u32 { limit * value.signum() as i16 } else { value as i16 }
}

/// Something that stands by a road, or drives on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoadObject {
    /// Steps from the start of the course.
    pub position: Num<i32, 8>,
    /// Pixels to the right of the road's middle.
    pub x: i16,
    /// The game's own number for it. From a course file, its name's place in the list of kinds.
    pub kind: u16,
}

impl RoadObject {
    /// An object at the start of a step.
    pub const fn new(step: u16, x: i16, kind: u16) -> Self {
        Self { position: Num::from_raw((step as i32) << 8), x, kind }
    }
}

/// A road's steps, and what stands by it. After the last step comes the first again, and the two
/// need not agree in height or direction.
#[derive(Clone, Copy, Debug)]
pub struct RoadCourse<'a> {
    steps: &'a [RoadStep],
    objects: &'a [RoadObject],
    max_x: u16,
}

impl<'a> RoadCourse<'a> {
    /// A course of your own making. `rasterline_assets::RoadCourse` reads one from a text file.
    ///
    /// # Panics
    /// Unless there are 50 to 65,535 steps, and the objects lie along them in order.
    #[track_caller]
    pub const fn new(steps: &'a [RoadStep], objects: &'a [RoadObject]) -> Self {
        assert!(matches!(steps.len(), 50..=65_535), "a course has 50 to 65,535 steps");
        let (mut rest, mut last) = (objects, 0);
        while let [object, others @ ..] = rest {
            let position = object.position.to_raw();
            assert!(position >= last, "a course's objects go in order of position, from 0");
            (rest, last) = (others, position);
        }
        assert!(last >> 8 < steps.len() as i32, "an object lies past the end of the course");
        Self { steps, objects, max_x: 256 }
    }

    /// Keeps the viewer within so many pixels of the road's middle, and never more than 256.
    ///
    /// A road of over 272 px needs this, or it would wrap round its background and show again at the
    /// other side of the screen. The limit is 392 px less half the road's width. A course that
    /// `rasterline-assets` converts beside the road's picture has it already.
    #[must_use]
    pub const fn with_max_x(self, pixels: u16) -> Self {
        Self { max_x: if pixels < 256 { pixels } else { 256 }, ..self }
    }

    /// How many pixels the viewer can go to either side of the road's middle.
    #[inline]
    pub const fn max_x(&self) -> i32 {
        self.max_x as i32
    }

    /// Its steps.
    #[inline]
    pub const fn steps(&self) -> &'a [RoadStep] {
        self.steps
    }

    /// What stands by it, in order of position.
    #[inline]
    pub const fn objects(&self) -> &'a [RoadObject] {
        self.objects
    }

    /// The same place as `position` on the first lap. So `wrap(a - b)` is how far `a` is ahead.
    #[inline]
    pub const fn wrap(&self, position: Num<i32, 8>) -> Num<i32, 8> {
        let (position, lap) = (position.to_raw(), (self.steps.len() as i32) << 8);
        // Division is slow, and seldom needed.
        let position = if position >= lap { position - lap } else { position };
        let position = if position < 0 { position + lap } else { position };
        Num::from_raw(if position as u32 >= lap as u32 {
            position.rem_euclid(lap)
        } else {
            position
        })
    }

    /// The step on which `position` lies.
    #[inline]
    pub const fn step_at(&self, position: Num<i32, 8>) -> RoadStep {
        self.steps[self.wrap(position).to_raw() as usize >> 8]
    }
}
