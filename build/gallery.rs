//! The art of the `gallery` scene.

use rasterline_assets::{
    Dither, GlobeShading, Image, Module, Painting, Picture, Result, Sprites, TwisterStrip,
};

use super::colours;

/// The globe's middle on the screen, and its radius.
const CENTRE: (usize, usize) = (120, 102);
const RADIUS: usize = 54;

pub fn convert(art: &mut Module) -> Result {
    globe(art)?;
    twister(art)?;
    tunnel(art)?;
    painting(art)
}

/// The title lies below the sky, on the same layer.
fn globe(art: &mut Module) -> Result {
    let shading = GlobeShading::new(RADIUS);
    let sky = shading.cut_out(&open("globe/sky")?, CENTRE)?;
    let sky = Picture::plain16(&Image::stack(&[&sky, &open("globe/title")?])?, 4..8)?;
    let planet = Picture::affine(&open("globe/planet")?, 16..64)?;
    art.add("SKY", &sky).add("PLANET", &planet);
    art.add("SHADOW", &Sprites::new(&shading.draw()?, 64, 64)?);
    art.code(&format!("pub const CENTRE: (i32, i32) = {CENTRE:?};"));
    art.code(&format!("pub const RADIUS: i32 = {RADIUS};"));
    crate::sheets(art, "gallery/globe", &[("star", 8, 8)])?;
    crate::screen("globe").picture(&planet).picture(&sky).check()
}

fn twister(art: &mut Module) -> Result {
    let strip = TwisterStrip::new(64, 256).shades(10).draw(&open("twister/faces")?)?;
    let strip = Picture::plain256(&strip, 48..240)?;
    let drum = Picture::plain16(&open("twister/drum")?, 1..2)?;
    let lattice = Picture::plain16(&open("twister/lattice")?, 2..3)?;
    art.add("STRIP", &strip).add("DRUM", &drum).add("LATTICE", &lattice);
    crate::screen("twister").picture(&strip).picture(&drum).picture(&lattice).check()
}

fn tunnel(art: &mut Module) -> Result {
    let rock = Picture::affine(&open("tunnel/rock")?, 16..32)?;
    art.add("ROCK", &rock);
    colours::cycle(art, "ROOF", "gfx/gallery/tunnel/roof.png")?;
    crate::sheets(art, "plane/tour", &[("craft", 64, 32)])?;
    crate::screen("tunnel").picture(&rock).check()
}

/// With 24 entries, a line has time for the sky's gradient and a transition too.
fn painting(art: &mut Module) -> Result {
    let lake = Painting::open("gfx/gallery/painting/lake.png", 20..44, Dither::Diffused)?;
    let clouds = Picture::plain16(&open("painting/clouds")?, 3..4)?;
    art.add("LAKE", &lake).add("CLOUDS", &clouds);
    crate::sheets(art, "gallery/painting", &[("sun", 32, 32)])?;
    crate::sheets(art, "sunset", &[("gull", 16, 16)])?;
    crate::screen("painting").picture(lake.picture()).picture(&clouds).check()
}

fn open(name: &str) -> Result<Image> {
    Image::open(format!("gfx/gallery/{name}.png"))
}
