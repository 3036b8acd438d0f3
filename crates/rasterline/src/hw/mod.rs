//! The back ends: the registers, the interrupt handler, DMA0 and double buffering.
#![allow(unsafe_code)]

/// The address of a label in the handler's assembly.
#[cfg(feature = "engine")]
macro_rules! label {
    ($name:ident) => {{
        unsafe extern "C" {
            static $name: u32;
        }
        (&raw const $name).expose_provenance() as u32
    }};
}

mod blocks;
mod multiplexer;

#[cfg(feature = "engine")]
mod dma;
#[cfg(feature = "engine")]
pub(crate) mod engine;
#[cfg(feature = "engine")]
pub(crate) mod handler;
#[cfg(feature = "engine")]
pub(crate) mod registers;
#[cfg(feature = "engine")]
mod state;

#[cfg(feature = "agb")]
pub(crate) mod agb;
#[cfg(feature = "agb")]
pub(crate) mod boot;
#[cfg(feature = "c")]
pub(crate) mod c;
#[cfg(feature = "agb")]
mod crash;
#[cfg(feature = "gba")]
pub(crate) mod gba;
#[cfg(feature = "agb")]
pub(crate) mod map_allocator;
#[cfg(feature = "agb")]
pub(crate) mod palette;
#[cfg(feature = "agb")]
pub(crate) mod probe;
#[cfg(feature = "agb")]
pub(crate) mod sound;
#[cfg(feature = "agb")]
pub(crate) mod spare;
