#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod error;
mod file;
mod floor;
mod globe;
mod image;
mod mask;
mod module;
mod painting;
mod palette;
mod picture;
mod road;
mod screen;
mod sprites;
mod tiled_map;
mod tiles;
mod tint;
mod twister;

pub use error::{Error, Result};
pub use file::read_text;
pub use floor::{DrawnFloor, Floor};
pub use globe::GlobeShading;
pub use image::{Image, Key};
pub use mask::Mask;
pub use module::{Asset, Integer, Module};
pub use painting::{Dither, Painting};
pub use picture::Picture;
pub use road::{RoadCourse, RoadPicture};
pub use screen::Screen;
pub use sprites::{Prescaled, SpriteFrame, SpritePalette, Sprites, Tag, TagClip};
pub use tiled_map::{AffineMap, MapLayers, TiledMap};
pub use tiles::Tiles;
pub use tint::{Tint, Twins};
pub use twister::TwisterStrip;
