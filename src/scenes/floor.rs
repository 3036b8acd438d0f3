//! Floors in perspective by line scroll: a fighting game's stage, and a space colony without end.

mod colony;
mod fighter;
mod stage;

mod art {
    include!(concat!(env!("OUT_DIR"), "/floor.rs"));
}

use alloc::boxed::Box;

use crate::scene::{Listing, Variant, those_that_fit};
use colony::Colony;
use stage::Stage;

const VARIANTS: &[Variant] = those_that_fit(&[
    Variant::new("temple", "←→ camera  ↑↓ walk  Ⓐ jump  Ⓑ kick"),
    Variant::new("colony", "✚ fly  ← turn back  Ⓐ fire"),
]);

pub const LISTING: Listing = Listing {
    name: "floor",
    title: "Line-scroll floor",
    variants: VARIANTS,
    uses_window: false,
    colours: |variant, colours| match variant % VARIANTS.len() {
        0 => Stage::colours(colours),
        _ => Colony::colours(colours),
    },
    load: |variant| match variant % VARIANTS.len() {
        0 => Box::new(Stage::load()),
        _ => Box::new(Colony::load()),
    },
};
