//! Deals sorted sprites out to a ring of OAM's entries, a page at a time.

use super::thin::Capacity;
use crate::{HEIGHT, lines::queue::Entry};

/// The most entries that are rewritten on one line, with interrupts masked.
pub(crate) const LONGEST_PAGE: usize = 16;
/// The fewest pages in a ring. One page's entries are always idle, waiting for their last sprite.
const FEWEST_PAGES: usize = 4;
/// An entry is rewritten during a line, while the hardware prepares the next. So a console and mGBA
/// agree on its new sprite from this many lines down.
const LEAD: i32 = 2;
/// A line's sprite cycles, and what an entry that is not on the line takes of them.
const LINE_CYCLES: i32 = 1210;
const SKIP_CYCLES: i32 = 2;
const GAMES_ENTRIES: u8 = crate::table::FreeSprites::GAMES;

/// Sprites that are written together, to entries that follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Page {
    /// The line during which it is written, before that line's HBlank; or 0, for VBlank.
    pub(super) line: u8,
    /// Its first entry, counted from the ring's first.
    pub(super) entry: u8,
    /// Where its first sprite is in the claim's words, and how many sprites it has.
    pub(super) place: u16,
    pub(super) count: u8,
}

impl Page {
    /// Follows the last page. Its line never comes.
    pub(super) const END: u32 = 0xFE;

    /// From the low bit up: its line (8 bits), its entry (7), its count (5) and its place (12).
    #[inline(always)] // It is part of a loop that runs from IWRAM.
    pub(super) fn word(self) -> u32 {
        let Self { line, entry, place, count } = self;
        u32::from(line) | u32::from(entry) << 8 | u32::from(count) << 15 | u32::from(place) << 20
    }

    /// `None` for [`END`](Self::END).
    pub(super) fn from_word(word: u32) -> Option<Self> {
        let (entry, count) = ((word >> 8 & 127) as u8, (word >> 15 & 31) as u8);
        (word != Self::END).then_some(Self {
            line: word as u8,
            entry,
            place: (word >> 20) as u16,
            count,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    pages: u8,
    /// Entries in a page.
    page: u8,
    height: u8,
}

impl Ring {
    /// A ring of at most so many entries. With fewer than [`FEWEST_PAGES`], it shows nothing.
    pub(super) fn new(entries: u8, height: i32) -> Self {
        let pages = usize::from(entries).div_ceil(LONGEST_PAGE).max(FEWEST_PAGES) as u8;
        Self { pages, page: entries / pages, height: height as u8 }
    }

    /// How many entries it uses.
    pub(super) fn entries(self) -> u8 {
        self.pages * self.page
    }

    /// For so many sprites. All pages but the last are full.
    pub(super) fn most_pages(self, sprites: usize) -> usize {
        if self.page == 0 { 0 } else { sprites.div_ceil(self.page.into()) }
    }

    /// For sprites that take so many `cycles` each, beside `others` that take so many in all.
    pub(super) fn capacity(self, cycles: i32, others: i32) -> Capacity {
        let by_entries = i32::from((self.pages - 1) * self.page);
        let spare =
            LINE_CYCLES - others - SKIP_CYCLES * i32::from(GAMES_ENTRIES + self.entries()).min(128);
        let by_cycles = spare.max(0) / (cycles - SKIP_CYCLES);
        Capacity {
            sprites: by_entries.min(by_cycles) as u32,
            lines: usize::from(self.height) + LEAD as usize,
            rate: self.page.into(),
        }
    }

    /// Cuts sprites that are sorted from the top down into pages, in the order of their writing.
    /// A sprite for which no entry is free in time is in none. In the claim's words, the sprites
    /// follow a `head` of so many.
    #[inline(always)] // It runs from IWRAM.
    pub(super) fn deal(self, sprites: &[Entry], head: usize, mut visit: impl FnMut(Page)) {
        // Y has eight bits, and no sprite starts below the screen.
        let top = |sprite: &Entry| i32::from(sprite[0] as u8);
        let top = |sprite| if top(sprite) < HEIGHT { top(sprite) } else { top(sprite) - 256 };
        // For each page of the ring, the first line below its sprites.
        let mut free_from = [0; 128 / LONGEST_PAGE];
        let (mut first, mut line, mut slot) = (0, 0, 0);
        loop {
            let free_from = &mut free_from[usize::from(slot)];
            if *free_from != 0 {
                line = (line + 1).max(*free_from);
                while sprites.get(first).is_some_and(|sprite| top(sprite) < line + LEAD) {
                    first += 1;
                }
            }
            let end = sprites.len().min(first + usize::from(self.page));
            let Some(last) = sprites[first..end].last() else { return };
            *free_from = top(last) + i32::from(self.height);
            visit(Page {
                line: line as u8,
                entry: slot * self.page,
                place: (head + 2 * first) as u16,
                count: (end - first) as u8,
            });
            (first, slot) = (end, if slot + 1 == self.pages { 0 } else { slot + 1 });
        }
    }
}
