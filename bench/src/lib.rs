//! What the benchmarks in `src/bin` share.
//!
//! Each benchmark needs no input, uses only the library's public API and rebuilds
//! its table every frame. Those named `agb-*` are the baselines, on agb's own API.
#![no_std]

pub mod baseline;
pub mod mode7;
pub mod moving;
pub mod switch;
pub mod water;
pub mod wave;
