//! Converts the cartridge's art for the benchmarks that show it.

use rasterline_assets::{Floor, Image, Module, Picture, Result};

fn main() -> Result {
    floor()
}

fn floor() -> Result {
    let open = |name| Image::open(format!("../gfx/floor/{name}.png"));
    let boards = Floor::new(512, 64).rates(1035.5, 13.83).draw(&open("boards")?)?;
    let mut art = Module::new();
    art.add("STAGE", &Picture::plain16(&Image::stack(&[&open("wall")?, boards.image()])?, 0..8)?);
    art.table("RATES", boards.rates());
    art.write("floor.rs")
}
