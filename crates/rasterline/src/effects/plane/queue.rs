//! Keeps a frame's sprites in order of distance, and within the hardware's time for each line.

use core::ops::Range;

use crate::fixnum::{Num, Vector2D};

use crate::{HEIGHT, WIDTH, lines::sort};

const CAPACITY: usize = 48;
/// The cycles that the hardware has for one line's sprites.
const LINE_BUDGET: i32 = 1210;
/// What a line pays for each earlier entry of OAM that is not on it.
const SKIP_CYCLES: u16 = 2;
/// The budget is kept for bands of this many lines.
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
    /// The lines that it spans, and the cycles that it takes from each.
    height: u8,
    cycles: u16,
}

#[derive(Debug)]
#[repr(C)] // What each object reads comes first, within reach of Thumb's short offsets.
pub(super) struct Queue<'a, Sprite> {
    count: usize,
    /// How many of `order` are in it. The rest are in order among themselves.
    sorted: usize,
    /// The viewport's first line, and its height.
    top: i32,
    lines: i32,
    budget: i32,
    /// What all the sprites would take of a line that crossed them all.
    cycles: i32,
    /// What earlier viewports' sprites take of each band.
    taken: [u16; BANDS],
    /// Each distance, above the number of its slot, nearest first.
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

    /// Empties it for another viewport, whose lines are charged for what it has placed.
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

    /// Adds a sprite, if any of it is in the viewport. `zoom` and `distance` are 24.8. Add a run
    /// of them nearest first, and then [`settle`](Self::settle).
    #[inline(always)]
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
    #[inline(always)]
    fn rank(&mut self, key: u32) -> Option<usize> {
        let slot = self.count;
        let Some(cell) = self.order.get_mut(slot) else { return self.evict(key) };
        (*cell, self.count) = (key | slot as u32, slot + 1);
        Some(slot)
    }

    /// The slot of the furthest sprite, if `key` is nearer.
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

/// An empty viewport goes out of every sprite's reach, as one that spans its line would overlap it.
#[inline(always)]
fn top_of(viewport: &Range<i32>) -> i32 {
    if viewport.is_empty() { i32::MIN } else { viewport.start }
}

/// Replaces the last of `order`, and keeps it sorted.
#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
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
    /// Of a figure for each band of lines, those that it crosses.
    #[inline(always)]
    fn bands<'b>(&self, all: &'b mut [u16]) -> &'b mut [u16] {
        let first = self.corner.y.max(0) / BAND;
        let last = ((self.corner.y + i32::from(self.height)).min(HEIGHT) - 1) / BAND;
        &mut all[first as usize..=last as usize]
    }

    /// Charges it to the bands of lines that it crosses, if all can afford it. Every line pays for
    /// skipping its entry, so that part comes out of `budget`.
    #[inline(never)] // Seldom needed, it would crowd the loop that shows sprites.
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
