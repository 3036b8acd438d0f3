//! Shows a plane's [`Scenery`] with agb's objects.

use alloc::vec::Vec;
use core::cell::RefCell;

use ::agb::display::object::{
    AffineMatrixObject, AffineMode, Object, ObjectAffine, PaletteVramSingle, Sprite, SpriteVram,
};
use ::agb::display::{AffineMatrix, GraphicsFrame, Palette16, Priority};
use ::agb::fixnum::Num;

use crate::{
    art::Scaled,
    effects::{Placed, Scenery, SpriteSize},
    lines::quotient,
};

/// A sprite that stays in video memory, ready for [`Scenery`] to show any number of times a frame.
#[derive(Debug)]
pub struct LoadedSprite {
    object: RefCell<Object>,
    size: (u8, u8),
    sprite: SpriteVram,
}

impl LoadedSprite {
    /// Loads a sprite, to be shown at `priority`.
    ///
    /// # Panics
    /// As agb does, if sprite memory or its palettes are full.
    pub fn new(sprite: &'static Sprite, priority: Priority) -> Self {
        let (width, height) = sprite.size().to_width_height();
        let sprite = SpriteVram::from(sprite);
        let mut object = Object::new(sprite.clone());
        object.set_priority(priority);
        Self { object: RefCell::new(object), size: (width as u8, height as u8), sprite }
    }

    /// The same tiles in other colours.
    ///
    /// # Panics
    /// As agb does, if the sprite palettes are full.
    pub fn with_palette(mut self, palette: &'static Palette16) -> Self {
        self.sprite = self.sprite.with_palette(PaletteVramSingle::new(palette));
        self.object.get_mut().set_sprite(self.sprite.clone());
        self
    }

    /// Loads every step of a prescaled picture, for a [`Billboard`](crate::effects::Billboard).
    ///
    /// # Panics
    /// As [`new`](Self::new) does.
    pub fn steps(steps: &'static [Scaled<Sprite>], priority: Priority) -> Vec<Scaled<Self>> {
        steps.iter().map(|step| step.with_sprite(Self::new(step.sprite(), priority))).collect()
    }
}

impl SpriteSize for LoadedSprite {
    #[inline(always)]
    fn size(&self) -> (i32, i32) {
        (self.size.0.into(), self.size.1.into())
    }
}

impl Scenery<'_, LoadedSprite> {
    /// Shows what is [placed](Self::placed). Objects shown earlier in the frame are in front.
    pub fn show(&self, frame: &mut GraphicsFrame<'_>) {
        // One of agb's 32 matrices goes to each enlarged object.
        let mut matrices = 0..32;
        for placed in self.placed() {
            if placed.zoom == Num::new(1) {
                let mut object = placed.sprite.object.borrow_mut();
                object.set_pos(placed.corner).set_hflip(placed.flipped).show(frame);
            } else if matrices.next().is_some() {
                show_enlarged(placed, frame);
            }
        }
    }
}

#[inline(never)]
fn show_enlarged(placed: &Placed<'_, LoadedSprite>, frame: &mut GraphicsFrame<'_>) {
    let step = Num::<i32, 8>::from_raw(quotient(1 << 16, placed.zoom.to_raw()));
    let a = if placed.flipped { -step } else { step };
    let matrix = AffineMatrixObject::new(AffineMatrix { a, d: step, ..AffineMatrix::identity() });
    ObjectAffine::new(placed.sprite.sprite.clone(), matrix, AffineMode::AffineDouble)
        .set_priority(placed.sprite.object.borrow().priority())
        .set_pos(placed.corner)
        .show(frame);
}
