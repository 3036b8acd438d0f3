//! The work of the `water` benchmark: 96 colours at a line that bobs between lines 40 and 120, two
//! layers that ripple below it, a sprite, and a 48-line gradient that it passes behind.

use agb::display::object::{DynamicSprite16, Object, PaletteVramSingle, Size};
use agb::display::{Graphics, Palette16, Rgb15};
use rasterline::effects::{Gradient, Wave};
use rasterline::{Angle, Colour, ColourBlock, Target, agb::Raster, maths::sin};

use crate::wave::bars;

static UNDERWATER: [Colour; 96] = [Colour::hex(0x30_90_C8); 96];
static BOX: Gradient = Gradient::new(&[(56, Colour::hex(0x10_10_80)), (103, Colour::BLACK)]);
static HERO: Palette16 = Palette16::new([Rgb15(0x021F); 16]);

/// Runs it, and calls `before_commit` when each frame is ready.
#[inline]
pub fn run(mut gfx: Graphics, mut before_commit: impl FnMut()) -> ! {
    let mut backgrounds = [bars(&mut gfx), bars(&mut gfx)];
    backgrounds[1].set_scroll_pos((12, 0));
    let mut tile = DynamicSprite16::new(Size::S16x16);
    tile.clear(1);
    let mut hero = Object::new(tile.to_vram(PaletteVramSingle::new(&HERO)));
    let mut raster = Raster::new();
    let mut ripples = core::hint::black_box([Wave::new(3, 24), Wave::new(2, 40)]);
    let mut swell = Angle::from_raw(0);
    loop {
        swell += Angle::from_raw(300);
        let surface = 80 + (sin(swell) * 40).round();

        let mut frame = raster.frame(&mut gfx);
        for (background, ripple) in backgrounds.iter().zip(&mut ripples) {
            let layer = frame.background(background);
            ripple.on(surface..160).show(&mut frame, layer.scroll_x());
            ripple.advance(1);
        }
        ColourBlock::new(0..96).from_line(&mut frame, surface, &UNDERWATER);
        BOX.show(&mut frame, Target::background_colour(241));
        hero.set_pos((112, surface - 8)).show(&mut frame);
        before_commit();
        frame.commit().expect("the water fits");
    }
}
