//! The panel's palette, frame and two fonts.

use rasterline_assets::{Error, Image, Module, Result};

const PALETTE: &str = "gfx/panel/palette.png";
const FRAME: &str = "gfx/panel/frame.png";
/// Glyphs across a font's picture. Each has a cell 8 px wide.
const GLYPHS_ACROSS: usize = 16;
/// The advance of a glyph with no ink, in px.
const SPACE: u8 = 3;

pub fn convert(art: &mut Module) -> Result {
    let swatches = open(PALETTE, 16, 1)?;
    let palette: Vec<_> = (0..16).map(|x| swatches.colour(x, 0)).collect();
    art.table("PALETTE", &palette.iter().map(|colour| colour.unwrap_or(0)).collect::<Vec<_>>());
    art.table("FRAME", &frame(&palette)?);
    font(art, "TEXT", &open("gfx/panel/font.png", 128, 56)?, 8);
    font(art, "TITLE", &open("gfx/panel/title-font.png", 128, 64)?, 16);
    Ok(())
}

fn open(path: &str, width: usize, height: usize) -> Result<Image> {
    let image = Image::open(path)?;
    match (image.width(), image.height()) {
        size if size == (width, height) => Ok(image),
        (w, h) => Err(Error::new(path, format!("is {w}x{h} px, but must be {width}x{height}"))),
    }
}

/// A word for each row of each tile, with four bits a pixel.
fn frame(palette: &[Option<u16>]) -> Result<Vec<u32>> {
    let image = open(FRAME, 80, 8)?;
    let mut rows = vec![0; image.width()];
    for (x, y) in (0..image.width()).flat_map(|x| (0..8).map(move |y| (x, y))) {
        let Some(entry) = palette.iter().position(|&colour| colour == image.colour(x, y)) else {
            return Err(Error::new(FRAME, format!("the colour at {x}, {y} is not in {PALETTE}")));
        };
        rows[x / 8 * 8 + y] |= (entry as u32) << (x % 8 * 4);
    }
    Ok(rows)
}

/// Declares `NAME_INK`, with a word for every four rows of each glyph (a byte a row, the leftmost
/// pixel lowest), and `NAME_ADVANCES`, which leave a pixel after each glyph's ink.
fn font(art: &mut Module, name: &str, image: &Image, height: usize) {
    let (mut ink, mut advances) = (Vec::new(), Vec::new());
    for glyph in 0..GLYPHS_ACROSS * image.height() / height {
        let (left, top) = (glyph % GLYPHS_ACROSS * 8, glyph / GLYPHS_ACROSS * height);
        let row = |y| (0..8).map(|x| u8::from(image.colour(left + x, y).is_some()) << x).sum();
        let rows: Vec<u8> = (top..top + height).map(row).collect();
        ink.extend(rows.as_chunks().0.iter().map(|&rows| u32::from_le_bytes(rows)));
        advances.push(rows.iter().max().unwrap().checked_ilog2().map_or(SPACE, |x| x as u8 + 2));
    }
    art.table(&format!("{name}_INK"), &ink).table(&format!("{name}_ADVANCES"), &advances);
}
