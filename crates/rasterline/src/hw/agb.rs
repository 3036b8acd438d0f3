//! What the adapter knows of agb's insides, and the reason that agb's version is pinned.

use agb::display::Palette16;
use agb::display::object::{Object, PaletteMulti, Size, Sprite};
use agb::display::tiled::{BackgroundId, TileFormat, TileSet};
use agb::interrupt::{Interrupt, InterruptHandler, VBlank, add_interrupt_handler};

use super::{
    crash::CrashWatch,
    engine::{Engine, Runtime, keep_interrupts},
    handler::run_handlers,
    probe,
    registers::{IE, interrupt},
};
use crate::{
    Look,
    art::{Aligned, Tiles},
};

const _: fn(&VBlank) = VBlank::wait_for_vblank; // Rasterline cannot work with agb's `embassy` feature.

unsafe extern "C" {
    /// Runs the handlers that `add_interrupt_handler` has added for these flags.
    #[link_name = "__RUST_INTERRUPT_HANDLER"]
    fn dispatch(flags: u16);
}

/// # Safety
/// It must be called as agb's own handler would call [`dispatch`].
unsafe extern "C" fn serve(flags: u16, enabled: u16, _: *mut u16) -> u32 {
    // SAFETY: the caller's promise. agb tries all 14 flags, which takes 550 cycles, unless link-time
    // optimisation can see which one is set.
    run_handlers(flags, enabled, || unsafe {
        match flags {
            interrupt::VBLANK => dispatch(interrupt::VBLANK),
            _ => {
                if flags & interrupt::TIMER_1 != 0 {
                    super::sound::pad_fifos();
                }
                dispatch(core::hint::black_box(flags));
            }
        }
    })
}

/// What the engine holds of agb's. It must be dropped after the engine.
pub(crate) struct Holds {
    /// agb switches an interrupt off when its last handler is dropped. This one does nothing, but sees
    /// to it that the game's own is never the last, as the engine sleeps by this interrupt.
    _vcount: InterruptHandler,
    pub(crate) hblank: probe::HandlerWatch,
    _crash_watch: CrashWatch,
}

#[track_caller]
pub(crate) fn install() -> (Engine, Holds) {
    // agb turns VBlank on once and for all, so it must do so before the engine notes what it found.
    let _ = VBlank::get();
    let _vcount = idle_handler(Interrupt::VCounter);
    // SAFETY: agb's own handler calls it in the same way. Its handlers are given a critical
    // section, which ours does not break: it touches nothing of agb's or the game's.
    let engine =
        unsafe { Engine::install(Runtime { handlers: serve, nests: true, commits: true }) };
    let hblank = probe::HandlerWatch::new(|| idle_handler(Interrupt::HBlank));
    keep_interrupts();
    (engine, Holds { _vcount, hblank, _crash_watch: CrashWatch::start() })
}

fn idle_handler(interrupt: Interrupt) -> InterruptHandler {
    // SAFETY: the handler does not allocate.
    unsafe { add_interrupt_handler(interrupt, |_| ()) }
}

/// Whether the game has a handler for `interrupt`. agb does not say, but it switches the interrupt off
/// when the last handler is dropped. So it is left off if there is none.
#[cold]
pub(crate) fn has_handler(interrupt: Interrupt) -> bool {
    drop(idle_handler(interrupt));
    IE.read() >> interrupt as u16 & 1 != 0
}

#[inline]
pub(crate) fn index_of(id: BackgroundId) -> u8 {
    // SAFETY: the id's only field is the background's number, a `u8`, and the sizes are checked.
    unsafe { core::mem::transmute::<BackgroundId, u8>(id) }
}

#[inline]
pub(crate) fn id_of(index: u8) -> BackgroundId {
    // SAFETY: as above; a layer's number is below 4.
    unsafe { core::mem::transmute::<u8, BackgroundId>(index) }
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

/// A sprite's palette and tiles. It must be loaded already.
pub(crate) fn sprite_parts(sprite: &'static Sprite) -> (probe::SpriteColours, &'static [u8]) {
    let look = Look::from_attributes(probe::attributes_of(&Object::new(sprite)));
    // SAFETY: the hardware is told how many colours the sprite has.
    unsafe { probe::parts_of(sprite, look.colours().len() == 16) }
}
