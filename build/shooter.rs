//! The art of the `shooter` scene.

use rasterline_assets::{Image, Module, Picture, Result, Sprites, TiledMap};

use super::colours;

pub fn convert(art: &mut Module) -> Result {
    let bar = Picture::plain16(&Image::open("gfx/shooter/bar.png")?, 13..15)?;
    art.add("BAR", &bar);
    for name in ["rule", "level", "strip", "open"] {
        let layers = TiledMap::open(format!("gfx/shooter/{name}.tmx"))?.layers(0..13)?;
        art.add(&name.to_uppercase(), &layers);
        crate::screen("shooter").layers(&layers).picture(&bar).check()?;
    }
    for (name, size) in [("ship", 32), ("shadow", 16), ("shot", 16), ("drone", 32)] {
        let sheet = Image::open(format!("gfx/shooter/{name}.png"))?;
        art.add(&name.to_uppercase(), &Sprites::new(&sheet, size, size)?);
    }
    colours::cycle(art, "LAMPS", "gfx/shooter/lamps.png")?;
    colours::cycle(art, "LAVA", "gfx/shooter/lava.png")
}
