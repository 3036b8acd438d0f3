//! More sprites than OAM has entries, by rewriting entries down the screen.

mod ring;
#[cfg(test)]
mod tests;
mod thin;

use core::ops::Range;

use self::{
    ring::{FEWEST_PAGES, Page, Ring},
    thin::{Capacity, TURN},
};
use crate::{
    LineTable, Look, Register, WIDTH,
    lines::{
        in_iwram,
        queue::{MOST_LOOKS, Queue, TALLEST},
    },
    table::Key,
};

pub(crate) use ring::LONGEST_PAGE;

/// Shows up to `SPRITES` sprites a frame, at most 1,024, in a range of OAM's 128 entries.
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
/// let mut sparks = Multiplexer::<600>::new(16..128, &[spark]);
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
    ring: Ring,
    /// What the dearest look takes from each of its lines.
    cycles: i32,
    capacity: Capacity,
    /// Where this frame's thinning starts.
    credit: u32,
    /// The claim's words before its sprites, and how many of those it has room for.
    head: usize,
    room: usize,
}

impl<const SPRITES: usize> Multiplexer<SPRITES> {
    /// A multiplexer that has these `entries` of OAM to itself, for sprites with these `looks`. Each
    /// sprite is budgeted as the largest look. agb's objects take the entries from 0 up, so start
    /// beyond them. The range is cut into 4 to 8 equal pages, and any remainder is not used.
    ///
    /// # Panics
    /// Unless there are 4 or more entries, all below 128, and 1 to 64 looks, none over 64 lines high.
    #[inline]
    #[track_caller]
    pub fn new(entries: Range<u8>, looks: &[Look]) -> Self {
        let (dealer, size) = Dealer::new(entries, looks, SPRITES);
        Self { dealer, queue: Queue::new(looks, size) }
    }

    /// Keeps so many of each line's 1,210 sprite cycles for other sprites, in place of 240. A plain
    /// sprite takes its width, and an affine one 10 and twice its box's width. Add 256 if DISPCNT
    /// keeps the HBlank free.
    #[must_use]
    #[inline]
    pub fn leaving(mut self, cycles: u16) -> Self {
        self.dealer.capacity = self.dealer.ring.capacity(self.dealer.cycles, cycles.into());
        self
    }

    /// The most sprites that can start within two lines more than their height. It is the entries
    /// less a page, or what a line has cycles for. One page is rewritten on a line, so sprites beyond
    /// a page on one line also count toward the next.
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
    #[inline(always)]
    pub fn add_all(&mut self, sprites: impl IntoIterator<Item = (i32, i32, usize)>) {
        let (queue, sprites) = (&mut self.queue, sprites.into_iter());
        in_iwram(move || queue.add(sprites));
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn fill(&mut self, table: &mut LineTable, routine: u32) -> usize {
        self.dealer.fill(&mut self.queue, table, routine)
    }
}

impl LineTable {
    /// About what the handler takes for a multiplexer's pages, from `line` down.
    pub(crate) fn paging_cycles(&self, line: usize) -> u32 {
        const A_PAGE: u32 = 900;
        let words = self.multiplexer().map_or(&[][..], |claim| self.store.words(claim.place()));
        let pages = words.iter().skip(1).take_while(|&&page| page != Page::END);
        A_PAGE * pages.filter(|&&page| usize::from(page as u8) >= line.max(1)).count() as u32
    }
}

impl Dealer {
    /// Also gives a size that none of the looks is over.
    #[track_caller]
    fn new(entries: Range<u8>, looks: &[Look], sprites: usize) -> (Self, (i32, i32)) {
        assert!(
            entries.len() >= FEWEST_PAGES && entries.end <= 128,
            "a multiplexer takes 4 or more of the entries 0 to 127"
        );
        assert!((1..=MOST_LOOKS).contains(&looks.len()), "a multiplexer takes 1 to 64 looks");
        let most = |of: fn(&Look) -> i32| looks.iter().map(of).fold(8, i32::max);
        let (size, cycles) =
            ((most(|look| look.size().0), most(|look| look.size().1)), most(|look| look.cycles()));
        assert!(size.1 <= TALLEST, "a multiplexer's sprites are at most 64 lines high");
        let ring = Ring::new(entries, size.1);
        let (capacity, room) = (ring.capacity(cycles, WIDTH), sprites.max(ring.entries().len()));
        (Self { ring, cycles, capacity, credit: 0, head: 2 + ring.most_pages(room), room }, size)
    }

    /// The claim's words are its routine, the [pages](Page::word) and their end, and the sprites.
    /// They are as many on every frame, so its plan stands, and so does the table's verdict.
    #[inline]
    #[track_caller]
    fn fill(&mut self, queue: &mut Queue<[u32]>, table: &mut LineTable, routine: u32) -> usize {
        let (ring, head, room, added) = (self.ring, self.head, self.room, queue.added());
        let entries = ring.entries();
        let first = Register::OAM.plus(4 * u16::from(entries.start));
        let key = Key::driven(first, 2 * entries.len(), false);
        let Some(words) = table.claim_oam(key, head + 2 * room) else {
            queue.clear();
            return added;
        };
        let (pages, sprites) = words.split_at_mut(head);
        let sprites = sprites.as_chunks_mut().0;
        self.credit = self.credit.wrapping_add(TURN);
        let kept = queue.drain(&self.capacity.tolls(queue), self.credit, sprites);
        // Every entry is written before line 0, as the runtime may not have hidden it.
        let spare = entries.len().saturating_sub(kept);
        sprites[kept..kept + spare].fill([Look::HIDDEN.into(), 0]);

        let sprites = &sprites[..kept + spare];
        pages[0] = routine;
        let written = in_iwram(move || {
            let (mut next, mut written) = (1, 0);
            ring.deal(sprites, |page| {
                pages[next] = page.word(head);
                (next, written) = (next + 1, written + usize::from(page.count));
            });
            pages[next] = Page::END;
            written
        });
        added + spare - written
    }
}
