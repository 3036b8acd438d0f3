//! Converts the pictures in `gfx/`, whenever one changes.

use rasterline_assets::{Image, Module, Picture, Result, Sprites};

fn main() -> Result {
    let mut art = Module::new();
    art.add("REEF", &Picture::plain16(&Image::open("gfx/reef.png")?, 0..8)?); // palette banks 0 to 7
    art.add("DIVER", &Sprites::new(&Image::open("gfx/diver.png")?, 32, 32)?);
    art.add("JELLYFISH", &Sprites::new(&Image::open("gfx/jellyfish.png")?, 16, 16)?);
    art.add("PEARL", &Sprites::new(&Image::open("gfx/pearl.png")?, 16, 16)?);
    art.write("art.rs")
}
