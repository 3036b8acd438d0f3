//! The art of the `plane` scene.

use rasterline_assets::{Error, Image, Module, Picture, Prescaled, Result, Screen, TiledMap};

use super::{colours, multiboot};

pub fn convert(art: &mut Module) -> Result {
    plain(art)?;
    kart(art)?;
    tour(art)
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
        let (picture, sizes) = multiboot::either((name, sizes), ("pillar", 9));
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
    let sheets = [("player", 64, 64), ("figures", 16, 16), ("words", 32, 16), ("divider", 32, 8)];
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

fn tour(art: &mut Module) -> Result {
    const COURSE: &str = "gfx/plane/tour/course.tmx";
    let course = TiledMap::open(COURSE)?;
    if (course.width(), course.height(), course.cell_size()) != (256, 256, 16) {
        return Err(Error::new(COURSE, "must be 256x256 cells of 16 px"));
    }
    let ground = course.affine(0..128)?;
    art.add("TOUR_GROUND", &ground).add("SKYWAY", &course);
    sky(art, "tour", crate::screen("tour").affine_map(&ground))?;
    let craft = [("craft", 64, 32), ("shade", 64, 32), ("jets", 16, 16)];
    crate::sheets(art, "plane/tour", &craft)?;
    crate::sheets(art, "plane/tour", &[("chart", 64, 64), ("dots", 8, 8), ("unit", 32, 8)])?;
    for (name, sizes) in [("pylon", 13), ("sign", 10)] {
        art.add(&name.to_uppercase(), &standing(&open(&format!("tour/{name}"))?, 0.26, sizes)?);
    }
    let rival = open("tour/rival")?;
    // Rivals are mostly seen from behind, and video memory has no room for as many of the others.
    for (view, sizes) in [10, 8, 6, 4, 4].into_iter().enumerate() {
        art.add(
            &format!("FOE_{view}"),
            &standing(&rival.crop(48 * view, 0, 48, 32)?, 0.16, sizes)?,
        );
    }
    colours::palettes(art, "TOUR_LIVERIES", "gfx/plane/tour/liveries.png")
}

/// A variant's ground, and its sky.
fn landscape(art: &mut Module, variant: &str, ground: &Image) -> Result {
    let ground = Picture::affine(ground, 0..128)?;
    art.add(&format!("{}_GROUND", variant.to_uppercase()), &ground);
    sky(art, variant, crate::screen(variant).picture(&ground))
}

/// A variant's sky, which must fit the `screen`, the air's colour from 160 lines above the horizon
/// to as far below it, and the props' palettes in deepening haze.
fn sky(art: &mut Module, variant: &str, screen: Screen) -> Result {
    let name = variant.to_uppercase();
    let sky = Picture::plain16(&open(&format!("{variant}/sky"))?, 8..15)?;
    art.add(&format!("{name}_SKY"), &sky);
    colours::ramp(art, &format!("{name}_AIR"), &format!("gfx/plane/{variant}/air.png"), 320)?;
    colours::palettes(art, &format!("{name}_HAZES"), &format!("gfx/plane/{variant}/hazes.png"))?;
    screen.picture(&sky).check()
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
