//! The lines that a register's claims leave free.

use core::ops::Range;

use super::Claim;

/// The runs of lines `within` a range that none of `claims` asked for, from the top down.
pub(super) fn gaps<'a>(
    claims: impl Iterator<Item = &'a Claim> + Clone,
    mut within: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    core::iter::from_fn(move || {
        while !within.is_empty() {
            let line = within.start;
            // The furthest that claims on this line reach, and the nearest that starts after it.
            let (mut claimed_to, mut free_to) = (line, within.end);
            for claim in claims.clone() {
                let Range { start, end } = claim.own.all();
                if start > line {
                    free_to = free_to.min(start);
                } else {
                    claimed_to = claimed_to.max(end);
                }
            }
            if claimed_to == line {
                within.start = free_to;
                return Some(line..free_to);
            }
            within.start = claimed_to;
        }
        None
    })
}
