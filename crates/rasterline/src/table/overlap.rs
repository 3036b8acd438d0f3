//! Claims on one register that share lines, or that meet.

use core::ops::Range;

use super::{Claim, Kind, LineTable, Lines, Store, fill::spread_ends, flag};
use crate::Error;

/// What the earlier claims on its register have on a new claim's lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Beneath {
    Nothing,
    /// Nothing, but it has been [joined](join) to one of them, so each of its lines needs a cell.
    Joined,
    /// One value on all of them, as a band has under a wave.
    OneValue,
    Values,
}

impl LineTable {
    /// Fits a claim in among all the earlier ones on its register, from the `latest` back. Those that it
    /// overlaps are merged into it, so that the handler never meets two claims on one register and line.
    #[inline(never)]
    pub(super) fn place_among_earlier(
        &mut self,
        index: usize,
        mut latest: usize,
    ) -> Option<Beneath> {
        self.forget_constant_on(self.claims[index].register);
        let (earlier, [claim, ..]) = self.claims.split_at_mut(index) else { return None };
        let (own, mut beneath) = (claim.own.all(), Beneath::Nothing);
        let was_in_order = !core::mem::replace(&mut self.totals.is_out_of_order, true);
        while let Some(other) = earlier.get_mut(latest) {
            let Range { start, end } = other.lines.all();
            latest = usize::from(other.previous).wrapping_sub(1);
            if start >= own.end || end <= own.start {
                if other.is(flag::MERGED) {
                    continue;
                }
                if (end == own.start || start == own.end)
                    && meet(claim, other, end == own.start, &mut self.store) == Beneath::Joined
                    && beneath == Beneath::Nothing
                {
                    beneath = Beneath::Joined;
                }
            } else if !claim.may_share_lines(other)
                && other.own.start() < own.end
                && own.start < other.own.end()
            {
                let error = Error::conflict(claim, other, own.start.max(other.own.start()));
                self.refuse(error);
                return None;
            } else if other.is(flag::MERGED) {
                continue;
            } else {
                beneath = merge(claim, other, &mut self.store).unwrap_or(beneath);
            }
            // The claim above this one can still end where the new one starts.
            if was_in_order && other.own.start() < own.start {
                break;
            }
        }
        Some(beneath)
    }
}

/// Notes that `claim` starts where an `earlier` one ends, if it `is_lower`, or else ends where that starts.
#[inline]
pub(super) fn meet(
    claim: &mut Claim,
    earlier: &mut Claim,
    is_lower: bool,
    store: &mut Store,
) -> Beneath {
    let (upper, lower) = if is_lower { (&mut *earlier, &*claim) } else { (&mut *claim, &*earlier) };
    if upper.lines.streamed().end != upper.lines.end()
        || lower.is(flag::FIELD)
        || upper.is(flag::FIELD)
    {
        upper.set(flag::CONTINUED);
        return Beneath::Nothing;
    }
    let (lines, flags) = ([upper.lines, lower.lines], lower.request.flags);
    claim.request.flags = claim.request.flags & !flag::CONTINUED | flags & flag::CONTINUED;
    join(claim, earlier, lines, store);
    Beneath::Joined
}

/// Has `claim` write an `earlier` one's lines too, where the upper of the two streams right up to the
/// lower. The handler has no time to end 16 streams and begin 16 more on one line.
#[inline(never)]
fn join(claim: &mut Claim, earlier: &mut Claim, [upper, lower]: [Lines; 2], store: &mut Store) {
    let varying = upper.varying().start as i32..lower.streamed().end as i32;
    claim.lines = Lines::varying_among(upper.start()..lower.end(), varying);
    earlier.set(flag::MERGED);
    give_each_line_a_cell(earlier, store);
}

/// Has `claim` write the lines of an `earlier` one that it overlaps. Returns what that leaves beneath it,
/// unless it is hidden whole.
#[inline(never)]
fn merge(claim: &mut Claim, earlier: &mut Claim, store: &mut Store) -> Option<Beneath> {
    let (shown, own, Range { start, end }) =
        (earlier.lines.all(), claim.own.all(), claim.lines.all());
    // The merged lines end where the earlier ones did, unless the new claim's go further.
    claim.set(if shown.end >= end { earlier.request.flags & flag::CONTINUED } else { 0 });
    earlier.set(flag::MERGED);
    if claim.kind() == Kind::Overriding && own.start <= shown.start && shown.end <= own.end {
        return None;
    }
    if earlier.lines.streamed_count() == 0 && shown.start <= start && end <= shown.end {
        // The held value is needed on the claim's first line, and on those just above and below it.
        let cells = store.halfwords_mut(earlier.place);
        let value = cells[shown.start];
        cells[own.start] = value;
        cells[own.start.max(shown.start + 1) - 1] = value;
        cells[own.end.min(shown.end - 1)] = value;
        claim.lines = Lines::varying_among(shown, own.start as i32 - 1..own.end as i32 + 1);
        return Some(Beneath::OneValue);
    }
    give_each_line_a_cell(earlier, store);
    claim.lines = Lines::streaming(start.min(shown.start)..end.max(shown.end));
    Some(Beneath::Values)
}

/// An affine claim has a row for each line already, and no column of halfwords.
fn give_each_line_a_cell(claim: &Claim, store: &mut Store) {
    if !claim.is(flag::AFFINE) {
        spread_ends(store.halfwords_mut(claim.place), &claim.lines);
    }
}
