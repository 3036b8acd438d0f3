//! What the adapter knows of agb's insides, and the reason that agb's version is pinned.
#![allow(unsafe_code)]

use agb::display::{Rgb15, tiled::BackgroundId};

use super::Raster;
use crate::{Colour, Control, hw::engine};

unsafe extern "C" {
    /// Runs the handlers that `add_interrupt_handler` has added for these flags.
    #[link_name = "__RUST_INTERRUPT_HANDLER"]
    fn run_handlers(flags: u16);
}

/// Marks a [`Raster`](crate::Raster) as agb's.
pub struct Agb {
    /// While no later VBlank than this has come, agb's commit is sure to wait for one.
    pub(super) waits_through: u32,
    /// What this frame has that most do not: see [`CONTROLS`] and [`PALETTE`].
    pub(super) extras: u8,
    /// BGxCNT of each layer that shows a [`TileMap`](super::TileMap), in place of agb's.
    pub(super) controls: [Control; 4],
}

/// A bit for each layer that has one of the `controls`.
pub(super) const CONTROLS: u8 = 0x0F;
/// agb has been made to copy the palette.
pub(super) const PALETTE: u8 = 0x10;

impl Raster {
    /// Starts the engine, on [`Backend::Dma`](crate::Backend::Dma).
    ///
    /// # Panics
    /// If there is already one.
    #[track_caller]
    #[expect(clippy::new_without_default, reason = "it takes over the interrupt vector")]
    pub fn new() -> Self {
        // agb turns VBlank on once and for all, so it must do so before we note what we found.
        let _ = agb::interrupt::VBlank::get();
        // SAFETY: agb's own handler calls it in the same way. Its handlers are given a critical
        // section, which ours does not break: it touches nothing of agb's or the game's.
        let engine = unsafe { engine::Engine::install(run_handlers) };
        let waits_through = engine::frames().wrapping_sub(1);
        Self::with(engine, Agb { waits_through, extras: 0, controls: [Control::from_bits(0); 4] })
    }
}

#[inline(always)]
pub(super) fn index_of(id: BackgroundId) -> u8 {
    // SAFETY: in this version of agb the id's only field is the background's number, a `u8`.
    unsafe { core::mem::transmute::<BackgroundId, u8>(id) }
}

#[inline(always)]
pub(super) fn id_of(index: u8) -> BackgroundId {
    // SAFETY: as above; a layer's number is below 4.
    unsafe { core::mem::transmute::<u8, BackgroundId>(index) }
}

impl From<Rgb15> for Colour {
    #[inline(always)]
    fn from(colour: Rgb15) -> Self {
        Self::from_bits(colour.0)
    }
}

impl From<Colour> for Rgb15 {
    #[inline(always)]
    fn from(colour: Colour) -> Self {
        Self(colour.bits())
    }
}
