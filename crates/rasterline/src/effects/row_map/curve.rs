//! The shapes that a row map's picture lies on.

use crate::{Angle, fixnum::Num, maths::sin};

/// A curve has a sample for each of so many equal parts of the way down its shape.
const SAMPLES: usize = 1024;

/// What a shape shows on one line. See [`RowMap::show_with`](super::RowMap::show_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    /// With 16 bits of fraction.
    pub(super) along: i32,
    /// With 8 bits of fraction.
    pub(super) narrowing: i32,
}

impl Slice {
    /// The row that is `along` the picture: 0 is the top of its first row, and 1 the bottom of its
    /// last. Past those, the picture repeats.
    #[inline]
    pub const fn new(along: Num<i32, 14>) -> Self {
        Self { along: along.to_raw() << 2, narrowing: 1 << 8 }
    }

    /// Returns the same row, made so many `times` narrower, from 0 to 127. Only an affine layer
    /// shows that.
    #[inline]
    #[must_use]
    pub const fn narrowed(self, times: Num<i32, 8>) -> Self {
        Self { narrowing: times.to_raw(), ..self }
    }
}

/// The presets' shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Curve {
    Flat,
    Cylinder,
    Globe,
}

impl Curve {
    /// Its samples, as [`Rows::bend`](crate::lines::Rows::bend) takes them.
    #[inline]
    pub(super) fn samples(self) -> &'static [i32; SAMPLES] {
        match self {
            Self::Flat => &[1 << 8; SAMPLES],
            Self::Cylinder => &CYLINDER,
            Self::Globe => &GLOBE,
        }
    }

    /// The function from the way down the shape, out of 2³², to its lead.
    #[inline]
    pub(super) fn leads(self) -> impl Fn(u32) -> i32 {
        let samples = self.samples();
        move |down| samples[(down >> (32 - SAMPLES.ilog2())) as usize] >> 16
    }
}

static CYLINDER: [i32; SAMPLES] = round(false);
static GLOBE: [i32; SAMPLES] = round(true);

const fn round(narrows: bool) -> [i32; SAMPLES] {
    const RADIUS: i32 = SAMPLES as i32;
    let (mut samples, mut index) = ([0; SAMPLES], 0);
    // The angle rises with `u`, so one search serves all the samples. A quarter turn is 0x4000.
    let mut angle = -0x4000;
    while index < SAMPLES {
        let u = 2 * index as i32 + 1 - RADIUS;
        while sin(Angle::from_raw(angle)).to_raw() * RADIUS < u << 14 {
            angle += 1;
        }
        let lead = 2 * angle - (u << 15) / RADIUS;
        let half_chord = ((RADIUS * RADIUS - u * u) << 10).isqrt();
        let narrowing =
            if narrows { ((RADIUS << 13) + half_chord / 2) / half_chord } else { 1 << 8 };
        samples[index] = lead << 16 | narrowing;
        index += 1;
    }
    samples
}
