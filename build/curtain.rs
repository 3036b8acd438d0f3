//! The art of the `curtain` scene. The hero and the wizard are those of `field`.

use rasterline_assets::{Image, Mask, Module, Picture, Result};

use super::colours;

pub fn convert(art: &mut Module) -> Result {
    let open = |name: &str| Image::open(format!("gfx/curtain/{name}.png"));
    let mut pictures = Vec::new();
    for (name, banks) in
        [("bar", 0..1), ("glade", 1..9), ("pond", 9..10), ("ruins", 10..12), ("clouds", 12..13)]
    {
        let picture = Picture::plain16(&open(name)?, banks)?;
        art.add(&name.to_uppercase(), &picture);
        pictures.push(picture);
    }
    art.add("SKULL", &Mask::new(&open("skull")?)?);
    colours::ramp(art, "DUSK", "gfx/curtain/dusk.png", 80)?;
    crate::sheets(art, "curtain", &[("names", 32, 16), ("slime", 32, 32), ("toadstool", 64, 64)])?;
    crate::sheets(art, "field/32", &[("hero", 32, 32), ("wizard", 32, 32)])?;
    pictures
        .iter()
        .fold(crate::screen("curtain"), |screen, picture| screen.picture(picture))
        .check()
}
