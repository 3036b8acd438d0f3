//! The art of the `swarm` scene.

use rasterline_assets::{Image, Module, Picture, Result};

/// Each variant's backdrop: the front layer, and the back one.
const BACKDROPS: [[&str; 2]; 3] = [["comb", "ripples"], ["lattice", "pools"], ["scales", "flames"]];

pub fn convert(art: &mut Module) -> Result {
    let picture = |name: &str, bank: usize| {
        Picture::plain16(&Image::open(format!("gfx/swarm/{name}.png"))?, bank..bank + 1)
    };
    let bar = picture("bar", 2)?;
    art.add("BAR", &bar);
    for names in BACKDROPS {
        let [front, back] = [picture(names[0], 0)?, picture(names[1], 1)?];
        art.add(&names[0].to_uppercase(), &front).add(&names[1].to_uppercase(), &back);
        crate::screen(names[0]).picture(&front).picture(&back).picture(&bar).check()?;
    }
    let sheets = [
        ("boss", 64, 64),
        ("bullets", 8, 8),
        ("ship", 16, 16),
        ("shot", 16, 16),
        ("blast", 32, 32),
    ];
    crate::sheets(art, "swarm", &sheets)
}
