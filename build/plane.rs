//! The art of the `plane` scene.

use rasterline_assets::{Error, Image, Module, Picture, Prescaled, Result, TiledMap};

use super::{colours, multiboot};

pub fn convert(art: &mut Module) -> Result {
    plain(art)?;
    kart(art)
}

fn plain(art: &mut Module) -> Result {
    landscape(art, "plain", &open("plain/ground")?)?;
    art.add(
        "HERO",
        &multiboot::frames(&open("plain/hero")?, 64, &[0, 0, 0, 0, 4, 4, 4, 4, 4, 4, 4, 4])?,
    );
    crate::sheets(art, "plane/plain", &[("shadow", 32, 16)])?;
    // More sizes would not leave the hero room in video memory.
    for (name, sizes) in [("pillar", 12), ("mushroom", 9), ("beacon", 9)] {
        let (picture, sizes) = multiboot::either((name, sizes), ("pillar", 12));
        art.add(&name.to_uppercase(), &standing(&open(&format!("plain/{picture}"))?, 0.25, sizes)?);
    }
    Ok(())
}

fn kart(art: &mut Module) -> Result {
    const COURSE: &str = "gfx/plane/kart/course.tmx";
    let course = TiledMap::open(COURSE)?;
    if (course.width(), course.height(), course.cell_size()) != (64, 64, 8) {
        return Err(Error::new(COURSE, "must be 64x64 cells of 8 px"));
    }
    landscape(art, "kart", &course.image()?)?;
    art.add("COURSE", &course);
    let sheets = [("player", 64, 64), ("figures", 16, 16), ("words", 32, 16)];
    crate::sheets(art, "plane/kart", &sheets)?;
    for (name, sizes) in [("palm", 12), ("tyres", 8), ("flag", 8)] {
        art.add(&name.to_uppercase(), &standing(&open(&format!("kart/{name}"))?, 0.14, sizes)?);
    }
    let rival = open("kart/rival")?;
    for view in 0..5 {
        art.add(&format!("RIVAL_{view}"), &standing(&rival.crop(32 * view, 0, 32, 32)?, 0.2, 7)?);
    }
    colours::palettes(art, "LIVERIES", "gfx/plane/kart/liveries.png")
}

/// A variant's ground, sky, the air's colour from 160 lines above the horizon to as far below it,
/// and the props' palettes in deepening haze.
fn landscape(art: &mut Module, variant: &str, ground: &Image) -> Result {
    let name = variant.to_uppercase();
    let ground = Picture::affine(ground, 0..128)?;
    let sky = Picture::plain16(&open(&format!("{variant}/sky"))?, 8..15)?;
    art.add(&format!("{name}_GROUND"), &ground).add(&format!("{name}_SKY"), &sky);
    colours::ramp(art, &format!("{name}_AIR"), &format!("gfx/plane/{variant}/air.png"), 320)?;
    colours::palettes(art, &format!("{name}_HAZES"), &format!("gfx/plane/{variant}/hazes.png"))?;
    crate::screen(variant).picture(&ground).picture(&sky).check()
}

/// A picture at sizes that grow by one ratio from `least` to 1. It stands 4 px above its foot.
fn standing(image: &Image, least: f64, sizes: i32) -> Result<Prescaled> {
    let scale = |size| least.powf(1.0 - f64::from(size) / f64::from(sizes - 1));
    let foot = (image.width() / 2, image.height().saturating_sub(4));
    Prescaled::with_anchor(image, &(0..sizes).map(scale).collect::<Vec<_>>(), foot)
}

fn open(name: &str) -> Result<Image> {
    Image::open(format!("gfx/plane/{name}.png"))
}
