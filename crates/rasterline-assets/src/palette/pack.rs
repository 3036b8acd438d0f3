//! Shares out sets of colours among banks of 15, so that each set lies whole in one bank.
//!
//! The problem is NP-hard. This is a depth-first search that places the most constrained set first,
//! and gives up after a fixed number of steps, so that its answer depends on the input alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{BANK, ENTRIES};

/// How many times the search may try a set against a bank: about a second's work.
const EFFORT: usize = 30_000_000;

/// A bit for each of the picture's colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Set([u64; ENTRIES / 64]);

impl Set {
    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn missing_from(self, other: Self) -> usize {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i])).len()
    }
}

#[derive(Clone, Copy)]
struct Bank {
    colours: Set,
    room: usize,
}

/// The bank for each of `needs`, given the colours `taken` in each; or a need that found no room.
pub(super) fn pack(needs: &[&BTreeSet<u16>], taken: &[Vec<u16>]) -> Result<Vec<usize>, usize> {
    let mut bits = BTreeMap::new();
    let mut set = |colours: &mut dyn Iterator<Item = &u16>| {
        let mut set = Set::default();
        for &colour in colours {
            let next = bits.len();
            let bit = *bits.entry(colour).or_insert(next);
            *set.0.get_mut(bit / 64)? |= 1 << (bit % 64);
        }
        Some(set)
    };
    let mut banks: Vec<Bank> = (taken.iter())
        .map(|colours| Bank {
            colours: set(&mut colours.iter()).expect("banks hold at most 240 colours"),
            room: BANK - 1 - colours.len(),
        })
        .collect();
    let sets: Vec<Set> = (needs.iter().enumerate())
        .map(|(n, colours)| set(&mut colours.iter()).ok_or(n))
        .collect::<Result<_, _>>()?;

    // A picture that one bank can hold should not spread over several.
    let all = sets.iter().copied().fold(Set::default(), Set::union);
    let open = if all.len() < BANK && taken.iter().all(Vec::is_empty) {
        vec![all]
    } else {
        sets.iter().copied().collect::<BTreeSet<_>>().into_iter().collect()
    };
    search(&open, &mut banks, &mut { EFFORT })
        .map_err(|misfit| sets.iter().position(|&set| set == misfit).unwrap_or(0))?;
    let home = |set: &Set| banks.iter().position(|bank| set.missing_from(bank.colours) == 0);
    Ok(sets.iter().map(|set| home(set).expect("the search placed every set")).collect())
}

/// Fills `banks` until they hold all `sets`, or leaves them as they were and returns a misfit.
fn search(sets: &[Set], banks: &mut [Bank], effort: &mut usize) -> Result<(), Set> {
    *effort = effort.saturating_sub(sets.len() * banks.len());
    let open: Vec<Set> = (sets.iter().copied())
        .filter(|set| banks.iter().all(|bank| set.missing_from(bank.colours) > 0))
        .collect();
    let hardest = open.iter().copied().min_by_key(|&set| {
        let (count, fewest_added) = (choices(set, banks))
            .fold((0, set.len()), |(count, fewest), (added, _)| (count + 1, added.min(fewest)));
        (count.min(2), Reverse(set.len() - fewest_added), Reverse(set.len()))
    });
    let Some(set) = hardest else { return Ok(()) };

    let mut choices: Vec<_> = choices(set, banks).collect();
    choices.sort_by_key(|&(added, n)| (added, Reverse(banks[n].room)));
    let mut first_misfit = None;
    for (added, n) in choices {
        let before = banks[n];
        banks[n] = Bank { colours: before.colours.union(set), room: before.room - added };
        match search(&open, banks, effort) {
            Ok(()) => return Ok(()),
            Err(misfit) => first_misfit = first_misfit.or(Some(misfit)),
        }
        banks[n] = before;
        if *effort == 0 {
            break;
        }
    }
    Err(first_misfit.unwrap_or(set))
}

/// The banks with room for `set`, each after the count of colours it would gain.
fn choices(set: Set, banks: &[Bank]) -> impl Iterator<Item = (usize, usize)> {
    // Empty banks are all alike, so only the first is worth trying.
    let first_empty = banks.iter().position(|bank| bank.room == BANK - 1);
    banks.iter().enumerate().filter_map(move |(n, bank)| {
        let added = set.missing_from(bank.colours);
        (added <= bank.room && (bank.room < BANK - 1 || Some(n) == first_empty))
            .then_some((added, n))
    })
}
