//! The rules by which a frame is judged. Each file follows one subject through the core's events.

mod activity;
mod deadline;
mod sprites;
mod stack;

pub use self::{activity::Tracker, deadline::Deadlines, sprites::Scan, stack::Stack};
