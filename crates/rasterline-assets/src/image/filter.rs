//! Resamples a picture without leaving its palette.
//!
//! A new pixel is the mean of all that it covers, so fine detail fades where point sampling would
//! turn it to moiré. Sums are whole numbers, and colours decide before indices do: the result is
//! the same on every machine, and however the file was saved.

use std::cmp::Reverse;
use std::ops::Range;

use super::nearest::Colours;
use super::{Image, Ink};

/// Steps to a source pixel.
pub(super) const STEPS: i64 = 256;

pub(crate) struct Filter<'a> {
    image: &'a Image,
    colours: Colours,
    repeats: bool,
}

/// What lies under one new pixel.
pub(crate) struct Footprint<'a> {
    colours: &'a Colours,
    /// Each opaque source pixel, and how much of it is covered.
    areas: Vec<(Ink, i64)>,
    clear: i64,
}

impl<'a> Filter<'a> {
    /// Reads a picture with nothing around it.
    pub fn new(image: &'a Image) -> Self {
        Self { image, colours: Colours::new(image.distinct_inks()), repeats: false }
    }

    /// Reads a texture that repeats both ways.
    pub fn repeating(image: &'a Image) -> Self {
        Self { repeats: true, ..Self::new(image) }
    }

    /// Measures a rectangle, given in source pixels.
    pub fn cover(&self, across: Range<f64>, down: Range<f64>) -> Footprint<'_> {
        let mut footprint = Footprint { colours: &self.colours, areas: Vec::new(), clear: 0 };
        let columns: Vec<_> = self.spans(&across, self.image.width).collect();
        for (y, height) in self.spans(&down, self.image.height) {
            for &(x, width) in &columns {
                match x.zip(y).and_then(|(x, y)| self.image.ink(x, y)) {
                    Some(ink) => footprint.areas.push((ink, width * height)),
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
        total(&self.areas) >= self.clear
    }

    /// The picture's colour that is nearest the mean of the opaque part.
    pub fn mean(&self) -> Option<Ink> {
        let (first, _) = *self.areas.first()?;
        if self.areas.iter().all(|&(ink, _)| ink == first) {
            return Some(first);
        }
        let [mut red, mut green, mut blue] = [0; 3];
        for &(Ink { colour, .. }, area) in &self.areas {
            red += i64::from(colour & 31) * area;
            green += i64::from(colour >> 5 & 31) * area;
            blue += i64::from(colour >> 10) * area;
        }
        let area = total(&self.areas);
        self.most_covered(self.colours.nearest([red, green, blue].map(|sum| sum * STEPS / area)))
    }

    /// The colour that covers most.
    pub fn commonest(&self) -> Option<Ink> {
        let mut areas = self.areas.clone();
        areas.sort_unstable_by_key(|(ink, _)| ink.colour);
        let runs = areas.chunk_by(|a, b| a.0.colour == b.0.colour);
        self.most_covered(runs.min_by_key(|run| Reverse(total(run)))?[0].0.colour)
    }

    /// Of the picture's inks of one colour, the one that covers most.
    fn most_covered(&self, colour: u16) -> Option<Ink> {
        let area = |ink: &Ink| -> i64 {
            self.areas.iter().filter(|(other, _)| other == ink).map(|(_, area)| area).sum()
        };
        match self.colours.inks(colour) {
            [only] => Some(*only),
            inks => inks.iter().copied().min_by_key(|ink| Reverse(area(ink))),
        }
    }
}

fn total(areas: &[(Ink, i64)]) -> i64 {
    areas.iter().map(|(_, area)| area).sum()
}
