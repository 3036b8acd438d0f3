//! The adapter for agb.

pub mod art;
