//! Puts the handler in front of the `gba` crate's.

use gba::interrupts::IrqBits;

use super::{
    engine::{Engine, Runtime, is_installed},
    handler::run_handlers,
    registers::{DISPSTAT, IE, interrupt, raise},
};

#[track_caller]
pub(crate) fn install() -> Engine {
    extern "C" fn serve(flags: u16, enabled: u16, _: *mut u16) -> u32 {
        run_handlers(flags, enabled, || {
            if let Some(handler) = gba::RUST_IRQ_HANDLER.read() {
                // SAFETY: the crate's own handler calls it in the same way. `IrqBits` is a
                // transparent `u16`, of which every value is valid.
                unsafe { handler(core::mem::transmute::<u16, IrqBits>(flags)) }
            }
        })
    }
    assert!(
        is_installed()
            || IE.read() & interrupt::HBLANK == 0
            || DISPSTAT.read() & raise::HBLANK == 0,
        "the game has the HBlank interrupt on, which Rasterline needs: drive a `Target` instead"
    );
    // SAFETY: our handler touches nothing of the crate's or the game's.
    unsafe { Engine::install(Runtime { handlers: serve, nests: false, commits: false }) }
}

pub(crate) fn attributes_of(object: gba::video::obj::ObjAttr) -> [u16; 3] {
    // SAFETY: it is `repr(C)`, of three halfwords that are `repr(transparent)`.
    unsafe { core::mem::transmute(object) }
}

pub(crate) fn object_of(attributes: [u16; 3]) -> gba::video::obj::ObjAttr {
    // SAFETY: as above, and the crate reads them from OAM, whatever that holds.
    unsafe { core::mem::transmute(attributes) }
}
