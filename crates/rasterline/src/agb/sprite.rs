//! Sprites in entries of OAM that the game names, as agb does not say which its objects get.

use agb::{display::object::Object, fixnum::Vector2D};

use super::{Agb, Frame};
use crate::{
    Look, Matrix, Register, SpriteEntry, SpriteMatrix,
    hw::{agb::attributes_of, registers::address},
};

impl From<&Object> for Look {
    #[inline]
    fn from(object: &Object) -> Self {
        Self::from_attributes(attributes_of(object))
    }
}

impl Frame<'_> {
    /// Shows a sprite in one entry of OAM, and returns it for effects. Its position wraps, as an
    /// `Object`'s does.
    ///
    /// agb's objects take the entries from 0 up, in the order shown, so name one beyond them. Name
    /// one before a [`Multiplexer`](crate::Multiplexer)'s, too: on a crowded line the hardware
    /// reaches late entries only in HBlank, just as they are written.
    ///
    /// # Panics
    /// Unless `entry` is below 128.
    #[track_caller]
    pub fn sprite(
        &mut self,
        entry: u8,
        look: Look,
        position: impl Into<Vector2D<i32>>,
    ) -> SpriteEntry {
        let sprite = SpriteEntry::new(entry, look, position);
        let (register, [first, second, third]) = (sprite.register(), sprite.attributes());
        self.set_oam(&[(register, first), (register.plus(1), second), (register.plus(2), third)]);
        sprite
    }

    /// Sets one of the sprites' matrices, and returns it for effects. agb's objects take the
    /// matrices from 0 up, so name one beyond them.
    ///
    /// # Panics
    /// Unless `index` is below 32.
    #[track_caller]
    pub fn sprite_matrix(&mut self, index: u8, matrix: Matrix) -> SpriteMatrix {
        let matrix = SpriteMatrix::new(index, matrix);
        self.set_oam(&matrix.halfwords());
        matrix
    }

    fn set_oam(&mut self, halfwords: &[(Register, u16)]) {
        let agb = &mut self.raster.runtime;
        if agb.replaced & Agb::OAM == 0 {
            agb.replaced |= Agb::OAM;
            agb.oam.clear();
        }
        agb.oam.extend_from_slice(halfwords);
    }
}

/// Writes the frame's own sprites, which agb's commit has just hidden.
#[inline(always)]
pub(super) fn write_oam(agb: &Agb) {
    if agb.replaced & Agb::OAM != 0 {
        agb.oam.iter().for_each(|&(register, bits)| address(register).write(bits));
    }
}
