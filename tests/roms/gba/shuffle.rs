//! Plays the `shuffle` scenario on the `gba` crate. The first sprite's position tells which step is
//! on screen. Held at boot, A leaves out the effects and the overruns.
#![no_std]
#![no_main]

use gba::prelude::*;
use rasterline::{SpriteEntry, gba::Raster};
use rasterline_gba_examples as _;

#[path = "../src/scenarios/shuffle.rs"]
mod shuffle;
#[path = "../src/scenarios/sprites.rs"]
mod sprites;
use shuffle::{STEPS, Step};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let flat = KEYINPUT.read().a();
    let mut raster = Raster::new();
    raster.in_vblank(|| {
        (0..256)
            .for_each(|entry| BG_PALETTE.index(entry).write(Color(shuffle::first_colour(entry))));
        let hidden = ObjAttr0::new().with_style(ObjDisplayStyle::NotDisplayed);
        (1..128).for_each(|sprite| OBJ_ATTR0.index(sprite).write(hidden));
    });

    for step in (1..=STEPS).map(Step) {
        raster.set_backend(step.backend());
        raster.set_effects(!step.is_paused());
        let mut frame = raster.frame();
        let (plain, affine) = step.layout();
        for index in 0..plain {
            frame.background(index, step.layer(index).scroll());
        }
        for index in 2..2 + affine {
            frame.affine_background(index, step.affine_layer(index).transform());
        }
        if !flat {
            step.show(frame.as_mut());
            step.overruns().for_each(|line| shuffle::spin_until(line, || VCOUNT.read()));
        }
        // The host knows which steps must be refused.
        if frame.commit().is_ok() {
            let display = DisplayControl::new().with_show_obj(true).with_obj_vram_1d(true);
            let modes = [VideoMode::_0, VideoMode::_1, VideoMode::_2];
            DISPCNT.write(
                (display.with_video_mode(modes[usize::from(affine)]))
                    .with_show_bg0(plain > 0)
                    .with_show_bg1(plain > 0)
                    .with_show_bg2(true)
                    .with_show_bg3(affine != 1),
            );
            OBJ_ATTR0.index(0).write(ObjAttr0::new().with_y(step.0 as u16 / 512));
            OBJ_ATTR1.index(0).write(ObjAttr1::new().with_x(step.0 as u16 % 512));
            write_sprites(step);
            if let Some((entry, colour)) = step.recolour() {
                BG_PALETTE.index(entry.into()).write(colour.into());
            }
        }
    }
    loop {
        VBlankIntrWait();
    }
}

fn write_sprites(step: Step) {
    for (index, entry) in sprites::ENTRIES.into_iter().enumerate() {
        let (look, place) = step.sprite(index);
        let ObjAttr(first, second, third) = SpriteEntry::new(entry, look, place).into();
        OBJ_ATTR0.index(entry.into()).write(first);
        OBJ_ATTR1.index(entry.into()).write(second);
        OBJ_ATTR2.index(entry.into()).write(third);
    }
    let rasterline::Matrix { a, b, c, d } = step.sprite_matrix();
    for (terms, term) in
        [(AFFINE_PARAM_A, a), (AFFINE_PARAM_B, b), (AFFINE_PARAM_C, c), (AFFINE_PARAM_D, d)]
    {
        terms.index(sprites::MATRIX.into()).write(i16fx8::from_bits(term.to_raw()));
    }
    // A multiplexer must cope with what the last one left.
    if step.crowd().is_none() {
        let hidden = ObjAttr0::new().with_style(ObjDisplayStyle::NotDisplayed);
        sprites::CROWD.for_each(|entry| OBJ_ATTR0.index(entry.into()).write(hidden));
    }
}
