//! The engine's start on agb, and what it keeps between frames.

use alloc::vec::Vec;

use agb::display::Rgb15;

use super::Raster;
use crate::{
    Colour, Control, Register,
    hw::{self, engine},
    lines::iwram,
    table::FastSource,
};

/// Marks a [`Raster`](crate::Raster) as agb's.
pub struct Agb {
    /// While no later VBlank than this has come, agb's commit is sure to wait for one.
    pub(super) waits_through: u32,
    /// A bit for each layer of this frame that has one of the `controls`, and [`Agb::OAM`].
    pub(super) replaced: u8,
    /// BGxCNT of each layer that shows a [`TileMap`](super::TileMap), in place of agb's.
    pub(super) controls: [Control; 4],
    /// Halfwords of OAM to write after agb's. They are this frame's if it has set [`Agb::OAM`].
    pub(super) oam: Vec<(Register, u16)>,
}

impl Agb {
    pub(super) const OAM: u8 = 1 << 4;
}

impl Raster {
    /// Starts the engine, on [`Backend::Dma`](crate::Backend::Dma).
    ///
    /// # Panics
    /// If there is already one.
    #[track_caller]
    #[expect(clippy::new_without_default, reason = "it takes over the interrupt vector")]
    pub fn new() -> Self {
        iwram::AFFINE_IS_ALLOWED.set();
        Self::start(Some(hw::agb::spare_iwram))
    }

    /// As [`new`](Self::new), for a game that is short of IWRAM. An affine layer's rows then lie in
    /// EWRAM, which frees 5 KiB and costs about 40 cycles a line. Half of them are in HBlank, so a
    /// line takes one affine layer and 8 registers. Nor does it ever take IWRAM from the heap.
    ///
    /// The memory is freed only with `lto = "fat"`, in a program that never calls `new`.
    ///
    /// # Panics
    /// If there is already one.
    #[track_caller]
    pub fn sparing_iwram() -> Self {
        Self::start(None)
    }

    #[track_caller]
    fn start(spare_iwram: Option<FastSource>) -> Self {
        super::memory::join_free_memory();
        let engine = hw::agb::install(spare_iwram);
        let waits_through = engine::frames().wrapping_sub(1);
        let controls = [Control::from_bits(0); 4];
        Self::with(engine, Agb { waits_through, replaced: 0, controls, oam: Vec::new() })
    }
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
