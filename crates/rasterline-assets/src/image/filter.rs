//! Resamples a picture without leaving its palette.
//!
//! A new pixel is the mean of all that it covers, so fine detail fades where point sampling would
//! turn it to moiré. Sums are whole numbers, and colours decide before indices do: the result is
//! the same on every machine, and however the file was saved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Image, Ink};

/// Steps to a source pixel.
const STEPS: i64 = 256;
/// How much the eye minds an error in red, green and blue.
const SENSITIVITY: [i64; 3] = [3, 4, 2];

pub(crate) struct Filter<'a> {
    image: &'a Image,
    inks: BTreeSet<Ink>,
    repeats: bool,
}

/// What lies under one new pixel.
pub(crate) struct Footprint<'a> {
    inks: &'a BTreeSet<Ink>,
    areas: BTreeMap<Ink, i64>,
    clear: i64,
}

impl<'a> Filter<'a> {
    /// Reads a picture with nothing around it.
    pub fn new(image: &'a Image) -> Self {
        Self { image, inks: image.inks().collect(), repeats: false }
    }

    /// Reads a texture that repeats both ways.
    pub fn repeating(image: &'a Image) -> Self {
        Self { repeats: true, ..Self::new(image) }
    }

    /// Measures a rectangle, given in source pixels.
    pub fn cover(&self, across: Range<f64>, down: Range<f64>) -> Footprint<'_> {
        let mut footprint = Footprint { inks: &self.inks, areas: BTreeMap::new(), clear: 0 };
        for (y, height) in self.spans(&down, self.image.height) {
            for (x, width) in self.spans(&across, self.image.width) {
                match x.zip(y).and_then(|(x, y)| self.image.ink(x, y)) {
                    Some(ink) => *footprint.areas.entry(ink).or_default() += width * height,
                    None => footprint.clear += width * height,
                }
            }
        }
        footprint
    }

    /// The source pixels that a range touches on one axis, and how many steps of each.
    fn spans(&self, range: &Range<f64>, size: usize) -> impl Iterator<Item = (Option<usize>, i64)> {
        let steps = |position: f64| (position * STEPS as f64).round() as i64;
        let start = steps(range.start);
        let end = steps(range.end).max(start + 1);
        (start.div_euclid(STEPS)..=(end - 1).div_euclid(STEPS)).map(move |pixel| {
            let source = if self.repeats { pixel.rem_euclid(size as i64) } else { pixel };
            (source.try_into().ok(), end.min((pixel + 1) * STEPS) - start.max(pixel * STEPS))
        })
    }
}

impl Footprint<'_> {
    /// Whether at least half is opaque.
    pub fn is_opaque(&self) -> bool {
        self.areas.values().sum::<i64>() >= self.clear
    }

    /// The picture's colour that is nearest the mean of the opaque part.
    pub fn mean(&self) -> Option<Ink> {
        if self.areas.len() <= 1 {
            return self.areas.keys().next().copied();
        }
        let channel = |colour: u16, n: usize| i64::from(colour >> (5 * n) & 31) * STEPS;
        let total: i64 = self.areas.values().sum();
        let mean = [0, 1, 2].map(|n| {
            self.areas.iter().map(|(ink, area)| channel(ink.colour, n) * area).sum::<i64>() / total
        });
        let distance = |colour| -> i64 {
            (0..3).map(|n| SENSITIVITY[n] * (channel(colour, n) - mean[n]).pow(2)).sum()
        };
        self.best(self.inks.iter(), distance)
    }

    /// The colour that covers most.
    pub fn commonest(&self) -> Option<Ink> {
        self.best(self.areas.keys(), |colour| {
            -self.areas.iter().filter(|(ink, _)| ink.colour == colour).map(|(_, a)| a).sum::<i64>()
        })
    }

    fn best<'i>(
        &self,
        inks: impl Iterator<Item = &'i Ink>,
        cost: impl Fn(u16) -> i64,
    ) -> Option<Ink> {
        inks.min_by_key(|ink| (cost(ink.colour), ink.colour, Reverse(self.areas.get(ink)))).copied()
    }
}
