//! BG2 is a plain background above the horizon, and an affine one below it.
#![no_std]
#![no_main]

#[path = "common/valley.rs"]
mod valley;

use agb::{
    display::{
        Priority, Rgb15,
        tiled::{
            AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, DynamicTile256,
        },
    },
    fixnum::{Num, vec2},
};
use rasterline::{Affine, Matrix, agb::Raster, effects::ModeSplit};

const HORIZON: i32 = 111;

/// Squares of 16 pixels, in colours 16 and 17.
fn chequers() -> AffineBackground {
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let mut ground = AffineBackground::new(Priority::P1, size, wrap);
    let tiles = [16, 17].map(|colour| DynamicTile256::new_affine().fill_with(colour));
    for square in 0..256 {
        let (x, y) = (square % 16, square / 16);
        ground.set_tile_dynamic256((x, y), &tiles[(x / 2 + y / 2) as usize % 2]);
    }
    ground
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let sky = valley::load(&mut gfx);
    let mut raster = Raster::new();
    let ground = chequers();

    // agb uploads a map when it is shown, and keeps its place to itself: show it once, and ask.
    let mut frame = raster.frame(&mut gfx);
    let layer = frame.background(&sky);
    frame.set_background_palette_colour_256(16, Rgb15(0x368B));
    frame.set_background_palette_colour_256(17, Rgb15(0x3334));
    frame.commit().expect("the effects fit");
    let mut split = ModeSplit::new(0..HORIZON, raster.control(layer));

    loop {
        split.scroll.x = (split.scroll.x + 1) % 256;
        let mut frame = raster.frame(&mut gfx);
        let layer = frame.affine_background(&ground);
        split.show(&mut frame);
        layer.affine().drive(&mut frame, HORIZON..160, |line| {
            let scale = Num::<i32, 8>::new(20) / (line - HORIZON + 8);
            let matrix = Matrix { a: Num::from_raw(scale.to_raw() as i16), ..Matrix::IDENTITY };
            Affine { matrix, origin: vec2(scale * -120 + 2 * split.scroll.x, scale * 100) }
        });
        frame.commit().expect("the effects fit");
    }
}
