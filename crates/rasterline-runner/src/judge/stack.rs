//! Watches the stack come down towards the code and statics in IWRAM.

use std::ops::Range;

use crate::{frame::OVERFLOW, program::Statics};

/// A task is first seen this close to the top of its stack, below its saved registers.
const TASK_START: u32 = 128;
/// A stack that was this close to a static has grown into it, and not been moved there.
const GROWTH: u32 = 512;

/// The stack's deepest reach since power-on.
#[derive(Clone)]
pub struct Stack {
    /// `None` if there is nothing to measure against.
    statics: Option<Statics>,
    deepest: Option<u32>,
    /// The statics that have turned out to be tasks' stacks.
    tasks: Vec<Range<u32>>,
}

impl Stack {
    pub fn new(statics: Option<Statics>) -> Self {
        Self { statics, deepest: None, tasks: Vec::new() }
    }

    /// Takes in that the stack is in use down to `address`.
    pub fn reach(&mut self, address: u32) {
        let Some(statics) = &self.statics else { return };
        let deepest = self.deepest.unwrap_or(address);
        if address < statics.end {
            if self.deepest.is_none() {
                // Its very first use is among the statics, so it was put there.
                self.statics = None;
                return;
            }
            if self.tasks.iter().any(|task| (task.start..=task.end).contains(&address)) {
                return;
            }
            let is_new_task = |place: &&Range<u32>| {
                (place.end - TASK_START..=place.end).contains(&address)
                    && deepest.saturating_sub(place.end) > GROWTH
            };
            if let Some(task) = statics.large.iter().find(is_new_task) {
                return self.tasks.push(task.clone());
            }
        }
        self.deepest = Some(deepest.min(address));
    }

    /// The bytes between the deepest reach and the statics: negative after an overflow.
    pub fn left(&self) -> Option<i32> {
        Some(self.deepest?.wrapping_sub(self.statics.as_ref()?.end) as i32)
    }

    /// If it has overflowed, what to tell the user of frame `number`.
    pub fn overflow(&self, number: u64) -> Option<String> {
        let (deepest, end) = (self.deepest?, self.statics.as_ref()?.end);
        let over = end.checked_sub(deepest).filter(|&over| over > 0)?;
        Some(format!(
            "{OVERFLOW}the stack reached {deepest:#010x} in frame {number}, but IWRAM's code and \
             statics end at {end:#010x}, so it ran {over} bytes into them. Keep large values in a \
             static in EWRAM or a `Vec` (`Box::new` may build one on the stack first), split a \
             function that has many with `#[inline(never)]`, optimise the build, or put less code \
             in IWRAM"
        ))
    }
}
