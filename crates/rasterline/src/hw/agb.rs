//! What the adapter knows of agb's insides, and the reason that agb's version is pinned.

use core::alloc::{Allocator, Layout};

use agb::display::object::{Object, PaletteMulti, Size, Sprite};
use agb::display::tiled::{BackgroundId, TileFormat, TileSet};
use agb::display::{Palette16, Rgb15, Windows};
use agb::fixnum::Rect;
use agb::interrupt::{Interrupt, InterruptHandler, add_interrupt_handler};

use super::crash::CrashWatch;
use super::engine::{Engine, Runtime};
use crate::art::{Aligned, Tiles};
use crate::{plan::FastRows, table::FastSource};

unsafe extern "C" {
    /// Runs the handlers that `add_interrupt_handler` has added for these flags.
    #[link_name = "__RUST_INTERRUPT_HANDLER"]
    fn run_handlers(flags: u16);
}

/// What the engine holds of agb's, and gives back last.
pub(super) struct Holds {
    /// agb switches an interrupt off when its last handler is dropped. These two do nothing, but
    /// see to it that a game's own is never the last.
    _handlers: [InterruptHandler; 2],
    _crash_watch: CrashWatch,
}

#[track_caller]
pub(crate) fn install(spare_iwram: Option<FastSource>) -> Engine {
    // agb turns VBlank on once and for all, so it must do so before we note what we found.
    let _ = agb::interrupt::VBlank::get();
    // SAFETY: agb's own handler calls it in the same way. Its handlers are given a critical
    // section, which ours does not break: it touches nothing of agb's or the game's.
    let mut engine =
        unsafe { Engine::install(Runtime { handlers: run_handlers, nests: true, spare_iwram }) };
    // Only now: from a slow cart, agb's dispatcher takes more than a line for each HBlank.
    // SAFETY: the handler does not allocate.
    let hold = |interrupt| unsafe { add_interrupt_handler(interrupt, |_| ()) };
    let holds = Holds {
        _handlers: [hold(Interrupt::VCounter), hold(Interrupt::HBlank)],
        _crash_watch: CrashWatch::start(),
    };
    engine.hold(holds);
    engine
}

/// Takes [`FastRows`] from agb's heap in IWRAM, for good, if that leaves 12 KiB below the stack.
/// Nothing keeps those two apart, so that much is left for them to grow.
#[cold]
pub(crate) fn spare_iwram() -> &'static mut [u32] {
    let stack = 0_u8;
    // A block that lies too high is never touched, not even to free it.
    let take = |words: usize| {
        let block = agb::InternalAllocator.allocate(Layout::array::<u32>(words).ok()?).ok()?;
        let room =
            (&raw const stack).addr().saturating_sub(block.addr().get() + 4 * FastRows::WORDS);
        (room >= 12 << 10).then_some(block.cast::<u32>())
    };
    // Two words mostly tell how high the heap reaches, at no cost to a game that is short of it.
    let Some(rows) = take(2).and_then(|_| take(FastRows::WORDS)) else { return &mut [] };
    // SAFETY: the block is of so many words, and is ours for good.
    unsafe {
        rows.write_bytes(0, FastRows::WORDS);
        core::slice::from_raw_parts_mut(rows.as_ptr(), FastRows::WORDS)
    }
}

/// agb's `Windows`, field for field: the two rectangular ones, the outside, and the sprites'.
struct OpenWindows {
    rectangles: [OpenWindow; 2],
    _outside: u8,
    _sprites: u8,
}

struct OpenWindow {
    /// The top one switches it on.
    bits: u8,
    area: Rect<u8>,
    _number: usize,
}

/// Gives the screen's height to each window that the game has switched on but never placed. It has
/// no width, so this shows only where an effect gives it one.
#[inline(never)]
pub(crate) fn heighten_unplaced(windows: &mut Windows) {
    const { assert!(size_of::<OpenWindows>() == size_of::<Windows>()) };
    // SAFETY: both are integers of the same sizes, declared in the same order, which the compiler
    // lays out alike. A test shows a window through this.
    let windows = unsafe { &mut *core::ptr::from_mut(windows).cast::<OpenWindows>() };
    for window in &mut windows.rectangles {
        if window.bits >= 0x80 && window.area == Rect::default() {
            window.area.size.y = crate::HEIGHT as u8;
        }
    }
}

#[inline(always)]
pub(crate) fn index_of(id: BackgroundId) -> u8 {
    // SAFETY: in this version of agb the id's only field is the background's number, a `u8`.
    unsafe { core::mem::transmute::<BackgroundId, u8>(id) }
}

#[inline(always)]
pub(crate) fn id_of(index: u8) -> BackgroundId {
    // SAFETY: as above; a layer's number is below 4.
    unsafe { core::mem::transmute::<u8, BackgroundId>(index) }
}

/// An object's three attributes, which agb keeps to itself.
#[inline]
pub(crate) fn attributes_of(object: &Object) -> [u16; 3] {
    const { assert!(size_of::<Object>() == 2 * size_of::<usize>() + 8) };
    // SAFETY: in this version of agb an object is two pointers and the attributes, which are less
    // aligned, and so come last. The read is within it, and the assertion below checks the order.
    let attributes = unsafe {
        core::ptr::from_ref(object).cast::<usize>().add(2).cast::<[u16; 3]>().read_volatile()
    };
    let [y, x, tile] = attributes.map(i32::from);
    assert!(
        object.pos() == (x & 0x1FF, y & 0xFF).into() && object.priority() as i32 == tile >> 10 & 3,
        "this compiler lays agb's objects out in a way that Rasterline does not know"
    );
    attributes
}

pub(crate) const fn tile_set(tiles: &Tiles) -> TileSet {
    let format =
        if tiles.bits_per_pixel() == 4 { TileFormat::FourBpp } else { TileFormat::EightBpp };
    // SAFETY: agb needs the bytes to start on a word boundary, which `Aligned` ensures.
    unsafe { TileSet::new(tiles.bytes(), format) }
}

pub(crate) const fn sprite(
    palette: &'static Palette16,
    tiles: &'static Aligned<[u8]>,
    size: Size,
) -> Sprite {
    assert!(tiles.0.len() == size.size_bytes_16(), "the tiles do not match the sprite's size");
    // SAFETY: agb needs aligned bytes, as many as the size takes; `Aligned` and the assertion
    // ensure both.
    unsafe { Sprite::new(palette, &tiles.0, size) }
}

pub(crate) const fn sprite256(
    palette: &'static PaletteMulti,
    tiles: &'static Aligned<[u8]>,
    size: Size,
) -> Sprite {
    assert!(tiles.0.len() == size.size_bytes_256(), "the tiles do not match the sprite's size");
    // SAFETY: as for a sprite in 16 colours.
    unsafe { Sprite::new_multi(palette, &tiles.0, size) }
}

/// A 16-colour sprite's palette and tiles, which agb keeps to itself.
pub(crate) const fn sprite_parts(sprite: &Sprite) -> Option<(&'static Palette16, &'static [u8])> {
    #[expect(dead_code, reason = "only agb makes them")]
    enum Colours {
        Single(&'static Palette16),
        Multi(&'static PaletteMulti),
    }
    struct Twin {
        palette: Colours,
        tiles: &'static [u8],
        _size: Size,
    }
    // SAFETY: these are the fields of this version's `Sprite`. The constant below reads one back
    // at compile time, so a compiler that lays the two out differently stops the build.
    let twin = unsafe { &*core::ptr::from_ref(sprite).cast::<Twin>() };
    match twin.palette {
        Colours::Single(palette) => Some((palette, twin.tiles)),
        Colours::Multi(_) => None,
    }
}

const _: () = {
    const PALETTE: &Palette16 = &Palette16::new([Rgb15(5); 16]);
    let (palette, tiles) = sprite_parts(&sprite(PALETTE, &Aligned([7; 32]), Size::S8x8)).unwrap();
    assert!(palette.colour(15).0 == 5 && tiles.len() == 32 && tiles[31] == 7);
};
