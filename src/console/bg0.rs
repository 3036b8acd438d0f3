//! The panel's layer. agb sets aside its memory and we write it, because agb's `set_tile` would
//! take a third of a frame to open the panel.

use alloc::vec::Vec;

use agb::display::Priority;
use agb::display::tiled::{DynamicTile16, RegularBackground, RegularBackgroundSize, TileFormat};

use super::BG0CNT;

/// How many tiles the layer has.
pub const TILES: usize = 128;

const VRAM: usize = 0x0600_0000;
const MAP_BYTES: usize = 0x800;

/// A word a row, with four bits a pixel and the leftmost lowest.
pub type Tile = [u32; 8];

/// One of the map's 32 rows.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct MapRow(pub [u16; 32]);

pub struct Bg0 {
    /// Its own map stays empty, so agb copies it at the first commit and never again.
    pub background: RegularBackground,
    tiles: Vec<DynamicTile16>,
}

impl Bg0 {
    /// Call it before anything else takes a tile, so that the tiles lie side by side.
    pub fn new() -> Self {
        let tiles: Vec<_> = (0..TILES).map(|_| DynamicTile16::new()).collect();
        let adjacent =
            |[a, b]: &[DynamicTile16; 2]| a.data().as_ptr_range().end == b.data().as_ptr();
        assert!(tiles.array_windows().all(adjacent), "the panel's tiles are scattered");
        if cfg!(feature = "multiboot") {
            // This makes agb grow its tables of tiles while the heap is empty. Grown later, between
            // other things, they would leave it in pieces too small to use.
            drop(core::array::from_fn::<_, 192, _>(|_| DynamicTile16::new()));
        }
        let size = RegularBackgroundSize::Background32x32;
        Self { background: RegularBackground::new(Priority::P0, size, TileFormat::FourBpp), tiles }
    }

    /// The number by which a map entry names our first tile.
    pub fn first_tile(&self) -> u16 {
        ((self.tiles[0].data().as_ptr().addr() - VRAM) / size_of::<Tile>()) as u16
    }

    /// Replaces our tiles from the `first` on.
    pub fn write_tiles(&mut self, first: usize, tiles: &[Tile]) {
        assert!(first + tiles.len() <= TILES);
        let to = (VRAM as *mut Tile).wrapping_add(usize::from(self.first_tile()) + first);
        // SAFETY: these tiles are ours, and are copied in whole words, as video memory needs.
        unsafe { to.copy_from_nonoverlapping(tiles.as_ptr(), tiles.len()) };
    }

    /// Replaces the map's rows from the `first` on. The last commit must have shown the layer.
    pub fn write_map(&mut self, first: usize, rows: &[MapRow]) {
        assert!(first + rows.len() <= 32);
        let map = VRAM + usize::from(BG0CNT.read() >> 8 & 31) * MAP_BYTES;
        let to = (map as *mut MapRow).wrapping_add(first);
        // SAFETY: BG0CNT names a map inside video memory, which is copied to in whole words.
        unsafe { to.copy_from_nonoverlapping(rows.as_ptr(), rows.len()) };
    }
}
