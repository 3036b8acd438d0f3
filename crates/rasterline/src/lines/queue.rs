//! Sorts a multiplexer's sprites by their top lines, and turns them into entries for OAM. It is a
//! bucket sort. Each line on which a sprite can start is a *row*, with a linked list of the sprites
//! that start there. A *link* is one sprite in such a list.

use super::in_iwram;
use crate::{HEIGHT, Look, WIDTH};

pub(crate) const MOST_LOOKS: usize = 64;
/// A taller sprite on the last line would wrap round to the first.
pub(crate) const TALLEST: i32 = 64;
/// A row for each line that a sprite on the screen can start on.
const ROWS: usize = (HEIGHT + TALLEST) as usize;
/// When there are too many sprites, the same share is left out from each band of this many rows.
pub(crate) const BAND: usize = 8;
pub(crate) const BANDS: usize = ROWS / BAND;

/// Masks of a link's fields. From its top bit down, a link has the index of its look (6 bits), 3
/// zeros, x (9 bits), 4 zeros, and the index of the next link (10 bits).
const NEXT: u32 = 0x3FF;
const X: u32 = 0x1FF << 14;

/// A sprite as OAM has it: the first two attributes, and in the low half the third.
pub(crate) type Entry = [u32; 2];

/// A list of sprites for each row. Its `links` are an array, of at most 1,024.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Queue<L: ?Sized> {
    /// How many sprites have been added, including those for which no link was left.
    added: usize,
    look_count: usize,
    /// How far left of the screen, and above it, a sprite may start.
    reach: (i32, i32),
    looks: [Entry; MOST_LOOKS],
    /// For each row its count of sprites, and in the low half its first link. The counts add up to
    /// the links in use.
    heads: [u32; ROWS],
    links: L,
}

impl<const LINKS: usize> Queue<[u32; LINKS]> {
    /// An empty queue for up to [`MOST_LOOKS`] looks, none of them larger than `width` by `height`.
    #[inline(always)]
    pub(crate) fn new(looks: &[Look], (width, height): (i32, i32)) -> Self {
        const { assert!(LINKS <= NEXT as usize + 1, "a multiplexer takes at most 1,024 sprites") };
        assert!(looks.len() <= MOST_LOOKS && (1..=TALLEST).contains(&height));
        let mut entries = [[0; 2]; _];
        for (entry, look) in entries.iter_mut().zip(looks) {
            let [first, second, third] = look.attributes((0, 0)).map(u32::from);
            *entry = [first | second << 16, third];
        }
        let (look_count, reach) = (looks.len(), (width - 1, height - 1));
        Self { added: 0, look_count, reach, looks: entries, heads: [0; _], links: [0; _] }
    }

    /// Adds each sprite, given as x, y and the index of its look, if any of it is on the screen.
    #[inline(always)]
    pub(crate) fn add(&mut self, sprites: impl Iterator<Item = (i32, i32, usize)>) {
        let (mut added, look_count, (left, above)) = (self.added, self.look_count, self.reach);
        let (columns, rows) = ((WIDTH + left) as u32, ROWS.min((HEIGHT + above) as usize));
        for (x, y, look) in sprites {
            assert!(look < look_count, "the multiplexer has no such look");
            let row = y.wrapping_add(above) as u32 as usize;
            if (x.wrapping_add(left) as u32) < columns && row < rows {
                if let Some(link) = self.links.get_mut(added) {
                    let (head, next) = (self.heads[row], self.heads[row] & NEXT);
                    self.heads[row] = head - next + (1 << 16) + added as u32;
                    *link = (look as u32) << 26 | (x as u32) << 14 & X | next;
                }
                added += 1;
            }
        }
        self.added = added;
    }
}

impl Queue<[u32]> {
    pub(crate) fn added(&self) -> usize {
        self.added
    }

    pub(crate) fn clear(&mut self) {
        (self.added, self.heads) = (0, [0; _]);
    }

    /// For each band, the greatest load on any `lines` consecutive rows that end in it. The load is
    /// the sprites that start in those rows, plus those from above that are still waiting to be
    /// written. At most `most` can be waiting, and `rate` of them are written on each line.
    #[inline]
    pub(crate) fn loads(&self, lines: usize, rate: u32, most: u32) -> [u32; BANDS] {
        let mut loads = [0; _];
        let (heads, heaviest) = (self.heads.as_chunks::<BAND>().0, &mut loads);
        let (bands, mut leaving) = (self.rows().div_ceil(BAND), self.heads.iter());
        in_iwram(move || {
            let (mut within, mut backlog, mut until_full) = (0, 0, lines);
            for (band, heaviest) in heads.iter().zip(heaviest).take(bands) {
                let mut load = 0;
                // Unrolled, this loop would take eight times the IWRAM.
                for head in core::hint::black_box(&band[..]) {
                    within += head >> 16;
                    if until_full > 0 {
                        until_full -= 1;
                    } else if let Some(head) = leaving.next() {
                        within -= head >> 16;
                        backlog = (backlog + (head >> 16)).min(most).saturating_sub(rate);
                    }
                    load = load.max(within + backlog);
                }
                *heaviest = load;
            }
        });
        loads
    }

    /// Empties the queue into `entries`, from the top down, and returns how many sprites it kept.
    /// Each sprite subtracts its band's entry of `tolls` from `credit`, and is left out if that
    /// wraps below zero. So a toll is the share of sprites to leave out, in 2³²nds.
    ///
    /// # Panics
    /// Unless there is an entry for each link.
    pub(crate) fn drain(
        &mut self,
        tolls: &[u32; BANDS],
        credit: u32,
        entries: &mut [Entry],
    ) -> usize {
        assert!(entries.len() >= self.links.len());
        self.added = 0;
        #[cfg(target_os = "none")]
        {
            unsafe extern "C" {
                fn rasterline_drain(operands: &[usize; 8]) -> usize;
            }
            // The queue may be in EWRAM, and the stack is not.
            let mut looks = [const { core::mem::MaybeUninit::uninit() }; MOST_LOOKS];
            looks[..self.look_count].write_copy_of_slice(&self.looks[..self.look_count]);
            let start = entries.as_mut_ptr().expose_provenance();
            let operands = [
                start,
                self.heads.as_mut_ptr().expose_provenance(),
                self.links.as_ptr().expose_provenance(),
                looks.as_ptr().expose_provenance(),
                tolls.as_ptr().expose_provenance(),
                credit as usize,
                (-self.reach.1 << 24) as usize,
                self.rows(),
            ];
            // SAFETY: it follows each row's list for its count, and so reads links that `add` wrote,
            // and the looks that they name. It clears the heads, and writes an entry a link at most.
            (unsafe { rasterline_drain(&operands) } - start) / size_of::<Entry>()
        }
        #[cfg(not(target_os = "none"))]
        {
            let (mut kept, mut credit) = (0, credit);
            for (row, y) in (0..self.rows()).zip(-self.reach.1..) {
                let mut link = core::mem::take(&mut self.heads[row]);
                for _ in 0..link >> 16 {
                    link = self.links[(link & NEXT) as usize];
                    if credit >= tolls[row / BAND] {
                        let [first, second] = self.looks[(link >> 26) as usize];
                        entries[kept] = [first | (link & X) << 2 | u32::from(y as u8), second];
                        kept += 1;
                    }
                    credit = credit.wrapping_sub(tolls[row / BAND]);
                }
            }
            kept
        }
    }

    fn rows(&self) -> usize {
        (HEIGHT + self.reach.1) as usize
    }
}

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("queue.s"), X = const X, BAND = const BAND);
