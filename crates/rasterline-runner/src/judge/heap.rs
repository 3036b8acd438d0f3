//! Works out how far a heap in IWRAM has grown from the statics towards the stack.
//!
//! agb's allocator says so itself. For any other program, the heap is taken to reach the highest
//! byte that was stored between the statics and the stack.

use std::ops::Range;

/// Stores of one value that are this close together are one fill. One instruction stores up to this.
const FILL_STEP: u32 = 64;
/// A fill that comes this close to the stack wipes or paints free memory, and is no allocation.
const WIPE_REACH: u32 = 512;

#[derive(Clone)]
pub struct Heap {
    start: u32,
    /// Its end, leaving out the fill in progress.
    end: u32,
    fill: Option<Fill>,
}

#[derive(Clone)]
struct Fill {
    place: Range<u32>,
    value: u32,
    /// The stack pointer during its last store.
    stack: u32,
}

impl Heap {
    /// An empty heap, which begins where the statics end.
    pub fn new(start: u32) -> Self {
        Self { start, end: start, fill: None }
    }

    /// Takes the allocator's own word for the end.
    pub fn set_end(&mut self, end: u32) {
        self.end = end.max(self.start);
    }

    /// Takes in a store of `value` to `place`, which is below the stack pointer `stack`.
    pub fn store(&mut self, place: Range<u32>, value: u32, stack: u32) {
        let is_beside = |other: &Range<u32>| {
            place.start <= other.end + FILL_STEP && other.start <= place.end + FILL_STEP
        };
        match &mut self.fill {
            Some(fill) if fill.value == value && is_beside(&fill.place) => {
                fill.place = fill.place.start.min(place.start)..fill.place.end.max(place.end);
                fill.stack = stack;
            }
            _ => {
                self.end = self.end();
                self.fill = Some(Fill { place, value, stack });
            }
        }
    }

    pub fn end(&self) -> u32 {
        self.allocation().map_or(self.end, |fill| self.end.max(fill.place.end))
    }

    /// The stack pointer as the heap was last stored to, unless the allocator gives the end.
    pub fn stack_at_last_store(&self) -> Option<u32> {
        self.allocation().map(|fill| fill.stack)
    }

    /// The fill in progress, unless it is start-up code's clearing of the statics or of all IWRAM.
    fn allocation(&self) -> Option<&Fill> {
        self.fill.as_ref().filter(|Fill { place, stack, .. }| {
            let is_wipe = place.end - place.start > WIPE_REACH && place.end + WIPE_REACH > *stack;
            place.start >= self.start && !is_wipe
        })
    }
}
