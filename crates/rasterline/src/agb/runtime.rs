//! The engine's start on agb, and what it keeps between frames.

use agb::display::Rgb15;

use super::{Raster, sprite::Sprites};
use crate::{
    Colour, Control,
    hw::{self, agb::Holds, engine},
    lines::iwram,
};

/// Marks a [`Raster`](crate::Raster) as agb's.
#[repr(C)] // Bytes come first, within reach of Thumb's short offsets.
pub struct Agb {
    /// A bit for each layer of this frame that has one of the `controls`.
    pub(super) replaced: u8,
    /// Whether the game's own code has run during a picture since the last commit.
    pub(super) has_run_into_frame: bool,
    /// While no later VBlank than this has come, agb's commit is sure to wait for one.
    pub(super) waits_through: u32,
    /// BGxCNT of each layer that shows a [`TileMap`](super::TileMap), in place of agb's.
    pub(super) controls: [Control; 4],
    pub(super) sprites: Sprites,
    pub(super) holds: Holds,
}

impl Raster {
    /// Starts the engine, on [`Backend::Dma`](crate::Backend::Dma). It clears what a flash cart's menu
    /// has left behind, and keeps what the game has loaded.
    ///
    /// # Panics
    /// If there is already one, or if the game has an HBlank handler.
    #[track_caller]
    #[expect(clippy::new_without_default, reason = "it takes over the interrupt vector")]
    pub fn new() -> Self {
        iwram::AFFINE_IS_ALLOWED.set_if(true);
        Self::start()
    }

    /// As [`new`](Self::new), for a game that is short of IWRAM. An affine layer's rows then lie in
    /// EWRAM, which frees 5 KiB and costs about 40 cycles a line. Half of them are in HBlank, so a
    /// line takes one affine layer and 8 registers.
    ///
    /// The memory is freed only with `lto = "fat"`, in a program that never calls `new`.
    ///
    /// # Panics
    /// If there is already one, or if the game has an HBlank handler.
    #[track_caller]
    pub fn sparing_iwram() -> Self {
        Self::start()
    }

    #[track_caller]
    fn start() -> Self {
        if !engine::is_installed() {
            hw::boot::tidy();
            assert!(!hw::boot::has_hblank_handler(), "{}", super::commit::HBLANK_IS_TAKEN);
        }
        super::memory::join_free_memory();
        let (engine, holds) = hw::agb::install();
        let runtime = Agb {
            replaced: 0,
            has_run_into_frame: false,
            waits_through: engine::frames().wrapping_sub(1),
            controls: [Control::from_bits(0); 4],
            sprites: Sprites::default(),
            holds,
        };
        Self::with(engine, runtime)
    }
}

impl From<Rgb15> for Colour {
    #[inline]
    fn from(colour: Rgb15) -> Self {
        Self::from_bits(colour.0)
    }
}

impl From<Colour> for Rgb15 {
    #[inline]
    fn from(colour: Colour) -> Self {
        Self(colour.bits())
    }
}
