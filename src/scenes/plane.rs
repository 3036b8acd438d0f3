//! Mode 7: a flight over a chequered plain, a kart race round an island, a grand tour over a city,
//! and a duel on a split screen.

mod cockpit;
mod craft;
mod duel;
mod flight;
mod island;
mod kart;
mod landscape;
mod laps;
mod race;
mod tour;

mod art {
    include!(concat!(env!("OUT_DIR"), "/plane.rs"));
}

use alloc::boxed::Box;

use crate::scene::{Listing, Variant, those_that_fit};
use duel::Duel;
use flight::Flight;
use race::Race;
use tour::Tour;

const HELP: &str = "←→ turn  ↑↓ height  Ⓐ faster\nhold Ⓑ: ←→ strafe  ↑↓ pitch";

const VARIANTS: &[Variant] = those_that_fit(&[
    Variant::new("plain", HELP),
    Variant::new("kart race", HELP),
    Variant::new("grand tour", HELP),
    Variant::new("duel", HELP),
]);

pub const LISTING: Listing = Listing {
    name: "plane",
    title: "Mode 7 plane",
    variants: VARIANTS,
    uses_window: false,
    colours: |variant, colours| match variant % VARIANTS.len() {
        0 => Flight::colours(colours),
        1 => Race::colours(colours),
        2 => Tour::colours(colours),
        _ => Duel::colours(colours),
    },
    load: |variant| match variant % VARIANTS.len() {
        0 => Box::new(Flight::load()),
        1 => Box::new(Race::load()),
        2 => Box::new(Tour::load()),
        _ => Box::new(Duel::load()),
    },
};
