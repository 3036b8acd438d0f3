//! Chooses a few colours to stand for many.

use std::collections::BTreeSet;
use std::ops::{Add, Mul, Sub};

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerF32x3, WuF32x3};

/// How much the eye minds an error in red, green and blue.
const SENSITIVITY: [f32; 3] = [1.7, 2.0, 1.4];
/// The quantiser sorts colours into so many bins along each channel. They span only the colours that
/// it is given, so few are needed.
const BINS: usize = 16;

/// Red, green and blue in the console's levels of 0 to 31, with their fractions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Levels([f32; 3]);

impl Levels {
    pub const ZERO: Self = Self([0.0; 3]);

    /// From 8 bits a channel. Rounding gives each channel's top five bits, as for any other picture.
    pub fn of(colour: [u8; 3]) -> Self {
        Self(colour.map(|channel| (f32::from(channel) - 3.5) / 8.0)).clamped()
    }

    pub fn from_bits(bits: u16) -> Self {
        Self([0, 5, 10].map(|shift| f32::from(bits >> shift & 31)))
    }

    /// The nearest colour that the console has.
    pub fn bits(self) -> u16 {
        let [red, green, blue] = self.clamped().0.map(|level| level.round() as u16);
        red | green << 5 | blue << 10
    }

    pub fn clamped(self) -> Self {
        Self(self.0.map(|level| level.clamp(0.0, 31.0)))
    }

    pub fn mean(colours: impl Iterator<Item = Self>) -> Option<Self> {
        let (sum, count) =
            colours.fold((Self::ZERO, 0), |(sum, count), next| (sum + next, count + 1));
        (count > 0).then(|| sum * (1.0 / count as f32))
    }

    /// Its place in a space where equal distances look about equal.
    fn seen(self) -> [f32; 3] {
        let [red, green, blue] = self.0;
        [red * SENSITIVITY[0], green * SENSITIVITY[1], blue * SENSITIVITY[2]]
    }

    /// The dot product, in that space.
    fn dot(self, other: Self) -> f32 {
        let (ours, theirs) = (self.seen(), other.seen());
        ours[0] * theirs[0] + ours[1] * theirs[1] + ours[2] * theirs[2]
    }
}

impl Add for Levels {
    type Output = Self;

    fn add(self, Self([red, green, blue]): Self) -> Self {
        Self([self.0[0] + red, self.0[1] + green, self.0[2] + blue])
    }
}

impl Sub for Levels {
    type Output = Self;

    fn sub(self, Self([red, green, blue]): Self) -> Self {
        Self([self.0[0] - red, self.0[1] - green, self.0[2] - blue])
    }
}

impl Mul<f32> for Levels {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

/// The index of the colour in `palette` that is nearest to `wanted`.
pub(super) fn nearest(palette: &[Levels], wanted: Levels) -> usize {
    let distances = palette.iter().map(|&colour| colour - wanted).map(|way| way.dot(way));
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// The colour of `palette` that best makes up for choosing the one at `nearest`, and the share of
/// the pixels that should have it. The share is 0 if no colour helps.
pub(super) fn partner(palette: &[Levels], nearest: usize, wanted: Levels) -> (usize, f32) {
    let error = wanted - palette[nearest];
    let mixtures = palette.iter().enumerate().map(|(index, &other)| {
        let way = other - palette[nearest];
        let share = (way.dot(error) / way.dot(way).max(1.0)).clamp(0.0, 0.5);
        let left = error - way * share;
        // A pattern of colours that are far apart shows, so that counts against it.
        (left.dot(left) + way.dot(way) * share * (1.0 - share) / 4.0, index, share)
    });
    mixtures.min_by(|a, b| a.0.total_cmp(&b.0)).map_or((nearest, 0.0), |best| (best.1, best.2))
}

/// Up to `most` of the console's colours for these pixels, darkest first. If the pixels have no more
/// than that, it is just theirs.
pub(super) fn palette_of(pixels: &[Levels], most: usize) -> Vec<Levels> {
    let mut colours = BTreeSet::from_iter(pixels.iter().map(|pixel| pixel.bits()));
    if colours.len() > most {
        colours = clusters(pixels, most).into_iter().map(Levels::bits).collect();
    }
    let mut palette = Vec::from_iter(colours.into_iter().map(Levels::from_bits));
    palette.sort_by_key(|colour| colour.seen().iter().sum::<f32>() as u32);
    palette
}

/// The middles of up to `most` groups of the pixels, by Wu's method.
pub(super) fn clusters(pixels: &[Levels], most: usize) -> Vec<Levels> {
    let seen: Vec<_> = pixels.iter().map(|pixel| pixel.seen()).collect();
    let Some(first) = seen.first() else { return Vec::new() };
    let ranges = [0, 1, 2].map(|channel| {
        let widen = |(low, high): (f32, f32), pixel: &[f32; 3]| {
            (low.min(pixel[channel]), high.max(pixel[channel]))
        };
        seen.iter().fold((first[channel], first[channel] + 1.0), widen)
    });
    let pixels: Vec<Srgb> = seen.into_iter().map(Srgb::from).collect();
    let groups = WuF32x3::run_slice(&pixels, BinnerF32x3::<BINS, BINS, BINS>::new(ranges))
        .expect("a row has some pixels, and not billions");
    let middles = groups.palette(PaletteSize::from_u8_clamped(most as u8));
    let levels = |middle: &Srgb| {
        let seen: [f32; 3] = (*middle).into();
        Levels([0, 1, 2].map(|channel| seen[channel] / SENSITIVITY[channel]))
    };
    middles.iter().map(levels).collect()
}
