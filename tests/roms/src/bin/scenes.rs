//! A game whose scenes each take all the maps, tiles, sprites and sprite palettes that agb has, in
//! pieces of random sizes. It logs `all loaded` at its end.
//!
//! Right, Up and A, held at boot, are the bits of how many maps it makes before its `Raster`. With B
//! it drops every other one before that too.
#![no_std]
#![no_main]
#![feature(allocator_api)]

extern crate alloc;

use alloc::{vec, vec::Vec};
use core::hint::black_box;

use agb::display::object::{DynamicSprite16, PaletteVramSingle, Size, SpriteVram};
use agb::display::tiled::{
    DynamicTile16, DynamicTile256, RegularBackground, RegularBackgroundSize, TileFormat,
};
use agb::display::{Palette16, Priority, Rgb15};
use agb::input::{Button, ButtonState};
use fastrand::Rng;
use rasterline::agb::Raster;

#[expect(dead_code, reason = "only a sprite is wanted")]
mod art {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

static PALETTES: [Palette16; 16] = [const { Palette16::new([Rgb15::BLACK; 16]) }; 16];

fn map(blocks: usize) -> RegularBackground {
    let size = match blocks {
        1 => RegularBackgroundSize::Background32x32,
        2 => RegularBackgroundSize::Background64x32,
        _ => RegularBackgroundSize::Background64x64,
    };
    RegularBackground::new(Priority::P0, size, TileFormat::FourBpp)
}

/// Random sizes that add up to `total`. The first of `sizes` must be 1.
fn pieces(random: &mut Rng, sizes: &[usize], mut total: usize) -> Vec<usize> {
    let mut pieces = Vec::new();
    while total > 0 {
        let size = sizes[random.usize(..sizes.partition_point(|&size| size <= total))];
        pieces.push(size);
        total -= size;
    }
    pieces
}

fn sprite(tiles: usize, palette: &PaletteVramSingle) -> SpriteVram {
    let size = match tiles {
        1 => Size::S8x8,
        16 => Size::S32x32,
        _ => Size::S64x64,
    };
    DynamicSprite16::new_in(size, agb::ExternalAllocator).to_vram(palette.clone())
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let held = |button| ButtonState::current().is_pressed(button);
    let bits = [Button::A, Button::Up, Button::Right].map(held);
    let count = bits.into_iter().fold(0, |count, bit| 2 * count + usize::from(bit));
    let mut early = Vec::from_iter((0..count).map(|_| Some(map(1))));
    if held(Button::B) {
        early.iter_mut().step_by(2).for_each(|map| *map = None);
    }
    let mut raster = Raster::new();
    drop(early);

    // The second request of each pair is more than was never used.
    for kibibytes in [100, 150] {
        black_box(vec![0_u8; kibibytes << 10]);
    }
    let _status_bar = map(1);
    black_box([map(2), map(1)]);
    black_box([map(4), map(2)]);

    let mut random = Rng::with_seed(count as u64);
    for scene in 0..4 {
        raster.unload(&mut gfx);
        // Scenes take turns to leave every palette in agb's cache, and to need them all without it.
        let palettes = raster.in_vblank(|| {
            Vec::from_iter(PALETTES[1..].iter().map(|palette| match scene % 2 {
                0 => PaletteVramSingle::new(palette),
                _ => PaletteVramSingle::try_allocate_new(palette).expect("a palette is free"),
            }))
        });
        // A sprite that agb's cache keeps, in the middle of the others.
        let mut load = |total| {
            let sizes = pieces(&mut random, &[1, 16, 64], total);
            Vec::from_iter(sizes.into_iter().map(|tiles| sprite(tiles, &palettes[0])))
        };
        let below = load(300 + 7 * scene);
        let lamp = raster.in_vblank(|| SpriteVram::from(art::BLINK.sprite(0)));
        let sprites = (below, lamp, load(722 - 7 * scene));

        let maps = Vec::from_iter(pieces(&mut random, &[1, 2, 4], 6).into_iter().map(map));
        let affine = random.usize(..256);
        let plain_tiles = Vec::from_iter((0..1022 - 2 * affine).map(|_| DynamicTile16::new()));
        let affine_tiles = Vec::from_iter((0..affine).map(|_| DynamicTile256::new_affine()));
        raster.frame(&mut gfx).commit().expect("there is no effect");
        drop((sprites, maps, plain_tiles, affine_tiles));
    }
    agb::println!("all loaded");
    loop {
        agb::halt();
    }
}
