//! The art of the `sunset` scene.

use rasterline_assets::{Image, Module, Picture, Result};

use super::colours;

pub fn convert(art: &mut Module) -> Result {
    let open = |name| Image::open(format!("gfx/sunset/{name}.png"));
    let sun = Picture::plain16(&open("sun")?, 0..1)?;
    let clouds = Picture::plain16(&open("clouds")?, 1..6)?;
    let land = Picture::plain16(&open("land")?, 6..15)?;
    art.add("SUN", &sun).add("CLOUDS", &clouds).add("LAND", &land);
    crate::sheets(art, "sunset", &[("boat", 32, 32), ("gull", 16, 16), ("palm", 64, 64)])?;
    colours::ramp(art, "AIR", "gfx/sunset/air.png", 160)?;
    colours::ramp(art, "GLOW", "gfx/sunset/glow.png", 160)?;
    crate::screen("sunset").picture(&sun).picture(&clouds).picture(&land).check()
}
