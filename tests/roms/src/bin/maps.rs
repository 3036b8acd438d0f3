//! agb's own kinds of map under a wave on each axis. The world is `quilt.png`, repeated.
//!
//! Held at boot: A shows it on a `ScrolledMap`, in 256 colours with B, and with the largest margin
//! and waves to match with Up. Start shows the picture from `fill_mirrored`, on a wide map with Up.
//! With neither it is on agb's `InfiniteScrolledMap`. Each frame logs its camera and its offsets.
#![no_std]
#![no_main]

use agb::display::tile_data::TileData;
use agb::display::tiled::{
    InfiniteScrolledMap, PartialUpdateStatus, RegularBackground, RegularBackgroundSize,
};
use agb::display::{Graphics, Priority};
use agb::fixnum::{Vector2D, vec2};
use agb::input::{Button, ButtonState};
use rasterline::ALL_LINES;
use rasterline::agb::{Background, Raster, ScrolledMap};

agb::include_background_gfx!(
    mod art,
    "000000",
    QUILT => deduplicate "gfx/quilt.png",
    QUILT_256 => 256 deduplicate "gfx/quilt.png"
);

/// Shows a frame whose lines are moved by every amount up to `reach`, and logs what it showed.
fn show(
    raster: &mut Raster,
    gfx: &mut Graphics,
    map: &impl Background,
    camera: Vector2D<i32>,
    reach: Vector2D<i32>,
) {
    let mut frame = raster.frame(gfx);
    let layer = frame.background(map);
    let sway = |reach: i32, line: i32| [-reach, reach, reach / 2, -reach / 4][line as usize % 4];
    layer.scroll_x().drive(&mut frame, ALL_LINES, |line| sway(reach.x, line));
    layer.scroll_y().drive(&mut frame, ALL_LINES, |line| sway(reach.y, line + line / 4));
    frame.commit().expect("the effects fit");
    agb::println!("{} {} {} {}", camera.x, camera.y, reach.x, reach.y);
}

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let (mut gfx, mut raster) = (gba.graphics.get(), Raster::new());
    gfx.set_background_palettes(art::PALETTES);
    let held = |button| ButtonState::current().is_pressed(button);
    let picture: &'static TileData = if held(Button::B) { &art::QUILT_256 } else { &art::QUILT };
    let tile = |at: Vector2D<i32>| {
        let index = at.y.rem_euclid(20) * 30 + at.x.rem_euclid(30);
        (&picture.tiles, picture.tile_settings[index as usize])
    };
    let (size, reach) = match held(Button::Up) && held(Button::Start) {
        true => (RegularBackgroundSize::Background64x32, vec2(136, 48)),
        false => (RegularBackgroundSize::Background32x32, vec2(8, 48)),
    };
    let mut background = RegularBackground::new(Priority::P0, size, picture.tiles.format());

    let (mut camera, mut random) = (vec2(-3, 5), fastrand::Rng::with_seed(1));
    if held(Button::Start) {
        rasterline::agb::fill_mirrored(&mut background, picture);
        loop {
            show(&mut raster, &mut gfx, &background, vec2(0, 0), reach);
        }
    } else if held(Button::A) {
        let mut map = ScrolledMap::new(background);
        let reach = if held(Button::Up) { vec2(132, 44) } else { vec2(16, 16) };
        if held(Button::Up) {
            map = map.with_margin(reach.x, reach.y);
        }
        loop {
            map.set_scroll_pos(camera, tile);
            show(&mut raster, &mut gfx, &map, camera, reach);
            let step = if random.u8(..16) == 0 { 700 } else { 20 };
            camera += vec2(random.i32(-step..=step), random.i32(-step..=step));
        }
    } else {
        let mut map = InfiniteScrolledMap::new(background);
        loop {
            while map.set_scroll_pos(camera, tile) != PartialUpdateStatus::Done {}
            show(&mut raster, &mut gfx, &map, camera, vec2(0, 0));
            camera += vec2(3, -2);
        }
    }
}
