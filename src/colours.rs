//! A scene's palettes.
#![allow(dead_code, reason = "a build with fewer scenes uses less of this")]

use alloc::vec::Vec;

use agb::display::object::{PaletteVramSingle, Sprite, SpriteVram};
use agb::display::{Graphics, Palette16, Rgb15};
use rasterline::art::Palette;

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
    /// Gathers the colours that `list` names.
    pub fn of(list: impl FnOnce(&mut Self)) -> Self {
        let mut colours = Self {
            background: [const { Palette16::new([Rgb15::BLACK; 16]) }; 15],
            sprites: Vec::new(),
            sprite_palettes: Vec::new(),
        };
        list(&mut colours);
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

    /// Adds the palettes that `sprites` use.
    pub fn sprites(&mut self, sprites: impl IntoIterator<Item = &'static Sprite>) {
        self.sprites.extend(sprites);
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
