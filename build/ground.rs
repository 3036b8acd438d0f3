//! The art of the `ground` scene.

use rasterline_assets::{Floor, Image, Module, Picture, Prescaled, Result};

use super::colours;

/// Rows in the ground's picture, and so its height on screen when the horizon is highest.
const ROWS: usize = 104;
/// Lines of sky when the horizon is lowest.
const SKY_LINES: usize = 120;
/// Scenery's sizes, each about an eighth more than the last where a step would show.
const SCALES: [f64; 14] =
    [0.1, 0.13, 0.16, 0.2, 0.25, 0.3, 0.36, 0.43, 0.5, 0.58, 0.66, 0.77, 0.88, 1.0];

pub fn convert(art: &mut Module) -> Result {
    // The texture's 64 px come out 12 px wide on the first row, and 1 px wider on each after it.
    let stripes = Image::open("gfx/ground/stripes.png")?;
    let floor = Floor::new(512, ROWS).rates(192.0, 16.0).endless().sharp().draw(&stripes)?;
    let ground = Picture::plain16(floor.image(), 0..1)?;
    let near = Picture::plain16(&Image::open("gfx/ground/near.png")?, 1..2)?;
    let far = Picture::plain16(&Image::open("gfx/ground/far.png")?, 2..3)?;
    art.add("GROUND", &ground).table("PERIODS", floor.periods());
    art.add("NEAR", &near).add("FAR", &far);

    colours::ramp(art, "SKY", "gfx/ground/sky.png", SKY_LINES)?;
    colours::ramp_pair(art, "HAZE", "gfx/ground/haze.png", ROWS)?;

    crate::sheets(art, "ground", &[("hero", 64, 64), ("shadow", 64, 32)])?;
    // The crystal stops short of full size so that all the scenery stays in video memory at once.
    for (name, sizes) in [("tree", 14), ("pillar", 14), ("crystal", 12)] {
        let image = Image::open(format!("gfx/ground/{name}.png"))?;
        let foot = (image.width() / 2, image.height().saturating_sub(3));
        art.add(&name.to_uppercase(), &Prescaled::with_anchor(&image, &SCALES[..sizes], foot)?);
    }
    crate::screen("ground").picture(&ground).picture(&near).picture(&far).check()
}
