//! Keeps a frame's sprites in order of distance, and within the hardware's time for each line.

use core::ops::Range;

use crate::fixnum::{Num, Vector2D};

use crate::{HEIGHT, WIDTH, lines::sort};

const CAPACITY: usize = 48;
/// The cycles that the hardware has for one line's sprites.
const LINE_BUDGET: i32 = 1210;
/// What a line pays for each earlier entry of OAM that is not on it.
const SKIP_CYCLES: u16 = 2;
/// To save time, sprite cycles are counted for bands of this many lines, and not for each line.
const BAND: i32 = 8;
const BANDS: usize = (HEIGHT / BAND) as usize;
/// A zoom of 1.
pub(super) const FULL_SIZE: i32 = 256;

/// A sprite that [`Scenery`](super::Scenery) has placed on the screen.
#[derive(Debug)]
#[non_exhaustive]
pub struct Placed<'a, Sprite> {
    /// What to show.
    pub sprite: &'a Sprite,
    /// The hardware sprite's top left corner.
    pub corner: Vector2D<i32>,
    /// From 1 to 2. Above 1, show an affine sprite of double size, enlarged by this much.
    pub zoom: Num<i32, 8>,
    /// Whether to mirror it.
    pub flipped: bool,
    /// Its [distance](super::Projection::distance).
    pub distance: Num<i32, 8>,
    /// Its height in lines, and the sprite cycles that it takes on each of them.
    height: u8,
    cycles: u16,
}

#[derive(Debug)]
#[repr(C)] // The most used fields come first, since Thumb code loads those fastest.
pub(super) struct Queue<'a, Sprite> {
    count: usize,
    /// How many keys at the start of `order` are sorted. Those added since are sorted among
    /// themselves, but not yet merged in.
    sorted: usize,
    /// The viewport's first line, and its height.
    top: i32,
    lines: i32,
    budget: i32,
    /// The sum of all the sprites' cycles. While it is within the budget, no line can be over it.
    cycles: i32,
    /// The cycles that the sprites of earlier viewports take in each band.
    taken: [u16; BANDS],
    /// A key for each sprite, nearest first: its distance, with its index in `slots` as the low
    /// byte.
    order: [u32; CAPACITY],
    slots: [Option<Placed<'a, Sprite>>; CAPACITY],
}

impl<'a, Sprite> Queue<'a, Sprite> {
    #[inline(always)]
    pub(super) fn new(viewport: Range<i32>) -> Self {
        Self {
            count: 0,
            sorted: 0,
            top: top_of(&viewport),
            lines: viewport.end - viewport.start,
            budget: LINE_BUDGET,
            cycles: 0,
            taken: [0; BANDS],
            order: [0; CAPACITY],
            slots: [const { None }; CAPACITY],
        }
    }

    pub(super) fn reserve(&mut self, cycles: i32) {
        self.budget = LINE_BUDGET - cycles.clamp(0, LINE_BUDGET);
    }

    /// Empties the queue for another viewport, and remembers the cycles that its sprites have
    /// taken.
    pub(super) fn move_to(&mut self, viewport: Range<i32>) {
        let (mut taken, mut entries) = (self.taken, 0);
        for placed in self.placed() {
            entries += 1;
            placed.bands(&mut taken).iter_mut().for_each(|band| *band += placed.cycles);
        }
        self.taken =
            taken.map(|band| band.saturating_add(entries * SKIP_CYCLES).min(LINE_BUDGET as u16));
        self.cycles = self.taken.into_iter().max().unwrap_or(0).into();
        (self.count, self.sorted) = (0, 0);
        (self.top, self.lines) = (top_of(&viewport), viewport.end - viewport.start);
    }

    /// Adds a sprite, if any of it is in the viewport. `zoom` and `distance` have 8 bits of
    /// fraction. Add a batch of sprites nearest first, and then call [`settle`](Self::settle).
    #[inline]
    pub(super) fn insert(
        &mut self,
        sprite: &'a Sprite,
        (width, height): (i32, i32),
        corner: Vector2D<i32>,
        zoom: i32,
        flipped: bool,
        distance: i32,
    ) {
        let overlaps = |at: i32, size: i32, screen: i32| {
            (at.wrapping_add(size - 1) as u32) < (screen + size - 1) as u32
        };
        let top = corner.y.wrapping_sub(self.top);
        if !(overlaps(corner.x, width, WIDTH) && overlaps(top, height, self.lines)) {
            return;
        }
        let Some(slot) = self.rank((distance as u32) << 8) else { return };
        let cycles = if zoom > FULL_SIZE { 10 + 2 * width } else { width };
        self.cycles += cycles;
        let (zoom, distance) = (Num::from_raw(zoom), Num::from_raw(distance));
        let (height, cycles) = (height as u8, cycles as u16);
        self.slots[slot] = Some(Placed { sprite, corner, zoom, flipped, distance, height, cycles });
    }

    /// Adds a key, and returns the slot that it gets.
    #[inline]
    fn rank(&mut self, key: u32) -> Option<usize> {
        let slot = self.count;
        let Some(cell) = self.order.get_mut(slot) else { return self.evict(key) };
        (*cell, self.count) = (key | slot as u32, slot + 1);
        Some(slot)
    }

    /// Makes room in a full queue: if `key` is nearer than the furthest sprite, it takes that
    /// sprite's slot.
    #[cold]
    fn evict(&mut self, key: u32) -> Option<usize> {
        self.settle();
        let furthest = self.order[CAPACITY - 1];
        (key < furthest).then(|| {
            sink(&mut self.order, key | (furthest & 0xFF));
            furthest as u8 as usize
        })
    }

    /// Puts what has been added in order.
    pub(super) fn settle(&mut self) {
        let order = &mut self.order[..self.count];
        match order[self.sorted..] {
            [] => {}
            _ if self.sorted == 0 => {}
            [key] => sink(order, key),
            _ => sort(order),
        }
        self.sorted = self.count;
    }

    #[inline]
    pub(super) fn placed(&self) -> impl Iterator<Item = &Placed<'a, Sprite>> {
        let mut spent = self.taken;
        let (crowded, mut budget) = (self.cycles > self.budget, self.budget);
        let sorted = self.order[..self.count].iter();
        sorted
            .filter_map(|&key| self.slots.get(key as u8 as usize)?.as_ref())
            .filter(move |placed| !crowded || placed.spend(&mut spent, &mut budget))
    }
}

/// The viewport's first line. An empty viewport gets a line far off the screen, or a sprite that
/// spanned its position would count as inside it.
#[inline]
fn top_of(viewport: &Range<i32>) -> i32 {
    if viewport.is_empty() { i32::MIN } else { viewport.start }
}

/// Drops the last key of `order`, and inserts `key` in its sorted place.
#[inline(never)] // Inlined into its caller, the loop would run out of Thumb's few registers.
fn sink(order: &mut [u32], key: u32) {
    let mut cells = order.iter_mut().rev();
    let Some(mut hole) = cells.next() else { return };
    for cell in cells {
        if *cell <= key {
            break;
        }
        *hole = *cell;
        hole = cell;
    }
    *hole = key;
}

impl<Sprite> Placed<'_, Sprite> {
    /// Takes a count for every band of lines, and returns those of the bands that this sprite
    /// crosses.
    #[inline]
    fn bands<'b>(&self, all: &'b mut [u16]) -> &'b mut [u16] {
        let first = self.corner.y.max(0) / BAND;
        let last = ((self.corner.y + i32::from(self.height)).min(HEIGHT) - 1) / BAND;
        &mut all[first as usize..=last as usize]
    }

    /// Adds this sprite's cycles to the bands that it crosses, unless that would take one over
    /// `budget`, and says whether it did. The hardware also spends time skipping the sprite on
    /// every other line, so the budget itself falls by that much.
    #[inline(never)] // It is seldom needed, and inlined it would slow the loop that shows sprites.
    fn spend(&self, spent: &mut [u16], budget: &mut i32) -> bool {
        let bands = self.bands(spent);
        let affordable = bands.iter().all(|&band| i32::from(band + self.cycles) <= *budget);
        if affordable {
            bands.iter_mut().for_each(|band| *band += self.cycles - SKIP_CYCLES);
            *budget -= i32::from(SKIP_CYCLES);
        }
        affordable
    }
}
