//! Converts the art of the `art` ROM.

use rasterline_assets::{Image, Module, Picture, Result, Sprites, TiledMap};

fn main() -> Result {
    let (pond, sheet) = (TiledMap::open("gfx/pond.tmx")?, Image::open("gfx/pond.png")?);
    // Its last row, which is not like the first, lies just beyond a plain map.
    let tower = Image::stack(&[&Image::stack(&[&sheet; 8])?, &sheet.crop(0, 16, 128, 8)?])?;
    let lamp = Sprites::new(&Image::open("gfx/lamp.aseprite")?, 8, 8)?;
    let mut art = Module::new();
    art.add("POND_16", &pond.layers(2..4)?).add("POND_256", &pond.layers256(1..256)?);
    art.add("TOWER", &Picture::plain16(&tower, 0..2)?.streamed()).add("BLINK", &lamp.tag("blink")?);
    art.write("art.rs")
}
