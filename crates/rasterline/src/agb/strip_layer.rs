//! Shows a [`Strip`] of flashes through agb.

use agb::display::{
    Layer as Side, Priority,
    tiled::{DynamicTile256, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat},
};
use agb_fixnum::{Num, Vector2D};

use super::Frame;
use crate::{Layer, effects::Strip};

const COLUMNS: usize = 32;

/// A background that adds a [`Strip`] to everything behind it.
///
/// It has two pages and writes to the one that is not on screen, so the strip never tears, at
/// whatever line the game draws. They take 4 KiB of maps, and for each 8 px of width the room of
/// eight 16-colour tiles. Load [`Strip::palette`] into background entries 1 to 127.
///
/// `examples/flash.rs` shows it in use.
pub struct StripLayer {
    pages: [Page; 2],
    hidden: usize,
}

struct Page {
    background: RegularBackground,
    columns: [Option<[DynamicTile256; 2]>; COLUMNS],
}

impl StripLayer {
    /// A layer for the first `width` px of a strip, rounded up to whole tiles and at most 256.
    /// `bar` is the place on screen of the middle of the strip's left edge.
    pub fn new(priority: Priority, bar: impl Into<Vector2D<i32>>, width: usize) -> Self {
        let bar = bar.into();
        Self { pages: core::array::from_fn(|_| Page::new(priority, bar, width)), hidden: 0 }
    }

    /// Shows the strip, and sets the frame's blending to add it. Call it once for each frame that
    /// is committed.
    pub fn show(&mut self, frame: &mut Frame, strip: &Strip) -> Layer {
        let page = &mut self.pages[self.hidden];
        self.hidden ^= 1;
        for (column, tiles) in page.columns.iter_mut().map_while(Option::as_mut).enumerate() {
            let [upper, lower] = tiles;
            strip.write_tiles(column, [words(upper), words(lower)]);
        }

        let layer = frame.background(&page.background);
        let mut blend = frame.blend().alpha(Num::new(1), Num::new(1));
        blend.enable_background(Side::Top, layer);
        blend.enable_object(Side::Bottom).enable_backdrop(Side::Bottom);
        for index in 0..4 {
            blend.enable_background(Side::Bottom, Layer::new(index, (0, 0)));
        }
        layer
    }
}

impl Page {
    fn new(priority: Priority, bar: Vector2D<i32>, width: usize) -> Self {
        let size = RegularBackgroundSize::Background32x32;
        let mut background = RegularBackground::new(priority, size, TileFormat::EightBpp);
        background.set_scroll_pos((-bar.x, 16 - bar.y));
        let columns = core::array::from_fn(|column| {
            (column * 8 < width).then(|| {
                [0, 1].map(|row| {
                    let (tile, x, upright) =
                        (DynamicTile256::new(), column as i32, TileEffect::default());
                    background.set_tile_dynamic256((x, row), &tile, upright);
                    background.set_tile_dynamic256(
                        (x, 3 - row),
                        &tile,
                        TileEffect::new(false, true, 0),
                    );
                    tile
                })
            })
        });
        Self { background, columns }
    }
}

fn words(tile: &mut DynamicTile256) -> &mut [u32; 16] {
    tile.data_mut().try_into().expect("a 256-colour tile has 16 words")
}
