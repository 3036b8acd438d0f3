//! The stock effects. They all work in the same way:
//!
//! | to | write |
//! |---|---|
//! | make one | `new(..)`, with only what has no good default |
//! | choose its lines | `.on(lines)`; it has all 160 unless told |
//! | tune it | its public fields, in pixels, frames and turns |
//! | let time pass | `advance(frames)` |
//! | move a viewer by a distance | `travel(distance)` |
//! | show it | `show(&mut frame, target, ..)`, once in each frame |
//! | make a sprite follow it | `offset_at(line)` |
//!
//! `on` returns a copy, so the lines can change on every frame:
//!
//! ```
//! use rasterline::prelude::*;
//!
//! let (mut frame, layer) = (LineTable::new(), Layer::new(0, (0, 0)));
//! let (mut ripple, surface) = (Wave::new(2, 32), 100);
//! ripple.on(surface..160).show(&mut frame, layer.scroll_x());
//! ripple.advance(1);
//! assert_eq!(layer.scroll_x().value(&frame, 99), None);
//! ```
//!
//! The stock effects use only the public API, so a copy of one in your game is just as fast.

mod backdrop;
mod flash;
mod floor;
mod gradient;
mod ground;
mod mode_split;
mod painting;
mod palette_cycle;
mod palette_tint;
mod parallax;
mod plane;
mod polygon;
mod ramps;
mod reflection;
mod road;
mod row_map;
mod shape;
mod shimmer;
mod spotlight;
mod transition;
mod wave;
mod wobble;

pub use backdrop::{Backdrop, Distortion, Drift};
pub use flash::{Easing, FlashRing, Glow, Strip};
pub use floor::Floor;
pub use gradient::Gradient;
pub use ground::Ground;
pub use mode_split::ModeSplit;
pub use painting::Painting;
pub use palette_cycle::PaletteCycle;
pub use palette_tint::PaletteTint;
pub use parallax::{Band, Parallax, SplitScroll};
pub use plane::{Billboard, Camera, Fog, Placed, Plane, Projection, Scenery, Sky, SpriteSize};
pub use polygon::Polygon;
pub use ramps::{FadeBand, MosaicBand};
pub use reflection::Reflection;
pub use road::{Road, RoadView, Sighting};
pub use row_map::{RowLayer, RowMap, Slice};
pub use shape::Shape;
pub use shimmer::Shimmer;
pub use spotlight::Spotlight;
pub use transition::{Cover, Transition, Veil};
pub use wave::Wave;
pub use wobble::{Edge, Wobble};
