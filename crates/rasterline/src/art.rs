//! Art as constant data: what `rasterline-assets` writes from a build script.
//!
//! These types need no runtime. With the `agb` feature they gain methods that load them.

mod affine_map;
mod animation;
mod clip;
mod level;
mod mask;
mod picture;
mod road;
mod scaled;

pub use affine_map::AffineMap;
pub use animation::Animation;
pub use clip::Clip;
pub use level::{Level, MapLayer, MapObject, ObjectTile};
pub use mask::Mask;
pub use picture::{Aligned, Entry, Palette, Picture, Tiles};
pub use road::{RoadCourse, RoadObject, RoadStep};
pub use scaled::Scaled;

/// For generated code: reads a file's bytes as little-endian numbers. It is a cast, because rustc
/// would take long to run a loop over a large map.
#[doc(hidden)]
pub const fn halfwords<const BYTES: usize, const N: usize>(bytes: [u8; BYTES]) -> [u16; N] {
    bytemuck::must_cast(bytes)
}
