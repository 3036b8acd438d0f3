//! Shows a [`Strip`] of flashes through agb.

use alloc::vec::Vec;

use agb::display::{Layer as Side, Priority, tiled::DynamicTile256};
use agb_fixnum::{Num, Vector2D};

use super::{Frame, spare_map::SpareMap};
use crate::{
    Control, Layer,
    effects::Strip,
    hw::spare::{BLOCK, Slot},
    lines::in_iwram,
};

const COLUMNS: usize = 32;
/// BGxCNT for a map of 32×32 with 256-colour tiles from the start of video memory.
const FORMAT: Control = Control::from_bits(1 << 7);
const UPTURNED: u16 = 1 << 11;

/// A background that adds a [`Strip`] to everything behind it.
///
/// It has two pages and writes to the one that is not on screen, so the strip never tears, at
/// whatever line the game draws. For each 8 px of width they take the room of eight 16-colour
/// tiles, and their maps take the place of one [`TileMap`](super::TileMap). Load
/// [`Strip::palette`] into background entries 1 to 127.
///
/// The `flash` example shows it in use.
pub struct StripLayer {
    /// agb's own plain backgrounds show a copy of a 256-colour dynamic tile, and not the tile.
    map: SpareMap,
    /// Each column's upper and lower tile.
    pages: [Vec<[DynamicTile256; 2]>; 2],
    shown: usize,
    /// Where [`draw`](Self::draw) sums, from its first call.
    room: Option<Slot>,
}

impl StripLayer {
    /// A layer for the first `width` px of a strip, rounded up to whole tiles and at most 256.
    /// `bar` is the place on screen of the middle of the strip's left edge.
    ///
    /// # Panics
    /// If there are four of these and `TileMap`s already, or agb has no room for the tiles.
    #[track_caller]
    pub fn new(priority: Priority, bar: impl Into<Vector2D<i32>>, width: usize) -> Self {
        let (bar, mut map) = (bar.into(), SpareMap::new(priority));
        map.stand_in.set_scroll_pos((-bar.x, 16 - bar.y));
        let tile = |page: usize, column: usize, row: usize| {
            let tile = DynamicTile256::new();
            let number = (tile.data().as_ptr().addr() / 64 % 1024) as u16;
            map.set(page * BLOCK + row * COLUMNS + column, number);
            map.set(page * BLOCK + (3 - row) * COLUMNS + column, number | UPTURNED);
            tile
        };
        let columns = 0..width.div_ceil(8).min(COLUMNS);
        let pages =
            [0, 1].map(|page| columns.clone().map(|x| [0, 1].map(|y| tile(page, x, y))).collect());
        Self { map, pages, shown: 0, room: None }
    }

    /// As [`show`](Self::show), for the strip that `add` makes of an empty one. That strip lies in
    /// video memory, which spares 4 KiB of the stack, and 0.4 KiB of code in IWRAM makes it faster.
    ///
    /// # Panics
    /// If there are four of these and `TileMap`s already: the strip takes the place of one more.
    #[track_caller]
    pub fn draw(&mut self, frame: &mut Frame, add: impl FnOnce(&mut Strip)) -> Layer {
        let mut room = match self.room.take() {
            Some(room) => room,
            None => Slot::take(),
        };
        let strip = room.empty_strip();
        add(strip);
        let columns = self.turn_page();
        in_iwram(move || write_tiles(strip, columns));
        let layer = self.show_page(frame);
        self.room = Some(room);
        layer
    }

    /// Shows the strip, and sets the frame's blending to add it. Call it once for each frame that
    /// is committed.
    pub fn show(&mut self, frame: &mut Frame, strip: &Strip) -> Layer {
        write_tiles(strip, self.turn_page());
        self.show_page(frame)
    }

    fn turn_page(&mut self) -> &mut [[DynamicTile256; 2]] {
        self.shown ^= 1;
        &mut self.pages[self.shown]
    }

    fn show_page(&self, frame: &mut Frame) -> Layer {
        let layer = self.map.show(frame, self.map.control(FORMAT, self.shown));
        let mut blend = frame.blend().alpha(Num::new(1), Num::new(1));
        blend.enable_background(Side::Top, layer);
        blend.enable_object(Side::Bottom).enable_backdrop(Side::Bottom);
        for index in 0..4 {
            blend.enable_background(Side::Bottom, Layer::new(index, (0, 0)));
        }
        layer
    }
}

#[inline(always)]
fn write_tiles(strip: &Strip, columns: &mut [[DynamicTile256; 2]]) {
    for (column, [upper, lower]) in columns.iter_mut().enumerate() {
        strip.write_tiles(column, [words(upper), words(lower)]);
    }
}

#[inline]
fn words(tile: &mut DynamicTile256) -> &mut [u32; 16] {
    tile.data_mut().try_into().expect("a 256-colour tile has 16 words")
}
