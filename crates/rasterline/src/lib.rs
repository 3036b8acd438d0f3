//! Raster effects for the Game Boy Advance, which compose and land on time.
//!
//! An effect gives a video register, or a palette entry, a different value on each line of the
//! screen. Effects fill a [`LineTable`] once a frame; an HBlank interrupt handler and DMA0 then
//! copy it to the hardware, one row a line.
//!
//! - [`effects`] has the stock ones. Each has a `show` method, as agb's own objects do.
//! - The [`prelude`] imports them, and all that an effect of your own needs.
//! - A [`Target`] is a register with its type. Any closure or table can drive one.
//! - [`lines`] has the loops that the stock effects are built on, to make your own as fast.
//! - [`map`] scrolls over worlds that are larger than a hardware map.
//! - Two effects on one register and line, or more writes than an HBlank has time for, are an
//!   [`Error`] when the frame is committed, and never a glitch.
//!
//! ```
//! use rasterline::prelude::*;
//!
//! // In a game, the frame comes from `raster.frame(..)` and the layer from `frame.background(..)`.
//! let (mut frame, sea) = (LineTable::new(), Layer::new(0, (0, 0)));
//!
//! Target::backdrop().drive(&mut frame, 0..96, |line| Colour::rgb(line / 4, 12, 31));
//! sea.scroll_x().drive(&mut frame, 96..160, |line| line % 4);
//! assert!(frame.check().is_ok());
//! ```
//!
//! # Features
//! The core needs no allocator and no runtime, and builds on the host, where effects can be
//! tested. To put it on screen, switch on one adapter:
//!
//! | feature | module | for |
//! |---|---|---|
//! | `agb` | `rasterline::agb` | games on agb 0.25.0 |
//! | `tracker` | the same | those that play music with `agb_tracker` |
//! | `gba` | `rasterline::gba` | games on the `gba` crate, 0.15 |
#![no_std]
#![deny(unsafe_code)]
#![cfg_attr(feature = "agb", feature(allocator_api))] // agb needs it too.
#![warn(missing_docs)]
// Without an adapter there is no engine, and so no caller for the planner.
#![cfg_attr(not(feature = "engine"), allow(dead_code, unused_imports))]

#[cfg(feature = "agb")]
extern crate alloc;

#[cfg(feature = "agb")]
pub mod agb;
pub mod art;
#[cfg(feature = "c")]
#[doc(hidden)]
pub mod c;
pub mod effects;
mod error;
#[cfg(feature = "gba")]
pub mod gba;
mod hw;
pub mod lines;
pub mod map;
pub mod maths;
mod plan;
pub mod prelude;
#[cfg(feature = "engine")]
mod raster;
mod register;
mod table;
mod targets;
mod value;

/// The fixed-point numbers that effects take: the same crate as `agb::fixnum`.
pub use agb_fixnum as fixnum;
pub use error::{Error, ErrorKind};
pub use maths::Angle;
pub use plan::Backend;
#[cfg(feature = "engine")]
pub use raster::Raster;
pub use register::Register;
pub use table::{Column, LineTable};
pub use targets::{
    AffineLayer, AffineTarget, AffineValue, ColourBlock, Field, Layer, Multiplexer, SpriteEntry,
    SpriteMatrix, SpriteTarget, Stage, Target,
};
pub use value::{
    Affine, Alpha, Blend, Colour, Control, Display, Fade, Layers, Look, Matrix, Mode, Mosaic, Pane,
    Setup, Span, Value, Window,
};

/// The screen's width, in pixels.
pub const WIDTH: i32 = 240;
/// The screen's height, in lines.
pub const HEIGHT: i32 = 160;
/// Every line of the screen.
pub const ALL_LINES: core::ops::Range<i32> = 0..HEIGHT;
