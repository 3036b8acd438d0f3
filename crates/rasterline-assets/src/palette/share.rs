//! Shares out the colours of a sheet's frames among as few sprite palettes as can be found.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{BANK, ENTRIES, pack};

type Colours = BTreeSet<u16>;

/// The palettes, and the number of the one that holds each of `needs`. No need has over 15 colours.
///
/// There may be more than the hardware's 16 palettes, since only the frames on show are loaded.
pub(crate) fn share(needs: &[Colours]) -> (Vec<Colours>, Vec<usize>) {
    let mut homes = best_fit(needs);
    let count = |homes: &[usize]| homes.iter().collect::<BTreeSet<_>>().len();
    let fewest = needs.iter().flatten().collect::<BTreeSet<_>>().len().div_ceil(BANK - 1).max(1);
    // The search for a background's banks often does better, but it handles no more than 16.
    while count(&homes) > fewest && fewest <= ENTRIES / BANK {
        let empty = vec![Vec::new(); (count(&homes) - 1).min(ENTRIES / BANK)];
        let Ok(fewer) = pack::pack(&Vec::from_iter(needs), &empty) else { break };
        homes = fewer;
    }
    let mut palettes = vec![Colours::new(); homes.iter().max().map_or(0, |last| last + 1)];
    for (need, &home) in needs.iter().zip(&homes) {
        palettes[home].extend(need);
    }
    (palettes, homes)
}

/// Gives each need, the largest first, the palette with room to which it adds the fewest colours.
fn best_fit(needs: &[Colours]) -> Vec<usize> {
    let mut order: Vec<_> = needs.iter().enumerate().collect();
    order.sort_by_key(|(_, need)| Reverse(need.len()));
    let (mut palettes, mut homes) = (Vec::<Colours>::new(), vec![0; needs.len()]);
    for (n, need) in order {
        let with_room = palettes.iter().enumerate().filter_map(|(home, palette)| {
            let added = need.difference(palette).count();
            (palette.len() + added < BANK).then_some((added, home))
        });
        homes[n] = with_room.min().map_or(palettes.len(), |(_, home)| home);
        palettes.resize(palettes.len().max(homes[n] + 1), Colours::new());
        palettes[homes[n]].extend(need);
    }
    homes
}
