//! Raster effects for the Game Boy Advance.
#![no_std]

#[cfg(feature = "agb")]
pub mod agb;
pub mod art;
