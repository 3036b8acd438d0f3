//! Converts the art in `gfx/`. Each scene has a module in `build/`, and gets one in `OUT_DIR`.

use rasterline_assets::{Image, Module, Result, Screen, Sprites};

mod build {
    pub mod colours;
    pub mod curtain;
    pub mod field;
    pub mod flash;
    pub mod floor;
    pub mod gallery;
    pub mod ground;
    pub mod multiboot;
    pub mod panel;
    pub mod plane;
    pub mod road;
    pub mod shooter;
    pub mod sunset;
    pub mod swarm;
    pub mod water;
    pub mod wobble;
}

type Convert = fn(&mut Module) -> Result;

const SCENES: [(&str, Convert); 13] = [
    ("floor", build::floor::convert),
    ("plane", build::plane::convert),
    ("wobble", build::wobble::convert),
    ("ground", build::ground::convert),
    ("flash", build::flash::convert),
    ("field", build::field::convert),
    ("shooter", build::shooter::convert),
    ("sunset", build::sunset::convert),
    ("water", build::water::convert),
    ("swarm", build::swarm::convert),
    ("road", build::road::convert),
    ("curtain", build::curtain::convert),
    ("gallery", build::gallery::convert),
];

fn main() -> Result {
    write("panel", build::panel::convert)?;
    for (scene, convert) in SCENES {
        if std::env::var_os(format!("CARGO_FEATURE_{}", scene.to_uppercase())).is_some() {
            write(scene, convert)?;
        }
    }
    Ok(())
}

fn write(name: &str, convert: Convert) -> Result {
    let mut art = Module::new();
    convert(&mut art)?;
    art.write(&format!("{name}.rs"))
}

/// Declares sheets of sprites from a folder of `gfx`. Each is a name, and the size of its frames.
fn sheets(art: &mut Module, folder: &str, sheets: &[(&str, usize, usize)]) -> Result {
    for &(name, width, height) in sheets {
        let sheet = Image::open(format!("gfx/{folder}/{name}.png"))?;
        art.add(&name.to_uppercase(), &Sprites::new(&sheet, width, height)?);
    }
    Ok(())
}

/// A screen with nothing on it but the panel.
fn screen<'a>(name: &str) -> Screen<'a> {
    Screen::new(name).reserve_tiles(128).reserve_map_bytes(2048).reserve_banks(15..16)
}
