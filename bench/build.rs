//! Converts the cartridge's art for the benchmarks that show it.

use rasterline_assets::{
    Dither, Floor, Image, Mask, Module, Painting, Picture, Prescaled, Result, RoadCourse,
    RoadPicture, TiledMap, TwisterStrip,
};

fn main() -> Result {
    floor()?;
    course()?;
    mask()?;
    road()?;
    gallery()?;
    world()
}

fn floor() -> Result {
    let open = |name| Image::open(format!("../gfx/floor/{name}.png"));
    let boards = Floor::new(512, 64).rates(1035.5, 13.83).draw(&open("boards")?)?;
    let mut art = Module::new();
    art.add("STAGE", &Picture::plain16(&Image::stack(&[&open("wall")?, boards.image()])?, 0..8)?);
    art.table("RATES", boards.rates());
    art.write("floor.rs")
}

fn course() -> Result {
    let course = TiledMap::open("../gfx/plane/tour/course.tmx")?.affine(0..128)?;
    Module::new().add("COURSE", &course).write("course.rs")
}

fn mask() -> Result {
    let skull = Mask::new(&Image::open("../gfx/curtain/skull.png")?)?;
    Module::new().add("MASK", &skull).write("mask.rs")
}

fn road() -> Result {
    let road = RoadPicture::draw(&Image::open("../gfx/road/section.png")?)?;
    let mut art = Module::new();
    art.add("ROAD", &Picture::plain16(road.image(), 0..2)?);
    art.add("COURSE", &RoadCourse::open("road.txt", &[])?);
    art.write("road.rs")
}

fn gallery() -> Result {
    let open = |name| Image::open(format!("../gfx/gallery/{name}.png"));
    let planet = Picture::affine(&open("globe/planet")?, 0..64)?;
    Module::new().add("PLANET", &planet).write("globe.rs")?;
    let strip = TwisterStrip::new(64, 256).draw(&open("twister/faces")?)?;
    Module::new().add("STRIP", &Picture::plain256(&strip, 0..256)?).write("twister.rs")?;
    let lake = Painting::open("../gfx/gallery/painting/lake.png", 16..48, Dither::Diffused)?;
    Module::new().add("LAKE", &lake).write("painting.rs")?;
    let rock = Picture::affine(&open("tunnel/rock")?, 0..32)?;
    Module::new().add("ROCK", &rock).write("tunnel.rs")
}

fn world() -> Result {
    let open = |name| Image::open(format!("../gfx/plane/plain/{name}.png"));
    let scales: Vec<_> = (0..12).map(|size| 0.25_f64.powf(f64::from(size) / 11.0)).collect();
    let mut art = Module::new();
    art.add("GROUND", &Picture::affine(&open("ground")?, 0..128)?);
    art.add("SKY", &Picture::plain16(&open("sky")?, 8..15)?);
    art.add("PILLAR", &Prescaled::new(&open("pillar")?, &scales)?);
    art.write("world.rs")
}
