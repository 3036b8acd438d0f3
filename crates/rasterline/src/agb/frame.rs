//! A frame of agb's graphics, together with its line table.

use core::ops::{Deref, DerefMut};

use agb::display::{
    Blend, Graphics, GraphicsFrame, Windows,
    tiled::{AffineBackground, BackgroundId},
};

use super::Raster;
use crate::hw::{
    agb::{id_of, index_of},
    palette, probe,
};
use crate::{
    Affine, AffineLayer, Colour, ColourBlock, Error, Layer, LineTable, Matrix, Register, Setup,
    Stage,
};

/// One frame's picture and effects. It derefs to agb's [`GraphicsFrame`], so sprites, blending,
/// windows and palettes are shown on it as usual.
#[must_use = "nothing is shown until the frame is committed"]
pub struct Frame<'a> {
    pub(super) raster: &'a mut Raster,
    pub(super) graphics: GraphicsFrame<'a>,
    /// Whether an effect has built on the game's windows and blending, which must then stay.
    is_setup_read: bool,
}

impl Raster {
    /// Starts a frame, in place of agb's `gfx.frame()`.
    pub fn frame<'a>(&'a mut self, gfx: &'a mut Graphics) -> Frame<'a> {
        self.begin_frame();
        let mut graphics = gfx.frame();
        probe::give_height(graphics.windows());
        Frame { raster: self, graphics, is_setup_read: false }
    }
}

impl Frame<'_> {
    /// Shows a background, as its own `show` does, and notes its scroll position for effects.
    #[inline]
    pub fn background(&mut self, background: &impl super::Background) -> Layer {
        let (id, scroll) = background.show_on(&mut self.graphics);
        Layer::new(index_of(id.into()), scroll)
    }

    /// Shows an affine background, as its own `show` does, and notes its transform for effects.
    #[inline]
    pub fn affine_background(&mut self, background: &AffineBackground) -> AffineLayer {
        let id = background.show(&mut self.graphics);
        // agb writes the transform's origin over the scroll position, so that is what shows.
        let agb::display::tiled::AffineMatrixBackground { a, b, c, d, x, y } =
            background.transform();
        let transform = Affine { matrix: Matrix { a, b, c, d }, origin: (x, y).into() };
        AffineLayer::new(index_of(id.into()), transform)
    }

    /// agb's blending. After a transition has been shown, calling this has the frame refused.
    #[inline]
    #[track_caller]
    pub fn blend(&mut self) -> &mut Blend {
        self.refuse_if_too_late(Register::BLDCNT);
        self.graphics.blend()
    }

    /// agb's windows. After a transition has been shown, calling this has the frame refused.
    #[inline]
    #[track_caller]
    pub fn windows(&mut self) -> &mut Windows {
        self.refuse_if_too_late(Register::WININ);
        self.graphics.windows()
    }

    #[inline]
    #[track_caller]
    fn refuse_if_too_late(&mut self, register: Register) {
        if self.is_setup_read {
            let reason = "a transition has been laid over the frame already. Show that last";
            self.as_mut().refuse_because(register, reason);
        }
    }

    /// The game's own colours for the first `N` entries of a block, whatever an effect is showing
    /// there. With `Look::colours`, it gives a sprite's palette to tint.
    ///
    /// # Panics
    /// If the block has fewer entries.
    #[track_caller]
    pub fn colours<const N: usize>(&self, block: ColourBlock) -> [Colour; N] {
        let entries = block.entries();
        assert!(N <= entries.len(), "a block of {} entries has no {N} colours", entries.len());
        let first = block.register();
        let is_claimed = self.raster.shown().claims().iter().any(|claim| {
            claim.has(first) || usize::from(claim.register.0.wrapping_sub(first.0)) < N
        });
        core::array::from_fn(|index| palette::games_colour(entries.start + index, is_claimed))
    }

    /// Waits for VBlank, and changes the picture and the effects together. After an overrun it
    /// waits for the next VBlank, where agb's own commit would go ahead in the middle of the
    /// picture.
    ///
    /// # Errors
    /// If two effects conflict, or they do not fit. Nothing is committed, so the last good frame
    /// stays on screen; the wait for VBlank still takes place.
    ///
    /// # Panics
    /// If the game has an HBlank handler of its own, or a mixer that is not a [`Mixer`](super::Mixer).
    #[inline(always)] // Otherwise agb's frame, of 208 bytes, is copied once more.
    #[track_caller]
    pub fn commit(self) -> Result<(), Error> {
        /// A frame that is dropped in line is copied field by field too.
        #[cold]
        #[inline(never)]
        fn discard(_: GraphicsFrame) {}

        let Self { raster, graphics, .. } = self;
        let verdict = raster.before_commit();
        if verdict.is_ok() {
            raster.commit(graphics)
        } else {
            discard(graphics)
        }
        verdict
    }
}

impl<'a> Deref for Frame<'a> {
    type Target = GraphicsFrame<'a>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.graphics
    }
}

impl DerefMut for Frame<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.graphics
    }
}

impl AsRef<LineTable> for Frame<'_> {
    #[inline]
    fn as_ref(&self) -> &LineTable {
        self.raster.engine.back_ref()
    }
}

impl AsMut<LineTable> for Frame<'_> {
    #[inline]
    fn as_mut(&mut self) -> &mut LineTable {
        self.raster.engine.back()
    }
}

impl Stage for Frame<'_> {
    fn setup(&mut self) -> Setup {
        self.is_setup_read = true;
        let blending = probe::registers_of(self.graphics.blend());
        probe::setup_of(self.graphics.windows(), blending)
    }
}

impl From<Layer> for BackgroundId {
    #[inline]
    fn from(layer: Layer) -> Self {
        id_of(layer.index())
    }
}

impl From<AffineLayer> for BackgroundId {
    #[inline]
    fn from(layer: AffineLayer) -> Self {
        id_of(layer.index())
    }
}
