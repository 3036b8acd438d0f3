//! The hardware layer: the registers, the interrupt handler, and all the assembly.
#![allow(unsafe_code)]

#[cfg(any(feature = "agb", feature = "gba"))]
pub(crate) mod engine;
pub(crate) mod fast;
pub(crate) mod loops;
#[cfg(any(feature = "agb", feature = "gba"))]
mod program;
#[cfg(any(feature = "agb", feature = "gba"))]
pub(crate) mod registers;
