//! Converted art on the console: a streamed map whose tiles are animated, moving 1 px a frame.
//!
//! Held at boot, A chooses 256 colours, and B shows a picture too tall for a map, and a tag.
#![no_std]
#![no_main]

use agb::display::{Priority, object::Object};
use agb::fixnum::vec2;
use agb::input::{Button, ButtonState};
use rasterline::agb::{LoadedTiles, Raster, TileMap};
use rasterline::map::{Grid, Streamer};

include!(concat!(env!("OUT_DIR"), "/art.rs"));

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut gfx = gba.graphics.get();
    let mut raster = Raster::new();
    let keys = ButtonState::current();
    if keys.is_pressed(Button::B) {
        TOWER.palette().load(&mut gfx);
        let tower = TOWER.background(Priority::P0);
        for step in 0.. {
            let mut frame = raster.frame(&mut gfx);
            frame.background(&tower);
            Object::new(BLINK.animation_sprite(step)).set_pos((200, 0)).show(&mut frame);
            frame.commit().expect("there is no effect");
        }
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
