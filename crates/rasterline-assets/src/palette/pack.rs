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
///
/// Cargo does not optimise a build script, so the search's inner steps avoid iterators, and are
/// inlined by force.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Set([u64; ENTRIES / 64]);

impl Set {
    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }

    fn len(self) -> usize {
        self.beyond(&Self::default())
    }

    /// How many of its colours the other lacks.
    #[inline(always)]
    fn beyond(&self, other: &Self) -> usize {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        let count = (a & !e).count_ones() + (b & !f).count_ones();
        (count + (c & !g).count_ones() + (d & !h).count_ones()) as usize
    }

    /// The weight of the colours that both have.
    #[inline(always)]
    fn common(&self, other: &Self, weights: &[usize; ENTRIES]) -> usize {
        let (mut sum, mut n) = (0, 0);
        while n < ENTRIES / 64 {
            let mut word = self.0[n] & other.0[n];
            while word != 0 {
                sum += weights[n * 64 + word.trailing_zeros() as usize];
                word &= word - 1;
            }
            n += 1;
        }
        sum
    }
}

/// A set that no bank holds yet. A step changes one bank, so it updates this for that bank alone.
#[derive(Clone, Copy)]
struct Open<'a> {
    set: &'a Set,
    size: usize,
    /// A bit for each bank with room for it.
    fits: u16,
    /// The most that any of those banks is worth to it, and a bank that is worth that.
    best: (usize, usize),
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
    let home = |set: &Set| banks.iter().position(|bank| set.beyond(&bank.colours) == 0);
    Ok(sets.iter().map(|set| home(set).expect("the search placed every set")).collect())
}

/// Fills `banks` until they hold all `sets`, or returns the first set that found no room.
fn fill(banks: Vec<Bank>, sets: &[Set]) -> Result<Vec<Bank>, Set> {
    // A colour is common if it keeps company with many others.
    let mut company = [Set::default(); ENTRIES];
    for &set in sets {
        for bit in (0..ENTRIES).filter(|bit| set.0[bit / 64] >> (bit % 64) & 1 == 1) {
            company[bit] = company[bit].union(set);
        }
    }
    let rarity = company.map(|others| (1 << 20) / others.len().max(1).pow(2));
    let mut search = Search { banks, weights: rarity, effort: 0, dead_ends: 0 };
    let mut noise = 1_u32;
    let Err(misfit) = search.attempt(sets) else { return Ok(search.banks) };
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
        if search.attempt(sets).is_ok() {
            return Ok(search.banks);
        }
    }
    Err(misfit)
}

impl Search {
    /// Places all `sets`, or leaves the banks as they were and returns a misfit.
    fn attempt(&mut self, sets: &[Set]) -> Result<(), Set> {
        let mut open = Vec::new();
        for set in sets.iter().filter(|set| self.banks.iter().all(|b| set.beyond(&b.colours) > 0)) {
            let fits = (self.banks.iter().enumerate())
                .filter(|(_, bank)| set.beyond(&bank.colours) <= bank.room)
                .fold(0, |fits, (n, _)| fits | 1 << n);
            open.push(Open { set, size: set.len(), fits, best: self.best(set, fits) });
        }
        self.effort += sets.len() * self.banks.len();
        self.place(&open)
    }

    fn place(&mut self, open: &[Open]) -> Result<(), Set> {
        // Empty banks are all alike, so only the first is worth trying.
        let empty = (self.banks.iter().enumerate().filter(|(_, bank)| bank.room == BANK - 1))
            .fold(0_u16, |empty, (n, _)| empty | 1 << n);
        let worth_trying = !(empty & empty.wrapping_sub(1));
        // First a set with no choice, then the one that is surest of its bank, then the largest.
        let (mut next, mut highest) = (None, 0);
        for set in open {
            let fits = set.fits & worth_trying;
            let urgency = if fits == 0 {
                3
            } else if fits & (fits - 1) == 0 {
                2
            } else {
                1
            };
            let rank: u64 = urgency << 60 | (set.best.0 as u64) << 4 | set.size as u64;
            if rank > highest {
                (next, highest) = (Some(set), rank);
            }
        }
        let Some(&Open { set, fits, .. }) = next else { return Ok(()) };

        let mut choices: Vec<_> =
            (0..self.banks.len()).filter(|n| (fits & worth_trying) >> n & 1 == 1).collect();
        choices.sort_by_cached_key(|&n| {
            Reverse((set.common(&self.banks[n].colours, &self.weights), self.banks[n].room))
        });
        let mut first_misfit = None;
        for n in choices {
            let before = self.banks[n];
            let room = before.room - set.beyond(&before.colours);
            self.banks[n] = Bank { colours: before.colours.union(*set), room };
            self.effort += open.len() * self.banks.len();
            let Err(misfit) = self.place(&self.still_open(open, n)) else { return Ok(()) };
            first_misfit.get_or_insert(misfit);
            self.banks[n] = before;
            if self.dead_ends > PATIENCE {
                break;
            }
        }
        self.dead_ends += usize::from(first_misfit.is_none());
        Err(first_misfit.unwrap_or(*set))
    }

    /// What is left of `open` now that bank `n` has grown.
    fn still_open<'a>(&self, open: &[Open<'a>], n: usize) -> Vec<Open<'a>> {
        let (bank, mut left) = (&self.banks[n], Vec::with_capacity(open.len()));
        for &(mut set) in open {
            // A bank that had no room for a set never gains it.
            if set.fits >> n & 1 == 1 {
                let added = set.set.beyond(&bank.colours);
                if added == 0 {
                    continue;
                } else if added <= bank.room {
                    let worth = set.set.common(&bank.colours, &self.weights);
                    if worth > set.best.0 {
                        set.best = (worth, n);
                    }
                } else {
                    set.fits ^= 1 << n;
                    if set.best.1 == n {
                        set.best = self.best(set.set, set.fits);
                    }
                }
            }
            left.push(set);
        }
        left
    }

    /// The greatest weight of the set's colours that one of these banks has already, and that bank.
    fn best(&self, set: &Set, mut banks: u16) -> (usize, usize) {
        let mut best = (0, 0);
        while banks != 0 {
            let n = banks.trailing_zeros() as usize;
            let worth = set.common(&self.banks[n].colours, &self.weights);
            if worth > best.0 {
                best = (worth, n);
            }
            banks &= banks - 1;
        }
        best
    }
}
