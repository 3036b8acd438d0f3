//! The back ends: the registers, the interrupt handler, DMA0 and double buffering.
#![allow(unsafe_code)]

#[cfg(feature = "agb")]
pub(crate) mod agb;
mod blocks;
#[cfg(feature = "agb")]
pub(crate) mod boot;
#[cfg(feature = "agb")]
mod crash;
#[cfg(any(feature = "agb", feature = "gba"))]
mod cut;
#[cfg(any(feature = "agb", feature = "gba"))]
pub(crate) mod engine;
#[cfg(feature = "gba")]
pub(crate) mod gba;
#[cfg(any(feature = "agb", feature = "gba"))]
mod handler;
#[cfg(feature = "agb")]
pub(crate) mod map_allocator;
mod multiplexer;
#[cfg(feature = "agb")]
mod palette;
#[cfg(any(feature = "agb", feature = "gba"))]
mod program;
#[cfg(any(feature = "agb", feature = "gba"))]
pub(crate) mod registers;
#[cfg(feature = "agb")]
pub(crate) mod spare;
