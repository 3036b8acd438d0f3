//! The hardware layer: the registers, the interrupt handler, and all the assembly and `unsafe`.
#![allow(unsafe_code)]

#[cfg(feature = "agb")]
pub(crate) mod agb;
#[cfg(any(feature = "agb", feature = "gba"))]
pub(crate) mod engine;
#[cfg(feature = "gba")]
pub(crate) mod gba;
#[cfg(feature = "agb")]
pub(crate) mod lent;
#[cfg(any(feature = "agb", feature = "gba"))]
mod program;
#[cfg(any(feature = "agb", feature = "gba"))]
pub(crate) mod registers;
