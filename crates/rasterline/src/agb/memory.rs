//! Keeps agb's allocators in a state that does not depend on what was loaded before.
//!
//! agb joins a freed block to its free neighbours, but not to the memory that was never used. A
//! request can therefore fail with more than enough free, for as long as any memory is unused. The
//! cure is the same for maps, sprites and the heap: take all that is free, and give it back.

use alloc::vec::Vec;
use core::{hint::black_box, iter};

use agb::ExternalAllocator;
use agb::display::object::{DynamicSprite16, PaletteVramSingle, Size};
use agb::display::tiled::{AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour};
use agb::display::{Graphics, Palette16, Priority, Rgb15};

use super::Raster;
use crate::hw::map_allocator::MapAllocator;

/// The blocks of 2 KiB that agb has for maps.
const MAP_BLOCKS: usize = 7;
const EWRAM_BYTES: usize = 256 * 1024;
/// Each takes half the memory of the one before, down to a single tile.
const SPRITE_SIZES: [Size; 7] =
    [Size::S64x64, Size::S32x64, Size::S32x32, Size::S16x32, Size::S16x16, Size::S8x16, Size::S8x8];

impl Raster {
    /// Frees what a scene has left in agb, so that the next one finds the same memory whatever came
    /// before. Call it after dropping one scene and before loading the next.
    ///
    /// agb keeps a dropped background's tiles until the next commit, and a dropped sprite and its
    /// palette until it runs out of room. This commits two empty frames, so the screen shows only
    /// the backdrop, and then has agb let go of them all. What the game still holds stays loaded.
    ///
    /// # Panics
    /// If the game still holds all 16 sprite palettes.
    pub fn unload(&mut self, gfx: &mut Graphics) {
        // The first commit frees the tiles. agb holds a frame's sprites until the second after it.
        for _ in 0..2 {
            self.frame(gfx).commit().expect("an empty frame has no effect to refuse");
        }
        join_sprite_memory(&spare_palette());
    }
}

/// Joins the free memory for maps, and that of the heap. It is needed once, and harms nothing that
/// is loaded. agb keeps its list of free blocks inside them, so map memory may not be cleared later.
///
/// The heap in IWRAM is left alone, because its unused memory is the stack.
pub(super) fn join_free_memory() {
    join_map_memory();
    join_heap();
}

#[cold]
#[inline(never)] // Its maps would otherwise stay on the stack of `main`.
fn join_map_memory() {
    let allocator = MapAllocator::find();
    // Of the maps that take one block, this takes the least of the heap.
    let (size, wrap) = (AffineBackgroundSize::Background16x16, AffineBackgroundWrapBehaviour::Wrap);
    let maps: [_; MAP_BLOCKS] = core::array::from_fn(|_| {
        allocator.has_unused_block().then(|| AffineBackground::new(Priority::P0, size, wrap))
    });
    black_box(maps);
}

/// A block of the heap whose first item is the block taken before it. A separate list of the blocks
/// would need memory just when there is none.
struct Taken(Vec<Taken>);

#[inline(never)]
fn join_heap() {
    let (mut taken, mut items) = (Vec::new(), EWRAM_BYTES / size_of::<Taken>());
    while items > 0 {
        let mut block = Vec::new();
        if block.try_reserve_exact(items).is_ok() {
            block.push(Taken(taken));
            taken = black_box(block);
        } else {
            items /= 2;
        }
    }
    while let Some(Taken(earlier)) = taken.pop() {
        taken = earlier;
    }
}

/// A sprite cannot be loaded without a palette. agb writes it at once, so call this in VBlank.
fn spare_palette() -> PaletteVramSingle {
    static BLACK: Palette16 = Palette16::new([Rgb15::BLACK; 16]);
    let uncached = || PaletteVramSingle::try_allocate_new(&BLACK);
    // Only `new` makes agb free unused palettes, but agb then keeps its result for as long as it is
    // in use, and so through the filling of sprite memory.
    uncached().unwrap_or_else(|_| {
        let cached = PaletteVramSingle::new(&BLACK);
        uncached().unwrap_or(cached)
    })
}

/// Fills sprite memory and frees it again. On finding it full, agb frees the sprites and palettes
/// that only its cache holds.
fn join_sprite_memory(palette: &PaletteVramSingle) {
    let mut sprites = Vec::new();
    for size in SPRITE_SIZES {
        let filler = DynamicSprite16::new_in(size, ExternalAllocator);
        sprites.extend(iter::from_fn(|| filler.try_to_vram(palette.clone()).ok()));
    }
}
