//! Maps that are written straight to video memory, for streaming.

use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::ops::Range;

use agb::display::{Priority, tiled::DynamicTile256};
use agb_fixnum::{Vector2D, vec2};

use super::{
    Frame,
    spare_map::{BLOCK, SpareMap},
};
use crate::{
    Control, Layer,
    art::{Entry, Picture, Tiles},
};

const COLUMNS: usize = 64;
const ROWS: usize = 32;
/// The tiles that an entry can name.
const TILE_NUMBERS: usize = 1024;
/// BGxCNT for a map of 64×32 with 16-colour tiles from the start of video memory.
const WIDE_MAP: Control = Control::from_bits(1 << 14);

/// A set of 16-colour tiles, all kept in video memory for [`TileMap`]s to share. The memory comes
/// from agb, and goes back when the last map that shows them is dropped.
#[derive(Clone)]
pub struct LoadedTiles(Rc<Loaded>);

struct Loaded {
    /// For each tile, the bits in which its number in video memory differs from its own.
    moves: Box<[u16; TILE_NUMBERS]>,
    /// Each holds two of our tiles, which halves agb's bookkeeping.
    _memory: Vec<DynamicTile256>,
}

impl LoadedTiles {
    /// Copies the tiles to video memory.
    ///
    /// # Panics
    /// If they have 256 colours, or agb has no room for them.
    #[track_caller]
    pub fn new(tiles: Tiles) -> Self {
        assert_eq!(tiles.bits_per_pixel(), 4, "a TileMap takes 16-colour tiles");
        let mut moves = Box::new([0; TILE_NUMBERS]);
        // Tile 0 is blank, and so is agb's.
        let words: &[u32] = bytemuck::cast_slice(tiles.bytes().get(32..).unwrap_or_default());
        let memory = words.chunks(16).zip((1..).step_by(2)).map(|(pair, first)| {
            let mut memory = DynamicTile256::new();
            memory.data_mut()[..pair.len()].copy_from_slice(pair);
            let number = memory.data().as_ptr().addr() / 32 % TILE_NUMBERS;
            for half in 0..pair.len() / 8 {
                moves[first + half] = ((first + half) ^ (number + half)) as u16;
            }
            memory
        });
        let _memory = memory.collect();
        Self(Rc::new(Loaded { moves, _memory }))
    }
}

/// A plain background of 64×32 tiles for a [`Streamer`](crate::effects::Streamer) to fill.
///
/// agb's own backgrounds look each tile up as it is set, and copy the whole map at the commit. Here
/// the tiles are loaded already and an entry is one store, so a commit has nothing to copy.
///
/// What is set shows at once. A streamer's writes fall outside the picture being drawn as long as
/// it moves no more than 64 px a frame, with a margin of up to 64 px at the sides and none above.
/// Hide a longer jump behind a fade.
///
/// Up to four exist at a time, in the last 16 KiB of background memory, which agb leaves unused.
/// Each also takes 2 KiB of agb's memory for maps. The `streamer` example shows one in use.
pub struct TileMap {
    map: SpareMap,
    tiles: LoadedTiles,
}

impl TileMap {
    /// A blank map.
    ///
    /// # Panics
    /// If there are four already.
    #[track_caller]
    pub fn new(priority: Priority, tiles: &LoadedTiles) -> Self {
        Self { map: SpareMap::new(priority), tiles: tiles.clone() }
    }

    /// Sets the entry at `position`, in tiles, wrapping round the map.
    pub fn set_tile(&mut self, position: impl Into<Vector2D<i32>>, entry: Entry) {
        self.set_square::<1>(position.into(), &[entry]);
    }

    /// Puts a picture at its top left. The map must have been made with that picture's tiles.
    pub fn draw(&mut self, picture: &Picture) {
        for y in 0..picture.height() {
            for x in 0..picture.width() {
                self.set_tile((x as i32, y as i32), picture.entry(x, y));
            }
        }
    }

    /// Sets the cell at `place`, counted in cells and wrapping round the map, to `entries` row by
    /// row, as [`art::Layer::cell`](crate::art::Layer::cell) gives them.
    ///
    /// # Panics
    /// Unless there are 1, 4 or 16 entries.
    #[inline]
    #[track_caller]
    pub fn set_cell(&mut self, place: Vector2D<i32>, entries: &[Entry]) {
        match entries.len() {
            1 => self.set_square::<1>(place, entries),
            4 => self.set_square::<2>(place, entries),
            16 => self.set_square::<4>(place, entries),
            _ => panic!("a cell has 1, 4 or 16 entries"),
        }
    }

    #[inline(always)]
    fn set_square<const SIDE: usize>(&mut self, place: Vector2D<i32>, entries: &[Entry]) {
        let x = (place.x as usize).wrapping_mul(SIDE) % COLUMNS;
        let y = (place.y as usize).wrapping_mul(SIDE) % ROWS;
        // The hardware keeps a wide map as two blocks of 32×32. No cell straddles them.
        let corner = x / 32 * BLOCK + y * 32 + x % 32;
        let moves = &*self.tiles.0.moves;
        for (index, entry) in entries[..SIDE * SIDE].iter().enumerate() {
            let bits = entry.bits() ^ moves[usize::from(entry.tile())];
            self.map.set(corner + index / SIDE * 32 + index % SIDE, bits);
        }
    }

    /// Scrolls it, from the next commit on.
    pub fn set_scroll_pos(&mut self, position: impl Into<Vector2D<i32>>) {
        self.map.stand_in.set_scroll_pos(position);
    }

    /// Shows it on the frame's next layer.
    pub fn show(&self, frame: &mut Frame) -> Layer {
        self.map.show(frame, self.control())
    }

    /// Splits the screen: on `lines`, `layer` shows this map in place of its own, with this map's
    /// priority, and its scroll position at the first of them. A status bar then stays still while
    /// the rest scrolls, and takes no layer.
    #[track_caller]
    pub fn show_split(&self, frame: &mut Frame, layer: Layer, lines: Range<i32>) {
        let offset = self.map.stand_in.scroll_pos() - vec2(0, lines.start) - layer.scroll();
        layer.control().hold(frame, lines.clone(), self.control());
        layer.scroll_x().hold(frame, lines.clone(), offset.x);
        layer.scroll_y().hold(frame, lines, offset.y);
    }

    fn control(&self) -> Control {
        self.map.control(WIDE_MAP, 0)
    }
}
