//! The rules by which a frame is judged. Each file follows one subject through the core's events.

mod activity;
mod deadline;
mod heap;
mod holdups;
mod lag;
mod latches;
mod notes;
mod sight;
mod sprites;
mod stack;

pub use self::{
    activity::Tracker,
    deadline::{Deadlines, captured},
    holdups::Holdups,
    lag::Pace,
    notes::Notes,
    sight::Sight,
    sprites::Scan,
    stack::Stack,
};
