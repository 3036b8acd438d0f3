//! The adapter for agb.
//!
//! Make a [`Raster`], take each frame from it in place of `gfx.frame()`, and show backgrounds
//! through the [`Frame`], which hands back the layers that effects drive.

pub mod art;
mod background;
mod commit;
mod cycle;
mod frame;
mod memory;
mod mixer;
mod runtime;
mod scenery;
mod scrolled_map;
mod spare_map;
mod sprite;
mod streamed_map;
mod strip_layer;
mod tile_map;

pub use crate::hw::boot::clean_up;
pub use background::{Background, fill_mirrored};
pub use frame::Frame;
pub use mixer::Mixer;
pub use runtime::Agb;
pub use scenery::LoadedSprite;
pub use scrolled_map::ScrolledMap;
pub use streamed_map::StreamedMap;
pub use strip_layer::StripLayer;
pub use tile_map::{LoadedTiles, TileMap};

/// The engine, on agb.
pub type Raster = crate::Raster<Agb>;
