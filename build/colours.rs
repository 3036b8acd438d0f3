//! Tables of colours, which scenes keep as small pictures.

use rasterline_assets::{Error, Image, Key, Module, Result};

/// The colours of the top left `width` by `height` pixels, or of all of them.
fn read(path: &str, size: Option<(usize, usize)>) -> Result<Vec<Vec<u16>>> {
    // Every pixel is a colour here, even the magenta that stands in a palette's unused entry 0.
    let image = Image::open_keyed(path, Key::None)?;
    let (width, height) = size.unwrap_or((image.width(), image.height()));
    let image = image.crop(0, 0, width, height)?;
    let colour = |x, y| {
        let cause = || format!("pixel ({x}, {y}) is transparent, but must be a colour");
        image.colour(x, y).ok_or_else(|| Error::new(path, cause()))
    };
    (0..height).map(|y| (0..width).map(|x| colour(x, y)).collect()).collect()
}

/// Declares a palette cycle, with a row of colours for each row of the picture. The first row is
/// the colours as the tiles have them.
pub fn cycle(art: &mut Module, name: &str, path: &str) -> Result {
    let rows: Vec<_> = read(path, None)?.iter().map(|row| format!("&{row:?}")).collect();
    art.code(&format!("pub static {name}: &[&[u16]] = &[{}];", rows.join(", ")));
    Ok(())
}

/// Declares a `Colour` for each of `lines`, from the picture's left edge.
pub fn ramp(art: &mut Module, name: &str, path: &str, lines: usize) -> Result {
    let colours: String = read(path, Some((1, lines)))?.iter().map(|row| colour(row[0])).collect();
    art.code(&format!("pub static {name}: [rasterline::Colour; {lines}] = [{colours}];"));
    Ok(())
}

/// Declares two `Colour`s for each of `lines`, from two stripes that are 8 px wide.
pub fn ramp_pair(art: &mut Module, name: &str, path: &str, lines: usize) -> Result {
    let pair = |row: &Vec<u16>| format!("[{}{}],", colour(row[0]), colour(row[8]));
    let pairs: String = read(path, Some((16, lines)))?.iter().map(pair).collect();
    art.code(&format!("pub static {name}: [[rasterline::Colour; 2]; {lines}] = [{pairs}];"));
    Ok(())
}

/// Declares three sprite palettes, a row each, in the order of an indexed sheet's own.
pub fn palettes(art: &mut Module, name: &str, path: &str) -> Result {
    let palette = |row| format!("rasterline::agb::art::sprite_palette({row:?}),");
    let palettes: String = read(path, Some((16, 3)))?.iter().map(palette).collect();
    art.code(&format!("pub static {name}: [agb::display::Palette16; 3] = [{palettes}];"));
    Ok(())
}

fn colour(bits: u16) -> String {
    format!("rasterline::Colour::from_bits({bits}),")
}
