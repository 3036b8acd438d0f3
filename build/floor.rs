//! The art of the `floor` scene.

use rasterline_assets::{Floor, Image, Module, Picture, Result};

use super::multiboot;

const SPRITES: [(&str, usize, usize); 5] =
    [("lantern", 16, 32), ("ship", 64, 32), ("drone", 16, 16), ("shot", 16, 8), ("blast", 32, 32)];

pub fn convert(art: &mut Module) -> Result {
    crate::sheets(art, "floor", &SPRITES)?;
    art.add("HERO", &multiboot::frames(&open("hero")?, 64, &[0, 0, 0, 0, 0, 0, 0, 8, 8, 0, 8])?);
    art.add("RIVAL", &multiboot::frames(&open("rival")?, 64, &[0; 11])?);
    art.add("SHADOW", &multiboot::frames(&open("shadow")?, 32, &[0; 3])?);
    stage(art)?;
    colony(art)
}

fn stage(art: &mut Module) -> Result {
    let floor = Floor::new(512, 64).rates(1035.5, 13.83).draw(&open("boards")?)?;
    let stage = Picture::plain16(&Image::stack(&[&open("wall")?, floor.image()])?, 0..8)?;
    let far = Picture::plain16(&open("far")?, 8..12)?;
    art.table("BOARD_RATES", floor.rates());
    art.add("STAGE", &stage);
    art.add("FAR", &far);
    crate::screen("floor").picture(&stage).picture(&far).check()
}

/// Both planes meet on the screen's middle line, and each row's repeat is 2 px wider than the last.
fn colony(art: &mut Module) -> Result {
    let plane = |first, step| Floor::new(512, 48).rates(first, step).endless();
    let ceiling = plane(1024.0 + 47.0 * 32.0, -32.0).draw(&open("ceiling")?)?;
    let deck = plane(1024.0, 32.0).draw(&open("deck")?)?;
    let hall = Image::stack(&[ceiling.image(), &open("windows")?, deck.image()])?;
    let hall = Picture::plain16(&hall, 0..8)?;
    let space = Picture::plain16(&open("space")?, 8..12)?;
    art.table("CEILING_RATES", ceiling.rates());
    art.table("DECK_RATES", deck.rates());
    art.add("HALL", &hall);
    art.add("SPACE", &space);
    crate::screen("colony").picture(&hall).picture(&space).check()
}

fn open(name: &str) -> Result<Image> {
    Image::open(format!("gfx/floor/{name}.png"))
}
