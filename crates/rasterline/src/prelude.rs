//! What a game needs to show the stock effects, and to write its own.
//!
//! Write `use rasterline::prelude::*;`, which holds no modules and so hides no crate. A glob of the
//! crate's root would bring in the module `rasterline::agb`, whose name clashes with the `agb` crate.
//!
//! With the feature `agb` or `gba`, it also has that runtime's `Raster` and `Frame`, and on agb `Mixer`.
//!
//! ```
//! use rasterline::prelude::*;
//!
//! fn lean(frame: &mut impl AsMut<LineTable>, layer: Layer, time: Angle) {
//!     let slope = Ramp::new(80, num!(0), sin(time));
//!     layer.scroll_x().write(frame, ALL_LINES, |mut cells| cells.ramp(slope));
//! }
//!
//! let (mut frame, layer) = (LineTable::new(), Layer::new(0, (0, 0)));
//! lean(&mut frame, layer, num!(0.25));
//! Shimmer::new(2).on(48..124).show(&mut frame, layer.scroll_y());
//! assert_eq!(layer.scroll_x().value(&frame, 90), Some(10));
//! ```

#[cfg(feature = "agb")]
pub use crate::agb::{Frame, Mixer, Raster};
#[cfg(all(feature = "gba", not(feature = "agb")))]
pub use crate::gba::{Frame, Raster};
pub use crate::{
    ALL_LINES, Affine, AffineLayer, Alpha, Angle, Backend, Blend, Colour, ColourBlock, Fade,
    HEIGHT, Layer, Layers, LineTable, Look, Matrix, Mosaic, Multiplexer, Span, Target, WIDTH,
    Window,
    effects::*,
    fixnum::{Num, Vector2D, num, vec2},
    lines::{Cells, Ramp, Rows, Sine, in_iwram, quick_sin, quotient},
    maths::{cos, sin, step_of, turned},
};
