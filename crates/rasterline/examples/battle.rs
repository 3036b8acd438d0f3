//! A battle's backdrop: two blended layers, each distorted on both axes, with cycling colours.
#![no_std]
#![no_main]

use agb::display::Priority;
use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat,
};
use agb::fixnum::{Num, num};
use rasterline::effects::{Backdrop, Distortion, Drift, PaletteCycle};
use rasterline::{Colour, agb::Raster};

static EMBER: [Colour; 7] =
    shades([0x300858, 0x601078, 0xA82080, 0xF04868, 0xF8A048, 0xC03878, 0x681070]);
static TIDE: [Colour; 7] =
    shades([0x000020, 0x001050, 0x004090, 0x0898C8, 0x70F0E0, 0x0868A8, 0x001858]);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let rings = pattern(Priority::P0, 1, |x, y| (x * x + y * y).isqrt() / 3);
    let diamonds = pattern(Priority::P1, 8, |x, y| (x + y) / 4);
    let mut cycles = [PaletteCycle::new(1, &EMBER, 5), PaletteCycle::new(8, &TIDE, 7)];
    let mut swirls = [
        [
            Backdrop::new(Distortion::Horizontal, 10, 110),
            Backdrop::new(Distortion::Vertical, 6, 90),
        ],
        [
            Backdrop::new(Distortion::Interlaced, 4, 200),
            Backdrop::new(Distortion::Vertical, 9, 140),
        ],
    ];
    for (swirl, rate) in swirls.as_flattened_mut().iter_mut().zip([2, 1, 3, -1]) {
        swirl.drift = Drift {
            amplitude: Num::from_raw(5 * rate),
            step: Num::from_raw(rate.signum()),
            squeeze: Num::from_raw(90 * rate),
        };
        swirl.speed = Num::from_raw(400 + 90 * rate);
    }
    let mut raster = Raster::new();

    loop {
        for _ in 0..240 {
            let mut frame = raster.frame(&mut gfx);
            let layers = [frame.background(&rings), frame.background(&diamonds)];
            let mut blend = frame.blend().alpha(num!(0.625), num!(0.625));
            blend.enable_background(agb::display::Layer::Top, layers[0]);
            blend.enable_background(agb::display::Layer::Bottom, layers[1]);
            for (layer, swirls) in layers.into_iter().zip(&mut swirls) {
                for swirl in swirls {
                    swirl.show(&mut frame, layer);
                    swirl.advance(1);
                }
            }
            frame.commit().expect("the effects fit");
            for cycle in &mut cycles {
                cycle.load(&mut gfx);
                cycle.advance(1);
            }
        }
        for swirl in swirls.as_flattened_mut() {
            swirl.drift = -swirl.drift;
        }
    }
}

const fn shades(hex: [u32; 7]) -> [Colour; 7] {
    let (mut colours, mut index) = ([Colour::BLACK; 7], 0);
    while index < 7 {
        colours[index] = Colour::hex(hex[index]);
        index += 1;
    }
    colours
}

/// Squares of 64 pixels in seven colours from `first` on. `band` counts out from a square's centre.
fn pattern(priority: Priority, first: u8, band: fn(usize, usize) -> usize) -> RegularBackground {
    let quarter: [_; 16] = core::array::from_fn(|index| {
        let mut tile = DynamicTile16::new();
        for (x, y) in (0..64).map(|pixel| (pixel % 8, pixel / 8)) {
            tile.set_pixel(x, y, first + (band(index % 4 * 8 + x, index / 4 * 8 + y) % 7) as u8);
        }
        tile
    });
    let size = RegularBackgroundSize::Background32x32;
    let mut background = RegularBackground::new(priority, size, TileFormat::FourBpp);
    let fold = |tile: i32| if tile & 4 == 0 { (3 - tile % 4, true) } else { (tile % 4, false) };
    for (x, y) in (0..32 * 32).map(|cell| (cell % 32, cell / 32)) {
        let ((column, left), (row, above)) = (fold(x), fold(y));
        let tile = &quarter[(4 * row + column) as usize];
        background.set_tile_dynamic16((x, y), tile, TileEffect::new(left, above, 0));
    }
    background
}
