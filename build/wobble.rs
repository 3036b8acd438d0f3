//! The art of the `wobble` scene.

use rasterline_assets::{Image, Module, Picture, Result, Sprites};

use super::multiboot;

pub fn convert(art: &mut Module) -> Result {
    for name in ["fire", "ruins", "storm", "reactor", "magma", "warp"] {
        let file = if name == "warp" { name } else { multiboot::either(name, "reactor") };
        let picture = Picture::plain16(&Image::open(format!("gfx/wobble/{file}.png"))?, 0..15)?;
        art.add(&name.to_uppercase(), &picture);
        crate::screen(name).picture(&picture).check()?;
    }
    for (name, side) in [("boss", 64), ("ship", 32), ("shot", 16), ("blast", 32)] {
        let sheet = Image::open(format!("gfx/wobble/{name}.png"))?;
        art.add(&name.to_uppercase(), &Sprites::new(&sheet, side, side)?);
    }
    Ok(())
}
