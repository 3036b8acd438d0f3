//! Pictures that are bent or coloured by their rows: a globe, a twister, a tunnel and a painting.

mod globe;
mod painting;
mod tunnel;
mod twister;

mod art {
    include!(concat!(env!("OUT_DIR"), "/gallery.rs"));
}

use alloc::boxed::Box;

use crate::scene::{Listing, Variant, those_that_fit};
use globe::Globe;
use painting::Sunrise;
use tunnel::Tunnel;
use twister::Twister;

const VARIANTS: &[Variant] = those_that_fit(&[
    Variant::new("globe", "←→ spin  ↑↓ roll  Ⓐ flip"),
    Variant::new("twister", "←→ twist  ↑↓ roll the drum"),
    Variant::new("tunnel", "←→ steer  ↑↓ climb  Ⓐ faster"),
    Variant::new("painting", "←→ time of day"),
]);

pub const LISTING: Listing = Listing {
    name: "gallery",
    title: "Row by row",
    variants: VARIANTS,
    uses_window: false,
    colours: |variant, colours| match variant % VARIANTS.len() {
        0 => Globe::colours(colours),
        1 => Twister::colours(colours),
        2 => Tunnel::colours(colours),
        _ => Sunrise::colours(colours),
    },
    load: |variant| match variant % VARIANTS.len() {
        0 => Box::new(Globe::load()),
        1 => Box::new(Twister::load()),
        2 => Box::new(Tunnel::load()),
        _ => Box::new(Sunrise::load()),
    },
};
