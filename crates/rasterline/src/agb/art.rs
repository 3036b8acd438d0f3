//! Loads [converted art](crate::art) through agb.

use ::agb::display::object::{PaletteMulti, Size, Sprite};
use ::agb::display::tiled::{
    AffineBackground, AffineBackgroundSize, AffineBackgroundWrapBehaviour, RegularBackground,
    RegularBackgroundSize, TileEffect, TileSet, TileSetting,
};
use ::agb::display::{Graphics, Palette16, Priority, Rgb15};
use ::agb::fixnum::{Vector2D, vec2};

use crate::art::{Aligned, Entry, Palette, Picture, Tiles};
use crate::hw;

const NOT_AFFINE: &str = "the picture was not converted with `Picture::affine`";

impl Tiles {
    /// The tiles as agb takes them, for `set_tile`.
    pub const fn tile_set(&self) -> TileSet {
        hw::agb::tile_set(self)
    }
}

impl Entry {
    /// The entry as agb takes it, for `set_tile`. A blank one takes no video memory.
    #[inline]
    pub const fn setting(self) -> TileSetting {
        if self.is_blank() {
            return TileSetting::BLANK;
        }
        TileSetting::new(self.tile(), TileEffect::new(self.hflip(), self.vflip(), self.bank()))
    }
}

impl Palette {
    /// Sets these entries of the background palette now.
    pub fn load(&self, graphics: &mut Graphics<'_>) {
        for (index, colour) in self.iter() {
            graphics.set_background_palette_colour_256(index.into(), Rgb15(colour));
        }
    }

    /// Sets these entries of the background palette when the frame is committed.
    pub fn show(&self, frame: &mut super::Frame<'_>) {
        for (index, colour) in self.iter() {
            frame.set_background_palette_colour_256(index.into(), Rgb15(colour));
        }
    }
}

impl Picture {
    /// The smallest plain background that holds the picture, with the picture at its top left.
    ///
    /// Load the [`palette`](Self::palette) too.
    ///
    /// # Panics
    /// If the picture is over 512 px a side, which no map holds. Stream such a picture with
    /// [`entry`](Self::entry).
    #[track_caller]
    pub fn background(&self, priority: Priority) -> RegularBackground {
        let size = match (self.width(), self.height()) {
            (..=32, ..=32) => RegularBackgroundSize::Background32x32,
            (_, ..=32) => RegularBackgroundSize::Background64x32,
            (..=32, _) => RegularBackgroundSize::Background32x64,
            _ => RegularBackgroundSize::Background64x64,
        };
        let mut background =
            RegularBackground::new(priority, size, self.tiles().tile_set().format());
        self.draw(&mut background, (0, 0));
        background
    }

    /// Puts the picture on a background with its top left at `corner`, in tiles, wrapping round.
    ///
    /// # Panics
    /// If the picture is larger than the background.
    #[track_caller]
    pub fn draw(&self, background: &mut RegularBackground, corner: impl Into<Vector2D<i32>>) {
        let (columns, rows) = match background.size() {
            RegularBackgroundSize::Background32x32 => (32, 32),
            RegularBackgroundSize::Background64x32 => (64, 32),
            RegularBackgroundSize::Background32x64 => (32, 64),
            RegularBackgroundSize::Background64x64 => (64, 64),
        };
        self.check_fits(columns, rows);
        let (tiles, corner) = (self.tiles().tile_set(), corner.into());
        self.for_each_entry(|position, entry| {
            background.set_tile(corner + position, &tiles, entry.setting());
        });
    }

    /// The smallest affine background that holds the picture, with the picture at its top left.
    ///
    /// Make it before any plain background: once agb has 512 plain tiles, further ones take the
    /// only memory that affine maps can reach.
    ///
    /// # Panics
    /// If the picture was not converted for an affine background, or is over 512 px a side: agb has
    /// no room for such a map.
    #[track_caller]
    pub fn affine_background(
        &self,
        priority: Priority,
        wrap: AffineBackgroundWrapBehaviour,
    ) -> AffineBackground {
        self.check_fits(64, 64);
        assert!(self.tiles().bits_per_pixel() == 8, "{NOT_AFFINE}");
        let size = match self.width().max(self.height()) {
            ..=16 => AffineBackgroundSize::Background16x16,
            17..=32 => AffineBackgroundSize::Background32x32,
            _ => AffineBackgroundSize::Background64x64,
        };
        let mut background = AffineBackground::new(priority, size, wrap);
        let tiles = self.tiles().tile_set();
        self.for_each_entry(|position, entry| {
            assert!(entry.bits() <= 0xff, "{NOT_AFFINE}");
            if !entry.is_blank() {
                background.set_tile(position, &tiles, entry.tile());
            }
        });
        background
    }

    /// Panics unless a map of so many tiles holds the picture.
    #[track_caller]
    pub(super) fn check_fits(&self, columns: usize, rows: usize) {
        let [width, height, across, down] =
            [self.width(), self.height(), columns, rows].map(|n| 8 * n);
        assert!(
            width <= across && height <= down,
            "the picture is {width}x{height} px, and its background holds {across}x{down}; crop it, \
             or stream it"
        );
    }

    fn for_each_entry(&self, mut visit: impl FnMut(Vector2D<i32>, Entry)) {
        for y in 0..self.height() {
            for x in 0..self.width() {
                visit(vec2(x as i32, y as i32), self.entry(x, y));
            }
        }
    }
}

/// For generated code: a sprite palette.
#[doc(hidden)]
pub const fn sprite_palette(colours: [u16; 16]) -> Palette16 {
    let mut palette = Palette16::new([Rgb15(0); 16]);
    let mut entry = 0;
    while entry < colours.len() {
        palette.update_colour(entry, Rgb15(colours[entry]));
        entry += 1;
    }
    palette
}

/// For generated code: a 16-colour sprite.
#[doc(hidden)]
pub const fn sprite(
    palette: &'static Palette16,
    tiles: &'static Aligned<[u8]>,
    width: usize,
    height: usize,
) -> Sprite {
    hw::agb::sprite(palette, tiles, Size::from_width_height(width, height))
}

/// For generated code: a 256-colour sprite.
#[doc(hidden)]
pub const fn sprite256(
    palette: &'static PaletteMulti,
    tiles: &'static Aligned<[u8]>,
    width: usize,
    height: usize,
) -> Sprite {
    hw::agb::sprite256(palette, tiles, Size::from_width_height(width, height))
}
