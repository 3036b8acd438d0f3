//! The sprites that the examples share.

use agb::display::object::{DynamicSprite16, Object, PaletteVramSingle, Size};
use agb::display::{Palette16, Rgb15};

/// A square sprite of a lit ball, in shades of a colour.
pub fn load(size: Size, [red, green, blue]: [u16; 3]) -> Object {
    let shade = |level: usize| {
        let level = level as u16;
        let channel = |full: u16| (full * (level + 3) / 13 + 6 * level.saturating_sub(11)).min(31);
        Rgb15(channel(red) | channel(green) << 5 | channel(blue) << 10)
    };
    let palette = PaletteVramSingle::try_allocate_new(&Palette16::new(core::array::from_fn(shade)));
    let (mut sprite, (side, _)) = (DynamicSprite16::new(size), size.to_width_height());
    sprite.clear(0);
    for (x, y) in (0..side * side).map(|pixel| (pixel % side, pixel / side)) {
        // From its middle, where the edge is at 32.
        let [across, down] = [x, y].map(|along| ((64 * along + 32) / side) as i32 - 32);
        if across * across + down * down <= 32 * 32 {
            let from_light = ((across + 12).pow(2) + (down + 12).pow(2)).isqrt();
            sprite.set_pixel(x, y, (15 - from_light * 2 / 7) as u8);
        }
    }
    Object::new(sprite.to_vram(palette.expect("a palette is free")))
}
