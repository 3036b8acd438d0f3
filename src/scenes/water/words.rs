//! The dialogue box. Its picture lies below the screen, and lines are scrolled to it.

use agb::{display::Priority, fixnum::vec2};
use rasterline::{HEIGHT, Layer, Target, agb::TileMap, art::Picture};

use super::{art, view::map_of};
use crate::scene::Frame;

/// The line from which it opens, and how far it reaches each way.
const MIDDLE: i32 = 130;
const HALF: i32 = 24;
/// The rows of frame at its top and its foot, which slide apart.
const BORDER: i32 = 6;
/// Lines a frame.
const PACE: i32 = 2;
/// The palette entry behind the words.
const PAPER: u8 = 1;

pub struct Words {
    map: TileMap,
    is_wanted: bool,
    /// How far it reaches each way now.
    half: i32,
}

impl Words {
    pub fn new(picture: &Picture) -> Self {
        // Priority 0 puts it over the sprites. The panel is BG0, and so still wins.
        let map = map_of(picture, Priority::P0, &[vec2(0, HEIGHT / 8)]);
        Self { map, is_wanted: false, half: 0 }
    }

    pub fn toggle(&mut self) {
        self.is_wanted = !self.is_wanted;
    }

    pub fn update(&mut self) {
        self.half = (self.half + if self.is_wanted { PACE } else { -PACE }).clamp(0, HALF);
    }

    pub fn show(&self, frame: &mut Frame) -> Layer {
        let layer = self.map.show(frame);
        if self.half > 0 {
            let (top, bottom) = (MIDDLE - self.half, MIDDLE + self.half);
            let inside = (top + BORDER).min(MIDDLE)..(bottom - BORDER).max(MIDDLE);
            let (scroll, open, shut_by) =
                (layer.scroll_y(), HEIGHT - (MIDDLE - HALF), HALF - self.half);
            scroll.hold(frame, top..inside.start, open - shut_by);
            scroll.hold(frame, inside.end..bottom, open + shut_by);
            scroll.hold(frame, inside, open);
            Target::background_colour(PAPER).table(frame, MIDDLE - HALF, &art::PAPER);
        }
        layer
    }
}
