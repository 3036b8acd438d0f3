//! The art of the `wobble` scene.

use rasterline_assets::{Image, Module, Picture, Result};

use super::multiboot;

pub fn convert(art: &mut Module) -> Result {
    for name in ["fire", "ruins", "storm", "reactor", "magma", "warp"] {
        let file = if name == "warp" { name } else { multiboot::either(name, "reactor") };
        let picture = Picture::plain16(&Image::open(format!("gfx/wobble/{file}.png"))?, 0..15)?;
        art.add(&name.to_uppercase(), &picture);
        crate::screen(name).picture(&picture).check()?;
    }
    let sheets = [("boss", 64, 64), ("ship", 32, 32), ("shot", 16, 16), ("blast", 32, 32)];
    crate::sheets(art, "wobble", &sheets)
}
