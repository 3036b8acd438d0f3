//! The frame's own sprites, in the entries of OAM that agb's objects leave free.
//!
//! agb fills OAM from entry 0 up, and does not say how far. So the frame's sprites are numbered from
//! 0 too, and after agb's commit they are put behind however many objects OAM then holds. Matrices
//! are taken from the last one down.

use alloc::vec::Vec;

use agb::{display::object::Object, fixnum::Vector2D};

use super::{Frame, Raster};
use crate::{
    LineTable, Look, Matrix, Register, SpriteEntry, SpriteMatrix,
    hw::{engine, probe::attributes_of, registers::address},
    table::{FreeSprites, Kind},
};

/// OAM's entries but the last, which the engine marks; and its matrices.
const ENTRIES: usize = 127;
const MATRICES: usize = 32;
/// A multiplexer leaves room for so many more other sprites than the game has lately shown.
const HEADROOM: usize = 4;

#[derive(Default)]
pub(super) struct Sprites {
    /// The frame's sprites, each with its number.
    shown: Vec<(u8, [u16; 3])>,
    matrices: Vec<SpriteMatrix>,
    /// The most entries that sprites other than a multiplexer's have lately taken.
    others: usize,
    left_out: usize,
}

impl Sprites {
    #[inline]
    pub(super) fn begin_frame(&mut self) -> FreeSprites {
        self.shown.clear();
        self.matrices.clear();
        let spare = ENTRIES + usize::from(FreeSprites::GAMES) - 128 - HEADROOM;
        FreeSprites { follow_runtime: true, fewer: (self.others as i32 - spare as i32) as i8 }
    }

    /// Writes the frame's sprites, after agb's commit has written its objects and hidden the rest.
    #[inline]
    pub(super) fn commit(&mut self, table: &LineTable) {
        self.left_out = 0;
        if table.totals.sprites != 0 || self.shown.len() + self.matrices.len() != 0 {
            self.place(table);
        }
    }

    #[inline(never)] // Most frames have none.
    fn place(&mut self, table: &LineTable) {
        let attribute =
            |entry: usize, index: u16| address(Register::OAM.plus(4 * entry as u16 + index));
        let is_hidden = |&entry: &usize| attribute(entry, 0).read() == Look::HIDDEN;
        let objects = (0..ENTRIES).find(is_hidden).unwrap_or(ENTRIES);
        engine::set_first_free_sprite(objects);
        // The peak is forgotten slowly, so that objects which come in bursts find room.
        let forgotten = usize::from(engine::frames().is_multiple_of(16));
        self.others =
            self.others.saturating_sub(forgotten).max(objects + self.shown.len()).min(ENTRIES);

        for &(number, attributes) in &self.shown {
            match objects + usize::from(number) {
                ENTRIES.. => self.left_out += 1,
                entry => {
                    (0..).zip(attributes).for_each(|(at, bits)| attribute(entry, at).write(bits))
                }
            }
        }
        if objects + usize::from(table.totals.sprites) > ENTRIES
            && let Some(claim) =
                table.claims().iter().find(|claim| claim.kind() == Kind::Multiplexer)
        {
            let first = objects + usize::from(claim.register.0 - Register::FOLLOWING_OAM.0) / 4;
            self.left_out += table.multiplexed_beyond(ENTRIES.saturating_sub(first));
        }

        if !self.matrices.is_empty() {
            // An object whose matrix is overwritten is hidden, rather than shown wrongly.
            for entry in 0..objects {
                let look = Look::from_attributes([0, 1, 2].map(|at| attribute(entry, at).read()));
                if look
                    .matrix()
                    .is_some_and(|index| usize::from(index) + self.matrices.len() >= MATRICES)
                {
                    attribute(entry, 0).write(Look::HIDDEN);
                    self.left_out += 1;
                }
            }
            let terms = self.matrices.iter().flat_map(|matrix| matrix.halfwords());
            terms.for_each(|(register, bits)| address(register).write(bits));
        }
    }
}

impl From<&Object> for Look {
    /// It takes about 1,000 cycles, so keep the result.
    fn from(object: &Object) -> Self {
        Self::from_attributes(attributes_of(object))
    }
}

impl Raster {
    /// How many sprites the last commit had no room for: agb's objects, the frame's own sprites and a
    /// multiplexer's share 127 entries and 32 matrices.
    ///
    /// A multiplexer takes what was free in the frames before. So when the game suddenly shows many
    /// more objects, some of its sprites are missing for one frame, and are counted here.
    pub fn sprites_left_out(&self) -> usize {
        self.runtime.sprites.left_out
    }
}

impl Frame<'_> {
    /// Shows a sprite, and returns it for effects. Its position wraps, as an `Object`'s does.
    ///
    /// It lies behind agb's objects, and in front of the sprites and the
    /// [`Multiplexer`](crate::Multiplexer) that are shown after it.
    pub fn sprite(&mut self, look: Look, position: impl Into<Vector2D<i32>>) -> SpriteEntry {
        let table = self.raster.engine.back();
        let number = table.totals.sprites.min(ENTRIES as u8);
        table.totals.sprites = number + 1;
        let sprite = SpriteEntry::at(table.oam.register(number), look, position.into());
        self.raster.runtime.sprites.shown.push((number, sprite.attributes()));
        sprite
    }

    /// Sets one of the sprites' matrices, and returns it for effects and for [`Look::affine`].
    ///
    /// # Panics
    /// If the frame has set 32 already.
    #[track_caller]
    pub fn sprite_matrix(&mut self, matrix: Matrix) -> SpriteMatrix {
        let matrices = &mut self.raster.runtime.sprites.matrices;
        assert!(matrices.len() < MATRICES, "a frame has 32 matrices for its sprites");
        let matrix = SpriteMatrix::new((MATRICES - 1 - matrices.len()) as u8, matrix);
        matrices.push(matrix);
        matrix
    }
}
