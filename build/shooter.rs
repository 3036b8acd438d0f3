//! The art of the `shooter` scene.

use rasterline_assets::{Image, Module, Picture, Result, TiledMap};

use super::colours;

pub fn convert(art: &mut Module) -> Result {
    let bar = Picture::plain16(&Image::open("gfx/shooter/bar.png")?, 13..15)?;
    art.add("BAR", &bar);
    for name in ["rule", "level", "strip", "open"] {
        let layers = TiledMap::open(format!("gfx/shooter/{name}.tmx"))?.layers(0..13)?;
        art.add(&name.to_uppercase(), &layers);
        crate::screen("shooter").layers(&layers).picture(&bar).check()?;
    }
    let sheets = [("ship", 32, 32), ("shadow", 16, 16), ("shot", 16, 16), ("drone", 32, 32)];
    crate::sheets(art, "shooter", &sheets)?;
    colours::cycle(art, "LAMPS", "gfx/shooter/lamps.png")?;
    colours::cycle(art, "LAVA", "gfx/shooter/lava.png")
}
