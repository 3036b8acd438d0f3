//! Watches the stack come down towards the code, statics and heap in IWRAM.

use std::ops::Range;

use super::heap::Heap;
use crate::{frame::OVERFLOW, program::Statics};

/// A task is first seen this close to the top of its stack, below its saved registers.
const TASK_START: u32 = 128;
/// A stack that was this close to a static has grown into it, and has not been moved there.
const GROWTH: u32 = 512;

#[derive(Clone)]
pub struct Stack {
    /// `None` if there is nothing to measure against.
    statics: Option<Statics>,
    pub heap: Heap,
    /// The moment since power-on at which the stack had the least room.
    tightest: Option<Moment>,
    /// The statics that have turned out to be tasks' stacks.
    tasks: Vec<Range<u32>>,
}

/// How far down the stack reached, and where the statics or the heap ended at that time.
#[derive(Clone, Copy)]
struct Moment {
    reach: u32,
    limit: u32,
}

impl Moment {
    fn room(&self) -> i32 {
        self.reach.wrapping_sub(self.limit) as i32
    }
}

impl Stack {
    pub fn new(statics: Option<Statics>) -> Self {
        let heap = Heap::new(statics.as_ref().map_or(0, |statics| statics.end));
        Self { statics, heap, tightest: None, tasks: Vec::new() }
    }

    /// Takes in that the stack is in use down to `address`.
    pub fn reach(&mut self, address: u32) {
        let Some(statics) = &self.statics else { return };
        if address < statics.end {
            let Some(tightest) = self.tightest else {
                // The stack's very first use is among the statics, so the program put it there.
                self.statics = None;
                return;
            };
            if self.tasks.iter().any(|task| (task.start..=task.end).contains(&address)) {
                return;
            }
            let is_new_task = |place: &&Range<u32>| {
                (place.end - TASK_START..=place.end).contains(&address)
                    && tightest.reach.saturating_sub(place.end) > GROWTH
            };
            if let Some(task) = statics.large.iter().find(is_new_task) {
                return self.tasks.push(task.clone());
            }
        }
        self.tightest = self.tightest_with(Some(address));
    }

    /// The tightest moment, if the stack now reaches down to `reach`.
    fn tightest_with(&self, reach: Option<u32>) -> Option<Moment> {
        let now = reach.map(|reach| Moment { reach, limit: self.heap.end() });
        self.tightest.into_iter().chain(now).min_by_key(Moment::room)
    }

    /// The fewest bytes that the stack has had left: negative after an overflow.
    pub fn left(&self) -> Option<i32> {
        self.statics.as_ref()?;
        Some(self.tightest_with(self.heap.stack_at_last_store())?.room())
    }

    /// If the stack has overflowed, what to tell the user of frame `number`.
    pub fn overflow(&self, number: u64) -> Option<String> {
        let Moment { reach, limit } = self.tightest?;
        let over = limit.checked_sub(reach).filter(|&over| over > 0)?;
        let obstacle = match limit - self.statics.as_ref()?.end {
            0 => "code and statics".to_owned(),
            heap => format!("code, statics and heap of {heap} bytes"),
        };
        Some(format!(
            "{OVERFLOW}the stack reached {reach:#010x} in frame {number}, but IWRAM's {obstacle} \
             end at {limit:#010x}, so it ran {over} bytes into them. Keep large values in a \
             static in EWRAM or a `Vec` (`Box::new` may build one on the stack first), split a \
             function that has many with `#[inline(never)]`, optimise the build, or put less code \
             in IWRAM"
        ))
    }
}
