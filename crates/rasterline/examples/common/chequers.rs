//! The affine background that the mode 7 examples share.

use agb::display::tiled::{
    AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, DynamicTile256,
};
use agb::display::{Graphics, Priority, Rgb15};

/// Sets colours 16 and 17, and returns squares of 16 pixels in them.
pub fn load(gfx: &mut Graphics) -> AffineBackground {
    gfx.set_background_palette_colour_256(16, Rgb15(0x368B));
    gfx.set_background_palette_colour_256(17, Rgb15(0x3334));
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let mut ground = AffineBackground::new(Priority::P1, size, wrap);
    let tiles = [16, 17].map(|colour| DynamicTile256::new_affine().fill_with(colour));
    for square in 0..256 {
        let (x, y) = (square % 16, square / 16);
        ground.set_tile_dynamic256((x, y), &tiles[(x / 2 + y / 2) as usize % 2]);
    }
    ground
}
