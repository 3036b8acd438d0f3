//! Converted art on the console: a streamed map whose tiles are animated, moving 1 px a frame.
//!
//! Held at boot, A chooses 256 colours. B shows sprites instead, and Select a wide road from far to
//! one side. L and R load a picture that is too tall, as a plain and as an affine background. Up
//! streams that picture, 4 px a frame. Down shows constant blocks of colours, and often lags. Start draws
//! a picture on a map that has other tiles.
#![no_std]
#![no_main]

use agb::display::tiled::{
    AffineBackgroundWrapBehaviour, RegularBackground, RegularBackgroundSize, TileFormat, TileSet,
};
use agb::display::{Graphics, Priority, Rgb15, object::Object};
use agb::fixnum::{num, vec2};
use agb::input::{Button, ButtonState};
use rasterline::agb::{LoadedTiles, Raster, ScrolledMap, TileMap};
use rasterline::effects::Road;
use rasterline::map::{Grid, Streamer};
use rasterline_test_roms::{
    hw,
    scenarios::constants::{Case, ENTRIES, STEP_ENTRY},
};

include!(concat!(env!("OUT_DIR"), "/art.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let mut raster = Raster::new();
    let keys = ButtonState::current();
    if keys.is_pressed(Button::B) {
        sprites(&mut gfx, &mut raster);
    } else if keys.is_pressed(Button::Select) {
        road(&mut gfx, &mut raster);
    } else if keys.is_pressed(Button::Up) {
        tower(&mut gfx, &mut raster);
    } else if keys.is_pressed(Button::Down) {
        constants(&mut gfx, &mut raster);
    } else if keys.is_pressed(Button::Start) {
        TileMap::new(Priority::P0, &LoadedTiles::new(POND_16[0].tiles())).draw(&CORNER);
    } else if keys.is_pressed(Button::L) {
        TOWER.background(Priority::P0);
    } else if keys.is_pressed(Button::R) {
        AFFINE_TOWER.affine_background(Priority::P0, AffineBackgroundWrapBehaviour::NoWrap);
    }

    let [pond] = if keys.is_pressed(Button::A) { &POND_256 } else { &POND_16 };
    pond.palette().load(&mut gfx);
    let tiles = LoadedTiles::new(pond.tiles());
    let mut map = TileMap::new(Priority::P0, &tiles);
    let mut view = Streamer::new(Grid::of(pond), vec2(0, 0));
    loop {
        view.scroll_by(vec2(1, 0), |cell, place| {
            map.set_cell(place, pond.cell(cell.x as usize, cell.y as usize));
        });
        map.set_scroll_pos(view.scroll());
        let mut frame = raster.frame(&mut gfx);
        map.show(&mut frame);
        frame.commit().expect("there is no effect");
        tiles.animate();
    }
}

/// Every sprite takes a step on each frame.
fn sprites(gfx: &mut Graphics, raster: &mut Raster) {
    for step in 0.. {
        let mut frame = raster.frame(gfx);
        // The first takes one tile, so that the 256-colour ones start on an odd tile.
        let row = [BLINK.animation_sprite(step), &ORBS[step % 2], &WATER[0], &GEMS[step % 20]];
        for (sprite, x) in row.into_iter().zip([0, 8, 40, 104]) {
            Object::new(sprite).set_pos((x, 0)).show(&mut frame);
        }
        Object::new(&GEMS[(step + 7) % 20]).set_pos((120, 0)).show(&mut frame);
        Object::new(FLARE.animation_sprite(step % 20)).set_pos((136, 0)).show(&mut frame);
        frame.commit().expect("there is no effect");
    }
}

fn tower(gfx: &mut Graphics, raster: &mut Raster) {
    TOWER.palette().load(gfx);
    let size = RegularBackgroundSize::Background32x32;
    let mut map = ScrolledMap::new(RegularBackground::new(Priority::P0, size, TileFormat::FourBpp));
    for camera in (0..).map(|step| vec2(0, 4 * step)) {
        static TILES: TileSet = TOWER.tiles().tile_set();
        map.set_scroll_pos(camera, |at| {
            let x = at.x.rem_euclid(TOWER.width() as i32);
            let y = at.y.rem_euclid(TOWER.height() as i32);
            (&TILES, TOWER.entry(x as usize, y as usize).setting())
        });
        let mut frame = raster.frame(gfx);
        frame.background(&map);
        frame.commit().expect("there is no effect");
    }
}

fn constants(gfx: &mut Graphics, raster: &mut Raster) {
    ENTRIES.for_each(|entry| gfx.set_background_palette_colour_256(entry, Rgb15(entry as u16)));
    for step in 0.. {
        // agb then copies the palette in the middle of the picture, and writes it back at the commit.
        if step % 3 == 0 {
            hw::spin_until(70);
        }
        let case = Case::of(step);
        raster.set_backend(case.backend);
        let mut frame = raster.frame(gfx);
        frame.set_background_palette_colour_256(STEP_ENTRY, Rgb15(step));
        case.show(&mut frame);
        if step % 5 == 0 {
            hw::spin_until(180);
        }
        frame.commit().expect("the effects fit");
    }
}

fn road(gfx: &mut Graphics, raster: &mut Raster) {
    AVENUE.palette().load(gfx);
    let (background, mut road) = (AVENUE.background(Priority::P0), Road::new(STRAIGHT));
    road.x = num!(256);
    loop {
        let mut frame = raster.frame(gfx);
        let layer = frame.background(&background);
        road.show(&mut frame, layer);
        frame.commit().expect("the road fits");
    }
}
