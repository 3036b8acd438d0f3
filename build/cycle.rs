//! Palette cycles, which `field` and `shooter` keep as small pictures.

use rasterline_assets::{Error, Image, Module, Result};

/// Declares `NAME`, with a row of colours for each row of the picture. The first row is the
/// colours as the tiles have them.
pub fn add(art: &mut Module, name: &str, path: &str) -> Result {
    let image = Image::open(path)?;
    let row = |y| (0..image.width()).map(|x| image.colour(x, y)).collect::<Option<Vec<_>>>();
    let rows: Option<Vec<_>> = (0..image.height()).map(row).collect();
    let rows = rows.ok_or_else(|| Error::new(path, "a cycle's colours cannot be transparent"))?;
    let rows: Vec<_> = rows.iter().map(|row| format!("&{row:?}")).collect();
    art.code(&format!("pub static {name}: &[&[u16]] = &[{}];", rows.join(", ")));
    Ok(())
}
