//! Sprites on the `gba` crate: 300 squares in 112 entries of OAM, and one that leans by line.
#![no_std]
#![no_main]

use gba::prelude::*;
use rasterline::{Look, Multiplexer, SpriteEntry, gba::Raster};
use rasterline_gba_examples as _;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    OBJ_PALETTE.index(1).write(Color::from_rgb(8, 20, 31));
    OBJ_PALETTE.index(17).write(Color::from_rgb(31, 24, 4));
    OBJ_TILES.iter().take(16).for_each(|tile| tile.write([0x1111_1111; 8]));
    OBJ_ATTR0
        .iter()
        .for_each(|entry| entry.write(ObjAttr0::new().with_style(ObjDisplayStyle::NotDisplayed)));
    let large =
        ObjAttr(ObjAttr0::new(), ObjAttr1::new().with_size(2), ObjAttr2::new().with_palbank(1));
    let [small, large] = [ObjAttr::new(), large].map(Look::from);

    let mut raster = Raster::new();
    let mut squares = Multiplexer::<300>::new(&[small]);
    for time in 0.. {
        let mut frame = raster.frame();
        for row in 0..15 {
            squares.add_all((0..20).map(|x| (12 * x + 2, 11 * row + (time + x) % 8, 0)));
        }
        squares.show(&mut frame);
        let block = SpriteEntry::new(0, large, (104, 64));
        block.x().drive(&mut frame, block.lines(), |line| (line - 80) / 2);
        frame.commit().expect("the effects fit");
        // It is now VBlank, the time for the game's own registers and entries.
        let ObjAttr(first, second, third) = block.into();
        OBJ_ATTR0.index(0).write(first);
        OBJ_ATTR1.index(0).write(second);
        OBJ_ATTR2.index(0).write(third);
        DISPCNT.write(DisplayControl::new().with_show_obj(true).with_obj_vram_1d(true));
    }
    unreachable!()
}
