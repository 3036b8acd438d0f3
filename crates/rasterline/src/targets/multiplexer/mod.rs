//! More sprites than OAM has entries, by rewriting entries down the screen.

mod ring;
#[cfg(test)]
mod tests;
mod thin;

use self::{
    ring::{Page, Ring},
    thin::{Capacity, TURN},
};
use crate::{
    ALL_LINES, LineTable, Look, WIDTH,
    lines::{
        in_iwram,
        queue::{MOST_LOOKS, Queue, TALLEST},
    },
    table::{DRIVEN_HEAD, FreeSprites, Kind, Lines, Routines},
};

pub(crate) use ring::LONGEST_PAGE;

/// Shows up to `SPRITES` sprites a frame, at most 1,024, in the entries of OAM that are free.
///
/// Each frame, [`add`](Self::add) the sprites and [`show`](Self::show) them. All are shown while no
/// run of lines that is two more than their height has the tops of more than
/// [`capacity`](Self::capacity). Past that, the lines near the crowd keep an even share of their
/// sprites, and another share on each frame. A sprite is shown whole or not at all. Which of two
/// sprites is in front, where they overlap, can change from frame to frame.
///
/// It takes 1.4 KiB, and 4 bytes for each of `SPRITES`. On the stack it is about 20 cycles a sprite
/// faster than in a `Box`. A frame takes one multiplexer.
///
/// ```
/// use rasterline::{LineTable, Look, Multiplexer};
///
/// let (mut frame, spark) = (LineTable::new(), Look::from_attributes([0, 0, 1]));
/// let mut sparks = Multiplexer::<600>::new(&[spark]);
/// sparks.add_all((0..600).map(|index| (index % 30 * 8, index / 30 * 8, 0)));
/// assert_eq!(sparks.show(&mut frame), 0);
/// assert!(frame.check().is_ok());
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Multiplexer<const SPRITES: usize> {
    dealer: Dealer,
    queue: Queue<[u32; SPRITES]>,
}

/// All that does not depend on the number of sprites.
#[derive(Clone, Debug)]
struct Dealer {
    /// The most entries that it may take, and how many the ring was made for.
    most_entries: u8,
    entries: u8,
    ring: Ring,
    capacity: Capacity,
    /// The tallest look's height, and the sprite cycles that the dearest takes from each of its lines.
    height: i32,
    cycles: i32,
    /// The sprite cycles that are kept for other sprites.
    others: i32,
    /// Where this frame's thinning starts.
    credit: u32,
}

impl<const SPRITES: usize> Multiplexer<SPRITES> {
    /// A multiplexer for sprites with these `looks`. Each sprite is budgeted as the largest look.
    ///
    /// # Panics
    /// Unless there are 1 to 64 looks, none over 64 lines high.
    #[inline]
    #[track_caller]
    pub fn new(looks: &[Look]) -> Self {
        let (dealer, size) = Dealer::new(looks);
        Self { dealer, queue: Queue::new(looks, size) }
    }

    /// Takes at most so many entries of OAM, however many are free.
    #[must_use]
    #[inline]
    pub fn at_most(self, entries: u8) -> Self {
        // Borrowing from `self` would make the compiler build the queue on the stack, even for a `Box`.
        let Self { mut dealer, queue } = self;
        dealer.most_entries = entries;
        dealer.fit(entries.min(dealer.entries));
        Self { dealer, queue }
    }

    /// Keeps so many of each line's 1,210 sprite cycles for other sprites, in place of 240. A plain
    /// sprite takes its width, and an affine one 10 and twice its box's width. Add 256 if DISPCNT
    /// keeps the HBlank free.
    #[must_use]
    #[inline]
    pub fn leaving(self, cycles: u16) -> Self {
        let Self { mut dealer, queue } = self;
        dealer.others = cycles.into();
        dealer.fit(dealer.entries);
        Self { dealer, queue }
    }

    /// The most sprites that can start within two lines more than their height, in the entries that
    /// were free when it was last shown. The entries are cut into 4 to 8 *pages*, and this is all but
    /// one page, or what a line has cycles for. One page is rewritten on a line, so sprites beyond a
    /// page on one line also count toward the next.
    pub fn capacity(&self) -> usize {
        self.dealer.capacity.sprites as usize
    }

    /// Adds a sprite to this frame, with its top left corner at (`x`, `y`) and one of the looks. One
    /// that is off the screen is ignored. Those after the first `SPRITES` are left out.
    ///
    /// # Panics
    /// Unless `look` is an index of the looks.
    pub fn add(&mut self, x: i32, y: i32, look: usize) {
        self.queue.add(core::iter::once((x, y, look)));
    }

    /// [Adds](Self::add) each x, y and look, several times as fast. The iterator runs
    /// [`in_iwram`](crate::lines::in_iwram), so it is the place to move the sprites, too.
    #[inline]
    pub fn add_all(&mut self, sprites: impl IntoIterator<Item = (i32, i32, usize)>) {
        let (queue, sprites) = (&mut self.queue, sprites.into_iter());
        in_iwram(move || queue.add(sprites));
    }

    #[inline]
    #[track_caller]
    pub(crate) fn fill(&mut self, table: &mut LineTable, routines: Routines) -> usize {
        self.dealer.fill(&mut self.queue, SPRITES, table, routines)
    }
}

impl LineTable {
    /// The pages of the frame's multiplexer, if it has one, with the claim's words.
    fn pages(&self) -> (impl Iterator<Item = Page>, &[u32]) {
        let claim = self.claims().iter().find(|claim| claim.kind() == Kind::Multiplexer);
        let words = claim.map_or(&[][..], |claim| &self.store.words(claim.place)[DRIVEN_HEAD..]);
        (words.iter().map_while(|&word| Page::from_word(word)), words)
    }

    /// How many pages the handler copies from `line` down.
    pub(crate) fn pages_from(&self, line: usize) -> usize {
        self.pages().0.filter(|page| usize::from(page.line) >= line.max(1)).count()
    }

    /// How many of the multiplexer's sprites are lost if only its first `entries` exist.
    #[cfg(feature = "agb")]
    pub(crate) fn multiplexed_beyond(&self, entries: usize) -> usize {
        let (pages, words) = self.pages();
        let lost = |page: Page| {
            let sprites = words[page.place.into()..].chunks(2).take(page.count.into());
            let beyond = sprites.skip(entries.saturating_sub(page.entry.into()));
            beyond.filter(|sprite| sprite[0] != Look::HIDDEN.into()).count()
        };
        pages.map(lost).sum()
    }
}

impl Dealer {
    /// Also gives a size that none of the looks is over.
    #[track_caller]
    fn new(looks: &[Look]) -> (Self, (i32, i32)) {
        assert!((1..=MOST_LOOKS).contains(&looks.len()), "a multiplexer takes 1 to 64 looks");
        let most = |of: fn(&Look) -> i32| looks.iter().map(of).fold(8, i32::max);
        let ((width, height), cycles) =
            ((most(|look| look.size().0), most(|look| look.size().1)), most(|look| look.cycles()));
        assert!(height <= TALLEST, "a multiplexer's sprites are at most 64 lines high");
        let (entries, others) = (128 - FreeSprites::GAMES, WIDTH);
        let ring = Ring::new(entries, height);
        let capacity = ring.capacity(cycles, others);
        let dealer =
            Self { most_entries: 128, entries, ring, capacity, height, cycles, others, credit: 0 };
        (dealer, (width, height))
    }

    #[cold]
    fn fit(&mut self, entries: u8) {
        (self.entries, self.ring) = (entries, Ring::new(entries, self.height));
        self.capacity = self.ring.capacity(self.cycles, self.others);
    }

    /// The claim's words are the [pages](Page::word), their end, and the sprites. There is room for
    /// `most` sprites however many there are, so that their number never has a frame refused.
    #[inline]
    #[track_caller]
    fn fill(
        &mut self,
        queue: &mut Queue<[u32]>,
        most: usize,
        table: &mut LineTable,
        routines: Routines,
    ) -> usize {
        let taken = table.totals.sprites;
        let free = table.oam.count().min(127_u8.saturating_sub(taken)).min(self.most_entries);
        if free != self.entries {
            self.fit(free);
        }
        let (ring, added) = (self.ring, queue.added());
        let (entries, room) = (usize::from(ring.entries()), most.max(ring.entries().into()));
        let head = 1 + ring.most_pages(room);
        let registers = (table.oam.register(taken), 2 * entries);
        table.totals.sprites += ring.entries();
        let lines = Lines::held(ALL_LINES);
        let words =
            table.claim_driven((Kind::Multiplexer, routines), registers, lines, head + 2 * room);
        let Some(words) = words else {
            queue.clear();
            return added;
        };
        let (pages, sprites) = words.split_at_mut(head);
        let sprites = sprites.as_chunks_mut().0;
        self.credit = self.credit.wrapping_add(TURN);
        let kept = queue.drain(&self.capacity.tolls(queue), self.credit, sprites);
        // Every entry is written before line 0, as the runtime may not have hidden it.
        let spare = entries.saturating_sub(kept);
        sprites[kept..kept + spare].fill([Look::HIDDEN.into(), 0]);

        let sprites = &sprites[..kept + spare];
        let written = in_iwram(move || {
            let (mut next, mut written) = (0, 0);
            ring.deal(sprites, head, |page| {
                pages[next] = page.word();
                (next, written) = (next + 1, written + usize::from(page.count));
            });
            pages[next] = Page::END;
            written
        });
        added + spare - written
    }
}
