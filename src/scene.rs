//! What a scene is, and what the cartridge hands it.
#![allow(dead_code, reason = "a build with fewer scenes uses less of this")]

use alloc::{boxed::Box, vec::Vec};

use agb::ExternalAllocator;
use agb::display::object::{DynamicSprite16, PaletteVramSingle, Size, Sprite, SpriteVram};
use agb::display::{Graphics, Palette16, Rgb15};
use rasterline::art::Palette;

pub use agb::input::ButtonController as Input;
pub use rasterline::agb::Frame;

pub use crate::{audio::Sounds, sound::Sound, tuner::Tuner};

/// One effect on show. It is built afresh each time it is entered, and dropped when it is left.
///
/// BG0, background palette 15 and 128 tiles are the panel's. So that the panel stays on top and
/// legible, a scene keeps its sprites below priority 0 and never blends or hides BG0. It also
/// leaves one halfword a line for the transition.
pub trait Scene: 'static {
    /// The name in the debug log.
    const NAME: &str;
    /// The name on the title card: at most 20 characters.
    const TITLE: &str;
    /// What Start steps through.
    const VARIANTS: &[Variant];
    /// Whether the scene enables window 0. The cartridge then adds BG0 inside and outside it.
    const USES_WINDOW: bool = false;

    /// Names every palette that the variant uses. They are loaded in a VBlank before [`load`].
    ///
    /// [`load`]: Self::load
    fn colours(variant: usize, colours: &mut Colours);

    /// Builds the variant behind a black screen, while an interrupt plays the music. With the drop
    /// of the scene before, it may take 14 frames of CPU time.
    fn load(variant: usize) -> Self;

    /// Moves on by `elapsed` frames: 1 unless the last frame lagged. `input` has the pad, A and B,
    /// and nothing while the panel is open.
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds);

    /// Shows the scene as its load or last update left it. BG0 is in the frame already.
    fn show(&mut self, frame: &mut Frame);

    /// Lists the scene's rows of the panel, from the top.
    fn tune(&mut self, tuner: &mut Tuner);
}

/// A scene's map or preset.
pub struct Variant {
    /// At most 16 characters.
    pub name: &'static str,
    /// What the pad, A and B do: one or two lines of at most 40 characters.
    pub help: &'static str,
}

impl Variant {
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, help }
    }
}

/// Of variants that have nothing in common, a multiboot image has room for the first only.
pub const fn those_that_fit(variants: &'static [Variant]) -> &'static [Variant] {
    if cfg!(feature = "multiboot") { variants.split_at(1).0 } else { variants }
}

/// A scene's line in the cartridge's list, with its type erased. A scene whose variants are
/// different types writes its own, and implements [`Playing`] for each.
pub struct Listing {
    pub name: &'static str,
    pub title: &'static str,
    pub variants: &'static [Variant],
    pub uses_window: bool,
    pub colours: fn(usize, &mut Colours),
    pub load: fn(usize) -> Box<dyn Playing>,
}

impl Listing {
    pub const fn of<S: Scene>() -> Self {
        Self {
            name: S::NAME,
            title: S::TITLE,
            variants: S::VARIANTS,
            uses_window: S::USES_WINDOW,
            colours: S::colours,
            load: |variant| Box::new(S::load(variant)),
        }
    }
}

/// The methods of a loaded [`Scene`].
pub trait Playing {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds);
    fn show(&mut self, frame: &mut Frame);
    fn tune(&mut self, tuner: &mut Tuner);
}

impl<S: Scene> Playing for S {
    fn update(&mut self, input: &Input, elapsed: u32, sounds: &mut Sounds) {
        Scene::update(self, input, elapsed, sounds);
    }

    fn show(&mut self, frame: &mut Frame) {
        Scene::show(self, frame);
    }

    fn tune(&mut self, tuner: &mut Tuner) {
        Scene::tune(self, tuner);
    }
}

/// A scene's palettes. agb writes a sprite's palette when the sprite is first used, wherever the
/// beam is, so they are gathered here and loaded in VBlank.
pub struct Colours {
    /// Every bank but the panel's. What a scene leaves out is black.
    background: [Palette16; 15],
    sprites: Vec<&'static Sprite>,
    sprite_palettes: Vec<&'static Palette16>,
}

/// Keeps a scene's sprite palettes in palette memory.
pub struct LoadedColours(Vec<SpriteVram>, Vec<PaletteVramSingle>);

impl Colours {
    /// Gathers the colours of a scene's variant.
    pub fn of(listing: &Listing, variant: usize) -> Self {
        let mut colours = Self {
            background: [const { Palette16::new([Rgb15::BLACK; 16]) }; 15],
            sprites: Vec::new(),
            sprite_palettes: Vec::new(),
        };
        (listing.colours)(variant, &mut colours);
        colours
    }

    /// Adds a picture's entries of the background palette.
    pub fn background(&mut self, palette: Palette) {
        for (index, colour) in palette.iter() {
            self.set(index.into(), Rgb15(colour));
        }
    }

    /// Sets one entry of the background palette, below 240. Entry 0 is the backdrop.
    pub fn set(&mut self, index: usize, colour: Rgb15) {
        self.background[index / 16].update_colour(index % 16, colour);
    }

    /// Adds the palette that `sprite` uses.
    pub fn sprite(&mut self, sprite: &'static Sprite) {
        self.sprites.push(sprite);
    }

    /// Adds a sprite palette. `PaletteVramSingle::new` then finds it without loading it again.
    pub fn sprite_palette(&mut self, palette: &'static Palette16) {
        self.sprite_palettes.push(palette);
    }

    /// Entry 0 of the background palette.
    pub fn backdrop(&self) -> Rgb15 {
        self.background[0].colour(0)
    }

    /// Writes the colours to palette memory, but leaves the backdrop black. Call it in VBlank.
    pub fn load(&self, graphics: &mut Graphics) -> LoadedColours {
        graphics.set_background_palettes(&self.background);
        graphics.set_background_palette_colour_256(0, Rgb15::BLACK);
        LoadedColours(
            self.sprites.iter().map(|&sprite| sprite.into()).collect(),
            self.sprite_palettes.iter().map(|&palette| PaletteVramSingle::new(palette)).collect(),
        )
    }
}

/// Makes agb forget the sprites that nothing uses any more. It does so only when sprite memory is
/// full, which would otherwise fall in the middle of a later scene, and cost it a frame.
pub fn forget_unused_sprites(any_palette: &PaletteVramSingle) {
    let filler = DynamicSprite16::new_in(Size::S64x64, ExternalAllocator);
    let mut copies = Vec::new();
    while let Ok(copy) = filler.try_to_vram(any_palette.clone()) {
        copies.push(copy);
    }
}
