//! Rasterline for games in C. `cargo xtask c` makes the library and its header from this crate, whose
//! public comments become the header's. Every function checks its arguments, and then calls the engine.
//!
//! # Safety
//! C must keep the usual promise: a pointer that is not null is valid for its type, and an array has
//! as many entries as the function's comment says.
#![cfg(target_os = "none")]
#![no_std]
#![warn(missing_docs)]
#![expect(clippy::missing_safety_doc, reason = "the promise above is the same for all")]

// The header has the functions in this order.
pub mod engine;

pub mod registers;

pub mod colours;

pub mod wave;

pub mod floor;

pub mod plane;

pub mod row_map;

pub mod transition;

pub mod status;

mod arguments;
