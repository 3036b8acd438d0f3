//! The sprites of the `shuffle` scenario: two that change by line, and a multiplexer's crowd.

use core::ops::Range;

use rasterline::{LineTable, Look, Multiplexer, SpriteEntry, SpriteMatrix};

use super::shuffle::{Step, affine};

/// The entries of the two sprites, which follow the one that shows the step, and the second's matrix.
pub const ENTRIES: [u8; 2] = [1, 2];
pub const MATRIX: u8 = 31;
/// The multiplexer's are among these.
pub const CROWD: Range<u8> = 3..128;

/// What a claim is on. A number indexes [`ENTRIES`], or is a term of the matrix.
#[derive(Clone, Copy, Debug)]
pub enum On {
    X(usize),
    Y(usize),
    Tile(usize),
    Palette(usize),
    Term(usize),
    Matrix,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub on: On,
    pub lines: Range<i32>,
    seed: i32,
}

impl Claim {
    pub fn offset(&self, line: i32) -> i32 {
        (((self.seed + line) * 37) >> 4 & 31) - 16
    }
}

impl Step {
    /// The look and the place of a sprite that changes by line.
    pub fn sprite(self, index: usize) -> (Look, (i32, i32)) {
        let mut random = self.random(100 + index as u32, 1);
        let look = Look::from_attributes([0, 0x8000 | random.u16(..4) << 12, random.u16(..)]);
        let look = if index == 0 { look } else { look.affine(MATRIX, random.bool()) };
        (look, (random.i32(-20..30), random.i32(-30..160)))
    }

    pub fn sprite_matrix(self) -> rasterline::Matrix {
        affine(self.0 as i32).matrix
    }

    pub fn sprite_claims(self) -> impl Iterator<Item = Claim> {
        (0..[0, 0, 0, 1, 2, 3][self.random(102, 11).u32(..6) as usize]).map(move |slot| {
            let (mut kind, mut random) = (self.random(103 + slot, 7), self.random(106 + slot, 2));
            let index = kind.u32(..2) as usize;
            let term = On::Term(kind.u32(..4) as usize);
            let all =
                [On::X(index), On::Y(index), On::Tile(index), On::Palette(index), term, On::Matrix];
            let top = self.sprite(index).1.1 + random.i32(-8..24);
            let lines = top..top + [1, 2, 20, 200][random.u32(..4) as usize];
            Claim { on: all[kind.u32(..6) as usize], lines, seed: random.i32(0..999) }
        })
    }

    /// The crowd's looks: 8 or 16 pixels square, and told apart by their tiles.
    pub fn looks(self) -> [Look; 2] {
        let size = u16::from(self.random(110, 9).u32(..4) == 0) << 14;
        [1, 2].map(|tile| Look::from_attributes([0, size, tile]))
    }

    /// Each sprite's x, y and look, if the step has a multiplexer. No two are the same.
    pub fn crowd(self) -> Option<impl Iterator<Item = (i32, i32, usize)>> {
        let count = *[3, 100, 200, 400].get(self.random(111, 6).u32(..10) as usize)?;
        let mut random = self.random(112, 1);
        let (top, lines, stride) =
            (random.i32(0..256), 1 << random.u32(3..9), random.i32(0..99) | 1);
        Some((0..count).map(move |index| {
            let y = (top + ((index * stride) & (lines - 1))) & 255;
            (index >> 1, if y > 166 { y - 96 } else { y } - 7, index as usize & 1)
        }))
    }

    /// Makes the sprites' claims, and returns how many of the crowd were left out.
    pub fn show_sprites(self, table: &mut LineTable) -> usize {
        let matrix = SpriteMatrix::new(MATRIX, self.sprite_matrix());
        let sprite = |index| {
            let (look, place) = self.sprite(index);
            SpriteEntry::new(ENTRIES[index], look, place)
        };
        for claim in self.sprite_claims() {
            let target = match claim.on {
                On::X(index) => sprite(index).x(),
                On::Y(index) => sprite(index).y(),
                On::Tile(index) => sprite(index).tile(),
                On::Palette(index) => sprite(index).palette(),
                On::Term(term) => [matrix.a(), matrix.b(), matrix.c(), matrix.d()][term],
                On::Matrix => {
                    matrix.drive(table, claim.lines.clone(), |y| affine(claim.offset(y)).matrix);
                    continue;
                }
            };
            target.drive(table, claim.lines.clone(), |line| claim.offset(line));
        }
        self.crowd().map_or(0, |crowd| {
            // The two sprites take up to 170 cycles, and a claim on DISPCNT may take 256 away.
            let mut multiplexer = Multiplexer::<400>::new(&self.looks()).at_most(112).leaving(440);
            multiplexer.add_all(crowd);
            multiplexer.show(table)
        })
    }
}
