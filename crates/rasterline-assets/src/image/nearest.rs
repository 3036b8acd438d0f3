//! Finds the nearest of a picture's colours without trying each of its thousands.

use std::collections::BTreeSet;

use super::Ink;
use super::filter::STEPS;

/// How much the eye minds an error in red, green and blue.
const SENSITIVITY: [i64; 3] = [3, 4, 2];

/// A picture's inks in order of colour, which is by blue, then green, then red.
pub(super) struct Colours {
    inks: Vec<Ink>,
    /// For red, green and blue: given the channels above it, a bit for each level that is in use.
    levels: [Vec<u32>; 3],
}

impl Colours {
    pub fn new(inks: BTreeSet<Ink>) -> Self {
        let mut levels = [1 << 10, 1 << 5, 1].map(|count| vec![0; count]);
        for ink in &inks {
            for (channel, levels) in levels.iter_mut().enumerate() {
                let bits = usize::from(ink.colour) >> (5 * channel);
                levels[bits >> 5] |= 1 << (bits & 31);
            }
        }
        Self { inks: inks.into_iter().collect(), levels }
    }

    /// The inks of one colour.
    pub fn inks(&self, colour: u16) -> &[Ink] {
        let start = self.inks.partition_point(|ink| ink.colour < colour);
        let count = self.inks[start..].iter().take_while(|ink| ink.colour == colour).count();
        &self.inks[start..][..count]
    }

    /// The colour nearest a red, green and blue in `STEPS` of a level; the lowest, of several.
    pub fn nearest(&self, target: [i64; 3]) -> u16 {
        let mut best = (i64::MAX, 0);
        self.search(&target, 2, 0, 0, &mut best);
        best.1 as u16
    }

    /// Tries a channel's levels from the nearest outward, until none can beat the `best` so far.
    fn search(
        &self,
        target: &[i64; 3],
        channel: usize,
        above: usize,
        spent: i64,
        best: &mut (i64, usize),
    ) {
        let (aim, levels) = (target[channel], self.levels[channel][above]);
        let mut lower = levels & u32::MAX >> (31 - aim / STEPS);
        let mut upper = levels & !lower;
        while lower | upper != 0 {
            let (down, up) = (31 - lower.leading_zeros() as i64, upper.trailing_zeros() as i64);
            let downward = upper == 0 || lower != 0 && aim - down * STEPS <= up * STEPS - aim;
            let (level, rest) = if downward { (down, &mut lower) } else { (up, &mut upper) };
            *rest &= !(1 << level);
            let error = level * STEPS - aim;
            let (cost, colour) =
                (spent + SENSITIVITY[channel] * error * error, above << 5 | level as usize);
            if cost > best.0 {
                return;
            } else if channel > 0 {
                self.search(target, channel - 1, colour, cost, best);
            } else if (cost, colour) < *best {
                *best = (cost, colour);
            }
        }
    }
}
