//! The art and the charts of the `flash` scene.

mod chart;

use rasterline_assets::{Error, Image, Module, Picture, Result, read_text};

/// Each sheet of sprites, with the size of its frames.
const SHEETS: [(&str, usize, usize); 12] = [
    ("notes", 32, 8),
    ("keys", 16, 32),
    ("beams", 32, 64),
    ("turntable", 32, 32),
    ("gauge", 32, 64),
    ("judgements", 64, 32),
    ("labels", 64, 32),
    ("combo", 16, 16),
    ("digits", 8, 8),
    ("cones", 16, 16),
    ("crowd", 64, 32),
    ("dj", 64, 64),
];

pub fn convert(art: &mut Module) -> Result {
    crate::sheets(art, "flash", &SHEETS)?;
    for name in ["autoplay", "play"] {
        let path = format!("sfx/charts/{name}.txt");
        let frames = chart::parse(&read_text(&path)?).map_err(|cause| Error::new(&path, cause))?;
        art.table(&name.to_uppercase(), &frames);
    }
    art.code(&format!("pub const BEAT: usize = {};", chart::BEAT));
    art.code(&format!("pub const GLOW_SHAPES: [[[u8; 32]; 16]; 3] = {:?};", glow_shapes()?));

    // The strip has banks 0 to 7, a map, and eight tiles for each column of its width.
    for (name, strip_columns) in [("cabinet", 17), ("twin", 31)] {
        let picture = Picture::plain16(&Image::open(format!("gfx/flash/{name}.png"))?, 8..15)?;
        art.add(&name.to_uppercase(), &picture);
        let screen = crate::screen("flash").picture(&picture).reserve_banks(0..8);
        screen.reserve_tiles(8 * strip_columns).reserve_map_bytes(2048).check()?;
    }
    Ok(())
}

/// The top halves of the three glows, which stand side by side in grey.
fn glow_shapes() -> Result<Vec<Vec<Vec<u16>>>> {
    const PATH: &str = "gfx/flash/glows.png";
    let glows = Image::open(PATH)?.crop(0, 0, 96, 32)?;
    let grey = |x, y| (glows.colour(x, y).unwrap_or(0) & 31) * 255 / 31;
    let mut pixels = (0..16).flat_map(|y| (0..96).map(move |x| (x, y)));
    if let Some((x, y)) = pixels.find(|&(x, y)| grey(x, y) != grey(x, 31 - y)) {
        let cause = format!("pixels ({x}, {y}) and ({x}, {}) differ", 31 - y);
        return Err(Error::new(PATH, cause + "; a glow's bottom half must mirror its top half"));
    }
    let shape = |left| (0..16).map(|y| (left..left + 32).map(|x| grey(x, y)).collect()).collect();
    Ok([0, 32, 64].map(shape).into())
}
