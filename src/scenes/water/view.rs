//! The two layers of scenery, which follow the diver and ripple below the water line.

use agb::display::Priority;
use agb::fixnum::{Rect, Vector2D, num, vec2};
use rasterline::agb::{LoadedTiles, TileMap};
use rasterline::effects::Wave;
use rasterline::map::{Grid, Streamer};
use rasterline::{HEIGHT, Layer, WIDTH, art::Picture};

use super::art;
use crate::scene::Frame;

/// Where on the screen the diver starts, and how far from there he goes before the camera follows.
const FOCUS: Vector2D<i32> = vec2(WIDTH / 2, 76);
const SLACK: Vector2D<i32> = vec2(16, 12);
/// The largest amplitude of the ripple, which shows as many pixels beyond each side.
pub const WIDEST_RIPPLE: i32 = 12;

pub struct View {
    /// The near layer's. The far one's is twice as wide.
    pub ripple: Wave,
    streamer: Streamer,
    near: TileMap,
    far: TileMap,
}

impl View {
    pub fn new(diver: Vector2D<i32>) -> Self {
        let streamer = Streamer::new(Grid::of(&art::NEAR[0]), diver - FOCUS);
        let mut view = Self {
            ripple: Wave::new(num!(1.5), 64),
            streamer: streamer.with_margin(WIDEST_RIPPLE, 0),
            near: TileMap::new(Priority::P2, &LoadedTiles::new(art::NEAR[0].tiles())),
            far: map_of(&art::FAR, Priority::P3, &[vec2(0, 0), vec2(32, 0)]),
        };
        view.follow(diver);
        view
    }

    /// The level's pixel at the top left of the screen.
    pub fn camera(&self) -> Vector2D<i32> {
        self.streamer.position()
    }

    /// The same for the far picture.
    pub fn far_camera(&self) -> Vector2D<i32> {
        vec2(self.camera().x / 2, self.camera().y * 3 / 8)
    }

    pub fn follow(&mut self, diver: Vector2D<i32>) {
        let level = &art::NEAR[0];
        let near_enough = Rect::new(diver - FOCUS - SLACK, SLACK * 2);
        let within_level = Rect::new(vec2(0, 0), Grid::of(level).pixels() - vec2(WIDTH, HEIGHT));
        let camera = within_level.clamp_point(near_enough.clamp_point(self.camera()));
        self.streamer.scroll_by(camera - self.camera(), |cell, place| {
            self.near.set_cell(place, level.cell(cell.x as usize, cell.y as usize));
        });
    }

    /// Shows the near layer and the far one, rippling from `line` down.
    pub fn show(&mut self, frame: &mut Frame, line: i32) -> [Layer; 2] {
        let (near, far) = (self.streamer.scroll(), self.far_camera());
        [(&mut self.near, near, 1), (&mut self.far, far, 2)].map(|(map, scroll, depth)| {
            map.set_scroll_pos(scroll);
            let layer = map.show(frame);
            // The phase goes by the picture's row, so the wave keeps its place as the camera moves.
            let mut ripple = self.ripple.on(line..HEIGHT);
            ripple.phase += ripple.step * scroll.y;
            ripple.amplitude *= depth;
            ripple.show(frame, layer.scroll_x());
            layer
        })
    }
}

/// A map with a copy of the picture at each of `corners`, in tiles. It loads several times as fast
/// as one of agb's.
pub fn map_of(picture: &Picture, priority: Priority, corners: &[Vector2D<i32>]) -> TileMap {
    let mut map = TileMap::new(priority, &LoadedTiles::new(picture.tiles()));
    for y in 0..picture.height() {
        for x in 0..picture.width() {
            for &corner in corners {
                map.set_tile(corner + vec2(x as i32, y as i32), picture.entry(x, y));
            }
        }
    }
    map
}
