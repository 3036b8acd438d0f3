//! agb's plain backgrounds: those that a frame can show, and a fill that leaves no holes.

use alloc::{boxed::Box, rc::Rc};
use core::cell::{Ref, RefMut};

use agb::display::tiled::{
    InfiniteScrolledMap, RegularBackground, RegularBackgroundId, RegularBackgroundSize,
};
use agb::display::{GraphicsFrame, tile_data::TileData};
use agb_fixnum::Vector2D;

use super::ScrolledMap;
use crate::{HEIGHT, WIDTH};

/// What [`Frame::background`](super::Frame::background) shows: agb's `RegularBackground` or
/// `InfiniteScrolledMap`, a [`ScrolledMap`], or a pointer to one of them.
pub trait Background {
    /// Shows it on the frame's next layer, and returns that layer and its scroll position.
    fn show_on(&self, frame: &mut GraphicsFrame) -> (RegularBackgroundId, Vector2D<i32>);
}

macro_rules! backgrounds {
    (maps: $($map:ty),*; pointers: $($pointer:ty),*) => {
        $(impl Background for $map {
            #[inline]
            fn show_on(&self, frame: &mut GraphicsFrame) -> (RegularBackgroundId, Vector2D<i32>) {
                (self.show(frame), self.scroll_pos())
            }
        })*
        $(impl<B: Background + ?Sized> Background for $pointer {
            #[inline]
            fn show_on(&self, frame: &mut GraphicsFrame) -> (RegularBackgroundId, Vector2D<i32>) {
                B::show_on(self, frame)
            }
        })*
    };
}

backgrounds! {
    maps: RegularBackground, InfiniteScrolledMap, ScrolledMap;
    pointers: &B, &mut B, Box<B>, Rc<B>, Ref<'_, B>, RefMut<'_, B>
}

/// Puts a picture on a background as agb's `fill_with` does, and mirrors its edges into the rest of
/// the map, so that a wave or a shake finds no holes there. The mirrored parts take no more tiles.
///
/// Round a picture of 240×160, a map of 32×32 has room for 8 px at each side and 48 px above and
/// below. A line that moves further shows the picture's other side; a map of 64×32 avoids that.
///
/// # Panics
/// If the picture and the background differ in their tile format.
pub fn fill_mirrored(background: &mut RegularBackground, picture: &TileData) {
    let (columns, rows) = match background.size() {
        RegularBackgroundSize::Background32x32 => (32, 32),
        RegularBackgroundSize::Background64x32 => (64, 32),
        RegularBackgroundSize::Background32x64 => (32, 64),
        RegularBackgroundSize::Background64x64 => (64, 64),
    };
    for x in 0..columns {
        let (column, hflip) = source(x, columns, picture.width as i32, WIDTH / 8);
        for y in 0..rows {
            let (row, vflip) = source(y, rows, picture.height as i32, HEIGHT / 8);
            let setting = picture.tile_settings[row * picture.width + column];
            background.set_tile((x, y), &picture.tiles, setting.hflip(hflip).vflip(vflip));
        }
    }
}

/// Along one axis, the picture's tile for the map's `cell`, and whether it is mirrored. The lengths
/// of the map, the picture and the screen are in tiles.
fn source(cell: i32, map: i32, picture: i32, screen: i32) -> (usize, bool) {
    // The map is a ring, so half of the cells to spare lie before the picture's start.
    let kept = if picture <= map { picture } else { screen };
    let mut place = if cell < (kept + map) / 2 { cell } else { cell - map };
    let mut is_mirrored = false;
    while !(0..picture).contains(&place) {
        place = if place < 0 { -1 - place } else { 2 * picture - 1 - place };
        is_mirrored = !is_mirrored;
    }
    (place as usize, is_mirrored)
}
