//! A game of the usual shape, with a wave and a sky added to its level: a title, a scrolling level
//! and a pause menu, with music and saves. The manual's page on existing games quotes it.
//!
//! Start leaves the title, and opens and closes the menu. In the level, A saves to EEPROM.
#![no_std]
#![no_main]

extern crate alloc;

use agb::display::tiled::{RegularBackground, RegularBackgroundSize, TileFormat};
use agb::display::{Graphics, Priority};
use agb::fixnum::Vector2D;
use agb::input::{Button, ButtonController};
use agb::sound::mixer::Frequency;
use agb_tracker::{Track, Tracker, include_xm};
use rasterline::agb::{Mixer, Raster, ScrolledMap};
use rasterline::prelude::*;
use rasterline_test_roms::hw::spin_until;

agb::include_background_gfx!(mod art, "000000", QUILT => deduplicate "gfx/quilt.png");
static THEME: Track = include_xm!("../../sfx/theme.xm");
static SKY: Gradient = Gradient::new(&[(0, Colour::rgb(0, 9, 31)), (120, Colour::rgb(31, 20, 9))]);

fn background() -> RegularBackground {
    RegularBackground::new(
        Priority::P0,
        RegularBackgroundSize::Background32x32,
        TileFormat::FourBpp,
    )
}

/// The title and the pause menu, which know nothing of Rasterline but the mixer's type.
fn menu(
    gfx: &mut Graphics,
    input: &mut ButtonController,
    tracker: &mut Tracker,
    mixer: &mut Mixer,
) {
    let mut page = background();
    page.fill_with(&art::QUILT).set_scroll_pos((3, 0));
    loop {
        let mut frame = gfx.frame();
        page.show(&mut frame);
        tracker.step(mixer);
        mixer.frame();
        frame.commit();
        input.update();
        if input.is_just_pressed(Button::Start) {
            return;
        }
    }
}

/// Games keep their mixer in this way, which compiles only if dropping it borrows nothing.
struct Sound<'a>(&'a mut Mixer<'a>);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut save = gba.save.init_eeprom_8k::<()>(1, [1; 32], None).expect("there is an EEPROM");
    let (mut gfx, mut input) = (gba.graphics.get(), ButtonController::new());
    gfx.set_background_palettes(art::PALETTES);
    let mut tracker = Tracker::new(&THEME);
    let mut mixer = Mixer::new(gba.mixer.mixer(Frequency::Hz32768));
    let Sound(mixer) = Sound(&mut mixer);
    let mut raster = Raster::new();
    let wave = Wave::new(6, 48);
    menu(&mut gfx, &mut input, &mut tracker, mixer);

    let tile = |at: Vector2D<i32>| {
        let index = at.y.rem_euclid(20) * 30 + at.x.rem_euclid(30);
        (&art::QUILT.tiles, art::QUILT.tile_settings[index as usize])
    };
    let mut map = ScrolledMap::new(background());
    agb::println!("level");
    for camera in 0..i32::MAX {
        input.update();
        if input.is_just_pressed(Button::Start) {
            menu(&mut gfx, &mut input, &mut tracker, mixer);
        }
        map.set_scroll_pos((camera, 0), tile);
        // The game's logic lasts well into the picture.
        spin_until(30);
        if input.is_just_pressed(Button::A) {
            agb::println!("saving");
            save.write(0, &[[camera; 32]; 6], &()).expect("the save fits");
            agb::println!("saved");
        }
        tracker.step(mixer);
        mixer.frame();

        let mut frame = raster.frame(&mut gfx);
        let layer = frame.background(&map);
        wave.show(&mut frame, layer.scroll_x());
        SKY.show(&mut frame, Target::backdrop());
        frame.commit().expect("the effects fit");
    }
    unreachable!()
}
