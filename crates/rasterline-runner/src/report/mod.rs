//! Verdicts and figures over many frames.

mod audit;
mod faults;
mod golden;
mod profile;

pub use self::{
    audit::{Audit, START_UP},
    faults::{Faults, Finding},
    golden::Goldens,
    profile::{Cycles, Profile},
};
