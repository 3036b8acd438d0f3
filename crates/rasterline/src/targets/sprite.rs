//! One sprite's attributes, and the sprites' matrices, as targets.

use core::ops::Range;

use agb_fixnum::{Num, Vector2D};

use super::{Target, lines_of};
use crate::{Colour, HEIGHT, LineTable, Look, Matrix, Register, lines::Cells, table::Lines};

/// A sprite as one frame shows it, whose attributes can change by line.
///
/// On agb, `Frame::sprite` returns one. On the `gba` crate make your own, and after the commit
/// write it to the entry: it converts into an `ObjAttr`.
///
/// ```
/// use rasterline::{LineTable, Look, SpriteEntry};
///
/// let mut frame = LineTable::new();
/// let ghost = SpriteEntry::new(8, Look::from_attributes([0, 0x8000, 0]), (100, 40));
/// ghost.x().drive(&mut frame, ghost.lines(), |line| (line - 56) / 2);
/// assert_eq!([40, 71, 72].map(|line| ghost.x().value(&frame, line)), [Some(-8), Some(7), None]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteEntry {
    /// Its first attribute.
    pub(crate) register: Register,
    look: Look,
    position: Vector2D<i32>,
}

impl SpriteEntry {
    /// Entry `entry`, which shows `look` with its top left corner at `position`.
    ///
    /// # Panics
    /// Unless `entry` is below 128.
    #[inline]
    #[track_caller]
    pub fn new(entry: u8, look: Look, position: impl Into<Vector2D<i32>>) -> Self {
        assert!(entry < 128, "the entries of OAM are numbered 0 to 127");
        Self::at(Register::OAM.plus(4 * u16::from(entry)), look, position.into())
    }

    pub(crate) fn at(register: Register, look: Look, position: Vector2D<i32>) -> Self {
        Self { register, look, position }
    }

    /// What the game puts in the entry.
    #[inline]
    pub fn attributes(self) -> [u16; 3] {
        self.look.attributes(self.position)
    }

    /// The lines that it is on.
    #[inline]
    pub fn lines(self) -> Range<i32> {
        self.position.y..self.position.y.saturating_add(self.look.size().1)
    }

    /// Pixels added to its position: a positive offset moves a line right.
    #[inline]
    pub fn x(self) -> SpriteTarget {
        self.target(1, Look::X)
    }

    /// Pixels added to its position: a positive offset shows a higher row. A line on which that
    /// row lies outside the sprite is empty.
    #[inline]
    pub fn y(self) -> SpriteTarget {
        self.target(0, Look::Y)
    }

    /// Added to its first [tile](Look::tile). This and the palette share an attribute, so they
    /// conflict on one line.
    #[inline]
    pub fn tile(self) -> SpriteTarget {
        self.target(2, Look::TILE)
    }

    /// Added to its [palette](Look::palette)'s number.
    #[inline]
    pub fn palette(self) -> SpriteTarget {
        self.target(2, Look::PALETTE)
    }

    #[inline]
    fn target(self, attribute: u16, mask: u16) -> SpriteTarget {
        let resting = self.attributes()[usize::from(attribute)];
        let shift = mask.trailing_zeros() as u8;
        SpriteTarget { register: self.register.plus(attribute), resting, mask, shift }
    }
}

/// One of the sprites' 32 matrices, as one frame has it. [`Look::affine`] draws through it.
///
/// On agb, `Frame::sprite_matrix` returns one. On the `gba` crate make your own, and write the
/// matrix to OAM after the commit.
///
/// ```
/// use rasterline::{LineTable, Matrix, SpriteMatrix, fixnum::num};
///
/// let (mut frame, matrix) = (LineTable::new(), SpriteMatrix::new(31, Matrix::IDENTITY));
/// matrix.drive(&mut frame, 40..72, |_| Matrix { a: num!(1.5), ..Matrix::IDENTITY });
/// assert_eq!(matrix.a().value(&frame, 50), Some(128));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteMatrix {
    index: u8,
    matrix: Matrix,
}

impl SpriteMatrix {
    /// Matrix `index`, which the game has set to `matrix`.
    ///
    /// # Panics
    /// Unless `index` is below 32.
    #[inline]
    #[track_caller]
    pub const fn new(index: u8, matrix: Matrix) -> Self {
        assert!(index < 32, "the sprites' matrices are numbered 0 to 31");
        Self { index, matrix }
    }

    /// Its number, for [`Look::affine`].
    #[inline]
    pub const fn index(self) -> u8 {
        self.index
    }

    /// 256ths added to PA: the sprite's x, for one pixel to the right.
    #[inline]
    pub fn a(self) -> SpriteTarget {
        self.term(0)
    }

    /// 256ths added to PB: the sprite's x, for each line below its middle.
    #[inline]
    pub fn b(self) -> SpriteTarget {
        self.term(1)
    }

    /// 256ths added to PC: the sprite's y, for one pixel to the right.
    #[inline]
    pub fn c(self) -> SpriteTarget {
        self.term(2)
    }

    /// 256ths added to PD: the sprite's y, for each line below its middle.
    #[inline]
    pub fn d(self) -> SpriteTarget {
        self.term(3)
    }

    /// Gives each of `lines` the matrix that `matrix_at` returns for it, from the top down. That is
    /// a claim on each of the four terms.
    #[track_caller]
    pub fn drive(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        mut matrix_at: impl FnMut(i32) -> Matrix,
    ) {
        let mut terms = [[0; 4]; HEIGHT as usize];
        for line in shown(&lines) {
            terms[line as usize] = Self::terms(matrix_at(line));
        }
        for (term, target) in (0..4).map(|term| (term, self.term(term))) {
            target.drive(frame, lines.clone(), |line| {
                terms[line as usize][term].wrapping_sub(target.resting).into()
            });
        }
    }

    /// Each term's register, and the game's value of it.
    #[cfg(feature = "agb")]
    pub(crate) fn halfwords(self) -> [(Register, u16); 4] {
        [0, 1, 2, 3].map(|term| self.term(term)).map(|term| (term.register, term.resting))
    }

    #[inline]
    fn terms(Matrix { a, b, c, d }: Matrix) -> [u16; 4] {
        [a, b, c, d].map(|term: Num<i16, 8>| term.to_raw() as u16)
    }

    #[inline]
    fn term(self, term: usize) -> SpriteTarget {
        let register = Register::OAM.plus(16 * u16::from(self.index) + 4 * term as u16 + 3);
        SpriteTarget { register, resting: Self::terms(self.matrix)[term], mask: !0, shift: 0 }
    }
}

/// A number of a [`SpriteEntry`] or a [`SpriteMatrix`], which takes an offset on each line.
///
/// Its lines are a console's. That prepares sprites a line ahead, so each value is written a line
/// sooner than a background's would be, and **mGBA shows it one line higher**. Lines 0 and 1 both
/// come from VBlank, so line 0 has no value of its own: it shows line 1's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteTarget {
    register: Register,
    resting: u16,
    /// The bits that hold the number, and where they start.
    mask: u16,
    shift: u8,
}

/// Those of `lines` that have a value of their own.
#[inline]
fn shown(lines: &Range<i32>) -> Range<i32> {
    lines.start.max(1)..lines.end.min(HEIGHT)
}

impl SpriteTarget {
    /// The halfword of OAM, as errors name it.
    pub const fn register(self) -> Register {
        self.register
    }

    /// Gives each of `lines` the offset that `offset_at` returns for it, from the top down.
    #[inline]
    #[track_caller]
    pub fn drive(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        offset_at: impl FnMut(i32) -> i32,
    ) {
        self.write(frame, lines, |mut cells| cells.fill_with(offset_at));
    }

    /// Gives one of `offsets` to each line, from `first_line` down.
    #[inline]
    #[track_caller]
    pub fn table(self, frame: &mut impl AsMut<LineTable>, first_line: i32, offsets: &[i32]) {
        let offset_at = |line: i32| offsets[line.abs_diff(first_line) as usize];
        self.drive(frame, lines_of(first_line, offsets), offset_at);
    }

    /// Claims `lines`, and hands `write` their cells, as [`Target::write`] does.
    #[inline]
    #[track_caller]
    pub fn write(
        self,
        frame: &mut impl AsMut<LineTable>,
        lines: Range<i32>,
        write: impl FnOnce(Cells<'_, i32>),
    ) {
        let lines = shown(&lines);
        // A claim on row 0 alone would end in one write, in the middle of the sprite.
        let rows = if lines.is_empty() { 0..0 } else { lines.start - 1..(lines.end - 1).max(2) };
        self.rows().fill_from(frame.as_mut(), Lines::all_varying(rows), None, |_, cells, _| {
            let (own, spare) = cells.split_at_mut(lines.len());
            write(Cells::with_base(lines.start, own, 0));
            spare.fill(0);
            self.encode(cells);
        });
    }

    /// Its offset on a line, or `None` if no effect claims it there. Offsets wrap as the number
    /// does, so this is the one nearest to 0.
    pub fn value(self, frame: &impl AsRef<LineTable>, line: i32) -> Option<i32> {
        let row = (0..HEIGHT).contains(&line).then(|| line.max(1) - 1)?;
        let cell = self.resting.wrapping_add(self.rows().value(frame, row)? as u16);
        let offset = (cell & self.mask).wrapping_sub(self.resting & self.mask);
        let above = self.mask.leading_zeros();
        Some(i32::from((offset << above) as i16) >> (above + u32::from(self.shift)))
    }

    /// The whole halfword, by the rows of the table.
    #[inline]
    fn rows(self) -> Target<i32> {
        Target::new(self.register, self.resting)
    }

    /// Turns offsets into halfwords, with no carry into the bits beside the number.
    #[inline(never)]
    fn encode(self, cells: &mut [u16]) {
        let Self { resting, mask, shift, .. } = self;
        for cell in cells {
            *cell = resting & !mask | resting.wrapping_add(*cell << shift) & mask;
        }
    }
}

impl Look {
    /// One of its [colours](Self::colours), wherever the runtime has put its palette.
    ///
    /// ```
    /// use rasterline::{Look, Target};
    ///
    /// assert_eq!(Look::from_attributes([0, 0, 0x2000]).colour(5), Target::sprite_colour(37));
    /// ```
    ///
    /// # Panics
    /// If it is in 16 colours, unless `index` is below 16.
    #[inline]
    #[track_caller]
    pub const fn colour(self, index: u8) -> Target<Colour> {
        let Range { start, end } = self.colours();
        assert!(start + (index as usize) < end, "this sprite's colours are numbered 0 to 15");
        Target::sprite_colour(start as u8 + index)
    }
}
