//! The scenes, in the order that L and R step through them. Each has a cargo feature.

#[cfg(feature = "curtain")]
mod curtain;
#[cfg(feature = "field")]
mod field;
#[cfg(feature = "flash")]
mod flash;
#[cfg(feature = "floor")]
mod floor;
#[cfg(feature = "gallery")]
mod gallery;
#[cfg(feature = "ground")]
mod ground;
#[cfg(any(feature = "floor", feature = "wobble", feature = "swarm"))]
mod gun;
#[cfg(feature = "plane")]
mod plane;
#[cfg(feature = "road")]
mod road;
#[cfg(feature = "shooter")]
mod shooter;
mod sprites;
#[cfg(feature = "sunset")]
mod sunset;
#[cfg(feature = "swarm")]
mod swarm;
#[cfg(any(feature = "field", feature = "shooter"))]
mod tiled;
#[cfg(feature = "water")]
mod water;
#[cfg(feature = "wobble")]
mod wobble;

use crate::scene::Listing;

pub static SCENES: &[Listing] = &[
    #[cfg(feature = "floor")]
    floor::LISTING,
    #[cfg(feature = "plane")]
    plane::LISTING,
    #[cfg(feature = "wobble")]
    Listing::of::<wobble::BossFight>(),
    #[cfg(feature = "ground")]
    Listing::of::<ground::DragonFlight>(),
    #[cfg(feature = "flash")]
    Listing::of::<flash::RhythmGame>(),
    #[cfg(feature = "field")]
    Listing::of::<field::Field>(),
    #[cfg(feature = "shooter")]
    Listing::of::<shooter::Shooter>(),
    #[cfg(feature = "sunset")]
    Listing::of::<sunset::Sunset>(),
    #[cfg(feature = "water")]
    Listing::of::<water::Temple>(),
    #[cfg(feature = "swarm")]
    Listing::of::<swarm::Swarm>(),
    #[cfg(feature = "road")]
    Listing::of::<road::AlpinePass>(),
    #[cfg(feature = "curtain")]
    Listing::of::<curtain::Encounters>(),
    #[cfg(feature = "gallery")]
    gallery::LISTING,
];
