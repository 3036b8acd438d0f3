//! The lines that a register's claims leave free.

use core::ops::Range;

use super::{Claim, MAX_CLAIMS};
use crate::Register;

/// The runs of lines that none of some claims has, from the top down.
pub(crate) struct Gaps {
    /// The lines that are still to be searched.
    within: Range<usize>,
    count: usize,
    claimed: [[u8; 2]; MAX_CLAIMS],
}

impl Gaps {
    pub(super) fn new(claims: &[Claim], register: Register, within: Range<usize>) -> Self {
        let mut gaps = Self { within, count: 0, claimed: [[0; 2]; MAX_CLAIMS] };
        for claim in claims.iter().filter(|claim| claim.shape.register() == register) {
            let Range { start, end } = claim.shape.lines();
            gaps.claimed[gaps.count % MAX_CLAIMS] = [start as u8, end as u8];
            gaps.count += 1;
        }
        gaps
    }
}

impl Iterator for Gaps {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        while !self.within.is_empty() {
            let line = self.within.start;
            // The furthest that claims on this line reach, and the nearest that starts after it.
            let (mut claimed_to, mut free_to) = (line, self.within.end);
            for &[start, end] in &self.claimed[..self.count] {
                if usize::from(start) > line {
                    free_to = free_to.min(start.into());
                } else {
                    claimed_to = claimed_to.max(end.into());
                }
            }
            if claimed_to == line {
                self.within.start = free_to;
                return Some(line..free_to);
            }
            self.within.start = claimed_to;
        }
        None
    }
}
