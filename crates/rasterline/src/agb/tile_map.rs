//! Maps that are written straight to video memory, for streaming.

use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::cell::{Cell, RefCell};
use core::ops::Range;

use agb::display::{Priority, tiled::DynamicTile256};
use agb_fixnum::{Vector2D, vec2};

use super::{Frame, spare_map::SpareMap};
use crate::hw::spare::BLOCK;
use crate::{
    Control, Layer,
    art::{Animation, Entry, Picture, Tiles},
};

const COLUMNS: usize = 64;
const ROWS: usize = 32;
/// The tiles that an entry can name.
const TILE_NUMBERS: usize = 1024;
/// BGxCNT for a map of 64×32 with tiles from the start of video memory, and its bit for 256 colours.
const WIDE_MAP: u16 = 1 << 14;
const COLOURS_256: u16 = 1 << 7;
/// The words in one of agb's 256-colour tiles.
const WORDS: usize = 16;
/// A frame of 280,896 cycles at 2²⁴ Hz.
const FRAME_MICROSECONDS: u32 = 16_743;

/// A set of tiles, all kept in video memory for [`TileMap`]s to share. The memory comes from agb,
/// and goes back when the last map that shows them is dropped.
#[derive(Clone)]
pub struct LoadedTiles(Rc<Loaded>);

struct Loaded {
    tiles: Tiles,
    /// For each tile, the bits in which its number in video memory differs from its own.
    moves: Box<[u16; TILE_NUMBERS]>,
    /// Each holds one of our tiles in 256 colours, or two in 16, which halves agb's bookkeeping.
    memory: RefCell<Vec<DynamicTile256>>,
    /// For each animation, the frame that shows and the microseconds for which it has.
    clocks: Box<[Cell<(usize, u32)>]>,
}

// A panic can leave no more than an animation's clock behind its picture.
impl core::panic::UnwindSafe for LoadedTiles {}
impl core::panic::RefUnwindSafe for LoadedTiles {}

impl LoadedTiles {
    /// Copies the tiles to video memory.
    ///
    /// # Panics
    /// If agb has no room for them.
    #[track_caller]
    pub fn new(tiles: Tiles) -> Self {
        let mut moves = Box::new([0; TILE_NUMBERS]);
        // A tile has 2 words for each bit of a pixel. Tile 0 is blank, and so is agb's.
        let shift = (2 * tiles.bits_per_pixel()).ilog2();
        let words: &[u32] =
            bytemuck::cast_slice(tiles.bytes().get(4 << shift..).unwrap_or_default());
        let memory =
            words.chunks(WORDS).zip((1..).step_by(WORDS >> shift)).map(|(words, first)| {
                let mut memory = DynamicTile256::new();
                memory.data_mut()[..words.len()].copy_from_slice(words);
                let number = ((memory.data().as_ptr().addr() / 4) >> shift) % TILE_NUMBERS;
                for half in 0..words.len() >> shift {
                    moves[first + half] = ((first + half) ^ (number + half)) as u16;
                }
                memory
            });
        let memory = RefCell::new(memory.collect());
        let clocks = tiles.animations().iter().map(|_| Cell::default()).collect();
        Self(Rc::new(Loaded { tiles, moves, memory, clocks }))
    }

    /// Plays the tiles' [animations](Tiles::animations) on by one frame, on every map that has them.
    ///
    /// Call it once a frame, straight after the commit: the tiles change at once, and so would
    /// tear outside VBlank. Its cost goes by the distinct tiles that change, not by the cells.
    pub fn animate(&self) {
        let Loaded { tiles, memory, clocks, .. } = &*self.0;
        for (animation, clock) in tiles.animations().iter().zip(clocks) {
            let (shown, age) = clock.get();
            let (mut frame, mut age) = (shown, age.saturating_add(FRAME_MICROSECONDS));
            let lengths = animation.milliseconds();
            while let length @ 1.. = lengths[frame].min(u32::MAX / 1000) * 1000
                && length <= age
            {
                age -= length;
                frame = if frame + 1 == lengths.len() { 0 } else { frame + 1 };
            }
            clock.set((frame, age));
            if frame != shown {
                let copy = if tiles.bits_per_pixel() == 4 { copy::<8> } else { copy::<WORDS> };
                copy(&mut memory.borrow_mut(), animation, frame);
            }
        }
    }
}

/// Copies one frame over an animation's tiles, which have `SIZE` words each.
fn copy<const SIZE: usize>(memory: &mut [DynamicTile256], animation: &Animation, frame: usize) {
    let (tiles, _) = bytemuck::cast_slice::<u8, u32>(animation.frame(frame)).as_chunks::<SIZE>();
    for (&number, words) in animation.tiles().iter().zip(tiles) {
        let start = (usize::from(number) - 1) * SIZE;
        memory[start / WORDS].data_mut()[start % WORDS..][..SIZE].copy_from_slice(words);
    }
}

/// A plain background of 64×32 tiles for a [`Streamer`](crate::map::Streamer) to fill.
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

    /// Puts a picture at its top left.
    ///
    /// # Panics
    /// If the picture is larger than the map's 512×256 px, or the map was made with other tiles.
    #[track_caller]
    pub fn draw(&mut self, picture: &Picture) {
        picture.check_fits(COLUMNS, ROWS);
        let [own, pictures] = [self.tiles.0.tiles, picture.tiles()].map(|tiles| tiles.bytes());
        assert!(
            core::ptr::eq(own, pictures) || own.starts_with(pictures),
            "this TileMap has other tiles: make it with `LoadedTiles::new(picture.tiles())`"
        );
        for y in 0..picture.height() {
            for x in 0..picture.width() {
                self.set_tile((x as i32, y as i32), picture.entry(x, y));
            }
        }
    }

    /// Sets the cell at `place`, counted in cells and wrapping round the map, to `entries` row by
    /// row, as [`art::MapLayer::cell`](crate::art::MapLayer::cell) gives them.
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
        let depth = if self.tiles.0.tiles.bits_per_pixel() == 4 { 0 } else { COLOURS_256 };
        self.map.control(Control::from_bits(WIDE_MAP | depth), 0)
    }
}
