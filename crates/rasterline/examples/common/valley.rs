//! The picture that the stock effects' examples share, loaded with agb's own macro.

use agb::display::{
    Graphics, Priority,
    tiled::{RegularBackground, RegularBackgroundSize, TileFormat},
};

agb::include_background_gfx!(mod art, "68a8f0", VALLEY => deduplicate "examples/common/valley.png");

/// Sets the palette, and returns a valley 256 pixels wide. Its sky is the backdrop.
pub fn load(gfx: &mut Graphics) -> RegularBackground {
    let size = RegularBackgroundSize::Background32x32;
    let mut background = RegularBackground::new(Priority::P1, size, TileFormat::FourBpp);
    // `fill_with` would leave out the two columns that a scrolled line brings into view. The rows
    // below the picture repeat the ones above, for lines that are moved up or down.
    for y in 0..32 {
        let row = if y < 20 {
            y
        } else if y < 26 {
            39 - y
        } else {
            31 - y
        };
        for x in 0..32 {
            let tile = art::VALLEY.tile_settings[32 * row + x].vflip(y >= 20);
            background.set_tile((x as i32, y as i32), &art::VALLEY.tiles, tile);
        }
    }
    gfx.set_background_palettes(art::PALETTES);
    background
}
