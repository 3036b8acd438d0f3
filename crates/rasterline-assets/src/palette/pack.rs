//! Shares out sets of colours among banks of 15, so that each set lies whole in one bank.
//!
//! The problem is NP-hard. This search grows each bank from the sets that share its rarest colours:
//! an outline's black says little about where a tile belongs, and a rare shade says much. It
//! backtracks a little, then starts again with other weights, and gives up after a fixed count of
//! tries, so that its answer depends on the input alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{BANK, ENTRIES};

/// How many times in all the search may try a set against a bank: about a second's work.
const EFFORT: usize = 30_000_000;
/// The dead ends after which a search starts again.
const PATIENCE: usize = 20;
const ATTEMPTS: usize = 2000;

/// A bit for each of the picture's colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Set([u64; ENTRIES / 64]);

impl Set {
    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn holds(self, other: Self) -> bool {
        other.without(self) == Self::default()
    }

    fn bits(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (n, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(n * 64 + bit)
        })
    }
}

#[derive(Clone, Copy)]
struct Bank {
    colours: Set,
    room: usize,
}

struct Search {
    banks: Vec<Bank>,
    /// What it is worth to a set that a bank has each colour already.
    weights: [usize; ENTRIES],
    effort: usize,
    dead_ends: usize,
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
    let banks: Vec<Bank> = (taken.iter())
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
    let banks = fill(banks, &open)
        .map_err(|misfit| sets.iter().position(|&set| set == misfit).unwrap_or(0))?;
    let home = |set: &Set| banks.iter().position(|bank| bank.colours.holds(*set));
    Ok(sets.iter().map(|set| home(set).expect("the search placed every set")).collect())
}

/// Fills `banks` until they hold all `sets`, or returns the first set that found no room.
fn fill(banks: Vec<Bank>, sets: &[Set]) -> Result<Vec<Bank>, Set> {
    // A colour is common if it keeps company with many others.
    let mut company = [Set::default(); ENTRIES];
    for &set in sets {
        set.bits().for_each(|bit| company[bit] = company[bit].union(set));
    }
    let rarity = company.map(|others| (1 << 20) / others.len().max(1).pow(2));
    let mut search = Search { banks, weights: rarity, effort: 0, dead_ends: 0 };
    let mut noise = 1_u32;
    let Err(misfit) = search.place(sets) else { return Ok(search.banks) };
    for _ in 1..ATTEMPTS {
        if search.effort > EFFORT {
            break;
        }
        search.dead_ends = 0;
        search.weights = rarity.map(|weight| {
            // Any generator would do; this is the linear congruential one of Numerical Recipes.
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            weight * (1 + (noise >> 28) as usize)
        });
        if search.place(sets).is_ok() {
            return Ok(search.banks);
        }
    }
    Err(misfit)
}

impl Search {
    /// Places all `sets`, or leaves the banks as they were and returns a misfit.
    fn place(&mut self, sets: &[Set]) -> Result<(), Set> {
        self.effort += sets.len() * self.banks.len();
        let open: Vec<Set> = (sets.iter().copied())
            .filter(|&set| !self.banks.iter().any(|bank| bank.colours.holds(set)))
            .collect();
        // First a set with no choice, then the one that is surest of its bank.
        let next = open.iter().copied().min_by_key(|&set| {
            let (count, best) = (self.choices(set))
                .fold((0, 0), |(count, best), (affinity, _)| (count + 1, affinity.max(best)));
            (count.min(2), Reverse(best), Reverse(set.len()))
        });
        let Some(set) = next else { return Ok(()) };

        let mut choices: Vec<_> = self.choices(set).collect();
        choices.sort_by_key(|&(affinity, n)| Reverse((affinity, self.banks[n].room)));
        let mut first_misfit = None;
        for (_, n) in choices {
            let before = self.banks[n];
            let room = before.room - set.without(before.colours).len();
            self.banks[n] = Bank { colours: before.colours.union(set), room };
            let Err(misfit) = self.place(&open) else { return Ok(()) };
            first_misfit.get_or_insert(misfit);
            self.banks[n] = before;
            if self.dead_ends > PATIENCE {
                break;
            }
        }
        self.dead_ends += usize::from(first_misfit.is_none());
        Err(first_misfit.unwrap_or(set))
    }

    /// The banks with room for `set`, each after the weight of the colours that it has already.
    fn choices(&self, set: Set) -> impl Iterator<Item = (usize, usize)> {
        // Empty banks are all alike, so only the first is worth trying.
        let first_empty = self.banks.iter().position(|bank| bank.room == BANK - 1);
        self.banks.iter().enumerate().filter_map(move |(n, bank)| {
            let added = set.without(bank.colours);
            (added.len() <= bank.room && (bank.room < BANK - 1 || Some(n) == first_empty))
                .then(|| (set.without(added).bits().map(|bit| self.weights[bit]).sum(), n))
        })
    }
}
