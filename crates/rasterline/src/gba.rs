//! The adapter for the `gba` crate.
//!
//! That crate keeps no record of the write-only registers, so the game states each background's
//! scroll or transform through the [`Frame`], and committing writes them. The game writes every
//! other register itself, straight after the commit.

use gba::video::{Color, obj::ObjAttr};

use crate::{
    Affine, AffineLayer, Colour, Error, Layer, LineTable, Look, Register, Setup, SpriteEntry,
    Stage,
    fixnum::Vector2D,
    hw::{
        engine,
        registers::{address, read_setup},
    },
    table::FreeSprites,
};

/// The engine, on the `gba` crate.
pub type Raster = crate::Raster<Gba>;

/// Marks a [`Raster`](crate::Raster) as the `gba` crate's.
pub struct Gba {
    /// The entries of OAM that the game has, beyond the first 16.
    more_sprites: u8,
    /// What [`read_setup`] found at the last commit.
    setup: [u16; 5],
}

impl Raster {
    /// Starts the engine, on [`Backend::Dma`](crate::Backend::Dma), and switches the VBlank
    /// interrupt on. The game's `RUST_IRQ_HANDLER` is still called. The engine puts its own bits of
    /// `IE` and `DISPSTAT` back at each commit.
    ///
    /// # Panics
    /// If there is already one, or if the game has the HBlank interrupt on.
    #[track_caller]
    #[expect(clippy::new_without_default, reason = "it takes over the interrupt vector")]
    pub fn new() -> Self {
        crate::lines::iwram::AFFINE_IS_ALLOWED.set_if(true);
        Self::with(crate::hw::gba::install(), Gba { more_sprites: 0, setup: read_setup() })
    }

    /// Keeps OAM's first `entries` for the game, in place of the first 16. A
    /// [`Multiplexer`](crate::Multiplexer) takes those that follow.
    pub fn keep_sprites(&mut self, entries: u8) {
        self.runtime.more_sprites = entries.min(128).saturating_sub(FreeSprites::GAMES);
    }

    /// Starts a frame.
    #[inline]
    pub fn frame(&mut self) -> Frame<'_> {
        let table = self.engine.back();
        table.clear();
        table.oam = FreeSprites { follow_runtime: false, fewer: self.runtime.more_sprites as i8 };
        Frame { raster: self, layers: [None; 4], affine_layers: [None; 2] }
    }
}

/// One frame's effects, and the positions of the backgrounds that they act on.
#[must_use = "nothing is shown until the frame is committed"]
pub struct Frame<'a> {
    raster: &'a mut Raster,
    layers: [Option<Layer>; 4],
    affine_layers: [Option<AffineLayer>; 2],
}

impl Frame<'_> {
    /// Scrolls background `index` for this frame, and returns it for effects.
    ///
    /// # Panics
    /// Unless `index` is 0 to 3.
    #[track_caller]
    pub fn background(&mut self, index: u8, scroll: impl Into<Vector2D<i32>>) -> Layer {
        let layer = Layer::new(index, scroll);
        *self.layers[usize::from(index)].insert(layer)
    }

    /// Transforms affine background `index` for this frame, and returns it for effects. In the
    /// bitmap modes, 3 to 5, the bitmap is background 2.
    ///
    /// # Panics
    /// Unless `index` is 2 or 3.
    #[track_caller]
    pub fn affine_background(&mut self, index: u8, transform: Affine) -> AffineLayer {
        let layer = AffineLayer::new(index, transform);
        *self.affine_layers[usize::from(index - 2)].insert(layer)
    }

    /// Waits for the next VBlank, in place of `VBlankIntrWait`, and there changes the backgrounds'
    /// positions and the effects together.
    ///
    /// # Errors
    /// If two effects conflict, or they do not fit. Nothing is committed, so the last good frame
    /// stays on screen; the wait for VBlank still takes place.
    pub fn commit(self) -> Result<(), Error> {
        let Self { raster, layers, affine_layers } = self;
        raster.announce()?;
        engine::wait_for_vblank();
        engine::Engine::take_mark();
        raster.runtime.setup = read_setup();
        for layer in layers.iter().flatten() {
            let Vector2D { x, y } = layer.scroll();
            write(layer.scroll_x().register(), &[x as u16, y as u16]);
        }
        for layer in affine_layers.iter().flatten() {
            write(layer.affine().register(), bytemuck::cast_slice(&layer.transform().to_row()));
        }
        raster.flip();
        Ok(())
    }
}

/// The windows and blending are those of the last frame that has been drawn.
impl Stage for Frame<'_> {
    fn setup(&mut self) -> Setup {
        Setup::from_registers(self.raster.runtime.setup)
    }
}

fn write(first: Register, halfwords: &[u16]) {
    for (&halfword, offset) in halfwords.iter().zip(0..) {
        address(first.plus(offset)).write(halfword);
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

impl From<Color> for Colour {
    fn from(colour: Color) -> Self {
        Self::from_bits(colour.0)
    }
}

impl From<Colour> for Color {
    fn from(colour: Colour) -> Self {
        Self(colour.bits())
    }
}

impl From<ObjAttr> for Look {
    fn from(object: ObjAttr) -> Self {
        Self::from_attributes(crate::hw::gba::attributes_of(object))
    }
}

impl From<SpriteEntry> for ObjAttr {
    fn from(sprite: SpriteEntry) -> Self {
        crate::hw::gba::object_of(sprite.attributes())
    }
}
