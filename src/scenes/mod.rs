//! The scenes, in the order that L and R step through them. Each has a cargo feature.

#[cfg(feature = "field")]
mod field;
#[cfg(feature = "floor")]
mod floor;
#[cfg(any(feature = "floor", feature = "wobble"))]
mod gun;
#[cfg(feature = "shooter")]
mod shooter;
#[cfg(any(feature = "field", feature = "shooter"))]
mod tiled;
#[cfg(feature = "wobble")]
mod wobble;

use crate::scene::Listing;

pub static SCENES: &[Listing] = &[
    #[cfg(feature = "floor")]
    Listing::of::<floor::Floors>(),
    #[cfg(feature = "wobble")]
    Listing::of::<wobble::BossFight>(),
    #[cfg(feature = "field")]
    Listing::of::<field::Field>(),
    #[cfg(feature = "shooter")]
    Listing::of::<shooter::Shooter>(),
];
