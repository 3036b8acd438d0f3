//! Stock effects. Each is a plain struct of parameters with a `show` method.
//!
//! They use only the public API, so a copy of one in your game is as fast.

mod backdrop;
mod flash;
mod floor;
mod gradient;
mod grid;
mod ground;
mod mode_split;
mod palette_cycle;
mod parallax;
mod plane;
mod polygon;
mod ramps;
mod reflection;
mod road;
mod shimmer;
mod spotlight;
mod streamer;
mod walker;
mod wave;
mod wobble;

pub use backdrop::{Backdrop, Distortion, Drift};
pub use flash::{Easing, FlashRing, Glow, Strip};
pub use floor::Floor;
pub use gradient::Gradient;
pub use grid::{CellSize, Grid};
pub use ground::Ground;
pub use mode_split::ModeSplit;
pub use palette_cycle::PaletteCycle;
pub use parallax::{Band, Parallax, SplitScroll};
pub use plane::{Billboard, Camera, Fog, Placed, Plane, Projection, Scenery, Sky, SpriteSize};
pub use polygon::Polygon;
pub use ramps::{FadeBand, MosaicBand};
pub use reflection::Reflection;
pub use road::{Road, RoadView, Sighting};
pub use shimmer::Shimmer;
pub use spotlight::Spotlight;
pub use streamer::Streamer;
pub use walker::{Direction, Stride, Walker};
pub use wave::Wave;
pub use wobble::{Edge, Wobble};
