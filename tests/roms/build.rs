//! Converts the art of the `art` ROM.

use rasterline_assets::{
    Image, Module, Picture, Result, RoadCourse, RoadPicture, SpritePalette, Sprites, TiledMap,
};

fn main() -> Result {
    let (pond, sheet) = (TiledMap::open("gfx/pond.tmx")?, Image::open("gfx/pond.png")?);
    let tower = Image::stack(&[&sheet.crop(0, 0, 32, 64)?; 10])?;
    let lamp = Sprites::new(&Image::open("gfx/lamp.aseprite")?, 8, 8)?;
    let flare = Sprites::new(&Image::open("gfx/flare.aseprite")?, 8, 8)?;
    let orbs = Image::open("gfx/orbs.png")?;
    let palette = SpritePalette::new(&[&orbs, &sheet])?;
    let avenue = RoadPicture::draw(&Image::open("gfx/avenue.png")?)?;

    let mut art = Module::new();
    art.add("POND_16", &pond.layers(2..4)?).add("POND_256", &pond.layers256(1..256)?);
    art.add("TOWER", &Picture::plain16(&tower, 0..2)?.streamed());
    art.add("CORNER", &Picture::plain16(&sheet.crop(8, 8, 16, 16)?, 0..2)?);
    art.add("AFFINE_TOWER", &Picture::affine(&tower, 0..256)?.streamed());
    art.add("BLINK", &lamp.tag("blink")?).add("FLARE", &flare.clip("flare")?);
    art.add("GEMS", &Sprites::new(&Image::open("gfx/gems.png")?, 16, 16)?);
    art.add("ORBS", &Sprites::new256(&orbs, 32, 32, &palette)?);
    art.add("WATER", &Sprites::new256(&sheet, 64, 64, &palette)?);
    art.add("AVENUE", &Picture::plain16(avenue.image(), 0..1)?);
    art.add("STRAIGHT", &RoadCourse::open("gfx/avenue.txt", &[])?);
    art.write("art.rs")
}
