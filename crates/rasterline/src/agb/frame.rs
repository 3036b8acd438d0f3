//! A frame of agb's graphics, together with its line table.

use core::ops::{Deref, DerefMut};

use agb::display::{
    Graphics, GraphicsFrame,
    tiled::{AffineBackground, BackgroundId},
};

use super::{Raster, spare_map, sprite};
use crate::hw::{
    agb::{heighten_unplaced, id_of, index_of},
    engine,
};
use crate::{Affine, AffineLayer, Error, Layer, LineTable, Matrix, Register, table::is_ever_used};

/// One frame's picture and effects. It derefs to agb's [`GraphicsFrame`], so sprites, blending,
/// windows and palettes are shown on it as usual.
#[must_use = "nothing is shown until the frame is committed"]
pub struct Frame<'a> {
    pub(super) raster: &'a mut Raster,
    pub(super) graphics: GraphicsFrame<'a>,
}

impl Raster {
    /// Starts a frame, in place of agb's `gfx.frame()`.
    // No `inline` of any kind: agb's frame is then built in place, and only afterwards inlined.
    pub fn frame<'a>(&'a mut self, gfx: &'a mut Graphics) -> Frame<'a> {
        self.engine.back().clear();
        self.runtime.replaced = 0;
        Frame { raster: self, graphics: gfx.frame() }
    }
}

impl Frame<'_> {
    /// Shows a background, as its own `show` does, and notes its scroll position for effects.
    #[inline(always)]
    pub fn background(&mut self, background: &impl super::Background) -> Layer {
        let (id, scroll) = background.show_on(&mut self.graphics);
        let layer = Layer::new(index_of(id.into()), scroll);
        self.as_mut().note_scroll_y(layer.index(), layer.scroll().y as u16);
        layer
    }

    /// Shows an affine background, as its own `show` does, and notes its transform for effects.
    #[inline(always)]
    pub fn affine_background(&mut self, background: &AffineBackground) -> AffineLayer {
        let id = background.show(&mut self.graphics);
        // agb writes the transform's origin over the scroll position, so that is what shows.
        let agb::display::tiled::AffineMatrixBackground { a, b, c, d, x, y } =
            background.transform();
        let transform = Affine { matrix: Matrix { a, b, c, d }, origin: (x, y).into() };
        AffineLayer::new(index_of(id.into()), transform)
    }

    /// Waits for VBlank, and changes the picture and the effects together. After an overrun it
    /// waits for the next VBlank, where agb's own commit would go ahead in the middle of the
    /// picture.
    ///
    /// # Errors
    /// If two effects conflict, or they do not fit. Nothing is committed, so the last good frame
    /// stays on screen; the wait for VBlank still takes place.
    #[inline(always)]
    pub fn commit(self) -> Result<(), Error> {
        let Self { raster, graphics } = self;
        let may_claim = |window| raster.engine.back_ref().may_claim(Register::WIN0H.plus(window));
        // By the last test, the compiler drops that path from a program that makes no claim.
        let has_windows = (may_claim(0) | may_claim(1)) && is_ever_used();
        if let Err(error) = raster.announce() {
            discard(graphics);
            return Err(error);
        }
        // agb's commit waits only if it has not missed a VBlank, by a count that it keeps to
        // itself. `waits_through` is never ahead of that, so at worst we wait twice.
        if engine::frames().wrapping_sub(raster.runtime.waits_through).cast_signed() > 0 {
            engine::wait_for_vblank();
        }
        raster.runtime.waits_through = engine::frames().wrapping_add(1);
        commit(graphics, has_windows);
        if raster.runtime.replaced != 0 {
            spare_map::write_controls(&raster.runtime);
            sprite::write_oam(&raster.runtime);
        }
        raster.flip();
        raster.engine.restore_palette();
        Ok(())
    }
}

// agb's frame is 208 bytes. Lending it to a cold path would cost every frame 280 cycles for one more
// copy, so those take it by value. Their copies are here, and not on the stack of the game's scene.
fn commit(mut graphics: GraphicsFrame, has_windows: bool) {
    if has_windows {
        graphics = with_windows_heightened(graphics);
    }
    graphics.commit();
}

#[cold]
#[inline(never)]
fn with_windows_heightened(mut graphics: GraphicsFrame) -> GraphicsFrame {
    heighten_unplaced(graphics.windows());
    graphics
}

#[cold]
#[inline(never)]
fn discard(_: GraphicsFrame) {}

impl<'a> Deref for Frame<'a> {
    type Target = GraphicsFrame<'a>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.graphics
    }
}

impl DerefMut for Frame<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.graphics
    }
}

impl AsRef<LineTable> for Frame<'_> {
    #[inline(always)]
    fn as_ref(&self) -> &LineTable {
        self.raster.engine.back_ref()
    }
}

impl AsMut<LineTable> for Frame<'_> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut LineTable {
        self.raster.engine.back()
    }
}

impl From<Layer> for BackgroundId {
    #[inline(always)]
    fn from(layer: Layer) -> Self {
        id_of(layer.index())
    }
}

impl From<AffineLayer> for BackgroundId {
    #[inline(always)]
    fn from(layer: AffineLayer) -> Self {
        id_of(layer.index())
    }
}
