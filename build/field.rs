//! The art of the `field` scene: a world and its cast for each size of cell.

use rasterline_assets::{Image, Module, Result, Sprites, TiledMap};

use super::colours;

/// The names that a character in the map may have. Each has a sheet of that name.
const CAST: [&str; 6] = ["hero", "king", "guard", "maiden", "wizard", "merchant"];

pub fn convert(art: &mut Module) -> Result {
    for size in [16, 32] {
        let map = TiledMap::open(format!("gfx/field/{size}/world.tmx"))?;
        let layers = map.layers(0..15)?;
        art.add(&format!("LAYERS_{size}"), &layers).add(&format!("LEVEL_{size}"), &map);
        crate::screen("field").layers(&layers).check()?;

        let mut cast = String::new();
        for name in CAST {
            let sheet = Image::open(format!("gfx/field/{size}/{name}.png"))?;
            let frames = format!("{}_{size}", name.to_uppercase());
            art.add(&frames, &Sprites::new(&sheet, size, size)?);
            cast += &format!("({name:?}, &{frames}), ");
        }
        art.code(&format!("pub static CAST_{size}: &super::cast::Sheets = &[{cast}];"));
    }
    colours::cycle(art, "WAVES", "gfx/field/waves.png")?;
    colours::cycle(art, "SWIRL", "gfx/field/swirl.png")
}
