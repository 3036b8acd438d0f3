//! Raster effects for the Game Boy Advance.
#![no_std]
