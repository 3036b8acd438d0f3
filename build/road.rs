//! The art and the course of the `road` scene.

use rasterline_assets::{Image, Module, Picture, Prescaled, Result, RoadCourse, RoadPicture};

use super::colours;

/// What the course can place, in the order of the scene's list, and then the traffic.
const PROPS: [&str; 6] = ["pine", "maple", "chalet", "rock", "sign", "flag"];
const VEHICLES: [&str; 2] = ["coupe", "van"];
/// Up to a quarter, each size has a sprite. The hardware scales the last two to fit.
const SCALES: [f64; 11] = [0.04, 0.06, 0.08, 0.1, 0.125, 0.15, 0.18, 0.21, 0.25, 0.5, 1.0];

pub fn convert(art: &mut Module) -> Result {
    let road = Picture::plain16(RoadPicture::draw(&open("section")?)?.image(), 0..2)?;
    let valley = Picture::plain16(&open("valley")?, 2..3)?;
    let peaks = Picture::plain16(&open("peaks")?, 3..4)?;
    art.add("ROAD", &road).add("VALLEY", &valley).add("PEAKS", &peaks);
    art.add("COURSE", &RoadCourse::open("gfx/road/course.txt", &PROPS)?);

    colours::ramp(art, "SKY", "gfx/road/sky.png", 84)?;
    colours::ramp(art, "LIGHT_GRASS", "gfx/road/light-grass.png", 128)?;
    colours::ramp(art, "DARK_GRASS", "gfx/road/dark-grass.png", 128)?;
    colours::palettes(art, "LIVERIES", "gfx/road/liveries.png")?;

    for name in PROPS.into_iter().chain(VEHICLES) {
        let image = open(name)?;
        let foot = (image.width() / 2, image.height().saturating_sub(4));
        art.add(&name.to_uppercase(), &Prescaled::with_anchor(&image, &SCALES, foot)?);
    }
    let lettering = [("digits", 16, 16), ("labels", 32, 8), ("notices", 32, 16)];
    crate::sheets(art, "road", &lettering)?;
    crate::sheets(art, "road", &[("player", 64, 64), ("dust", 16, 16)])?;
    crate::screen("road").picture(&road).picture(&valley).picture(&peaks).check()
}

fn open(name: &str) -> Result<Image> {
    Image::open(format!("gfx/road/{name}.png"))
}
