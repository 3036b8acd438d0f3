//! Mode 7: a flight over a chequered plain, and a kart race round an island.

mod flight;
mod kart;
mod landscape;
mod race;

mod art {
    include!(concat!(env!("OUT_DIR"), "/plane.rs"));
}

use alloc::boxed::Box;

use crate::scene::{Listing, Variant, those_that_fit};
use flight::Flight;
use race::Race;

const HELP: &str = "←→ turn  ↑↓ height  Ⓐ faster\nhold Ⓑ: ←→ strafe  ↑↓ pitch";

const VARIANTS: &[Variant] =
    those_that_fit(&[Variant::new("plain", HELP), Variant::new("kart race", HELP)]);

pub const LISTING: Listing = Listing {
    name: "plane",
    title: "Mode 7 plane",
    variants: VARIANTS,
    uses_window: false,
    colours: |variant, colours| match variant % VARIANTS.len() {
        0 => Flight::colours(colours),
        _ => Race::colours(colours),
    },
    load: |variant| match variant % VARIANTS.len() {
        0 => Box::new(Flight::load()),
        _ => Box::new(Race::load()),
    },
};
