//! The work of the wave benchmarks: a moving sine wave on one scroll register, on 160 lines.

use agb::display::{
    Graphics, Priority, Rgb15,
    tiled::{DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat},
};
use rasterline::{Backend, agb::Raster, effects::Wave};

/// In pixels.
pub const AMPLITUDE: i32 = 12;
/// In lines.
pub const WAVELENGTH: i32 = 64;

/// Upright bars, which show a wave plainly.
pub fn bars(gfx: &mut Graphics) -> RegularBackground {
    gfx.set_background_palette_colour_256(1, Rgb15::WHITE);
    let size = RegularBackgroundSize::Background32x32;
    let mut background = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    let tile = DynamicTile16::new().fill_with(1);
    for cell in (0..32 * 32).step_by(4) {
        background.set_tile_dynamic16((cell % 32, cell / 32), &tile, TileEffect::default());
    }
    background
}

/// Runs the wave on Rasterline.
pub fn run(mut gba: agb::Gba, backend: Backend) -> ! {
    let mut gfx = gba.graphics.get();
    let background = bars(&mut gfx);
    let mut raster = Raster::new();
    raster.set_backend(backend);
    // As in a game that tunes its wave, the compiler cannot know the parameters.
    let mut wave = core::hint::black_box(Wave::new(AMPLITUDE, WAVELENGTH));
    loop {
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&background);
        wave.show(&mut frame, layer.scroll_x());
        frame.commit().expect("a wave fits");
        wave.advance(1);
    }
}
