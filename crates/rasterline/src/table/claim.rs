//! One effect's hold on one register over a range of lines.

use core::{ops::Range, panic::Location};

use super::Place;
use crate::{Control, Display, HEIGHT, Register};

/// Which of a register's bits a claim sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Whole,
    Matrix,
    Origin,
    /// Many registers: see [`Key::driven`].
    Driven,
    Priority,
    MosaicBit,
    Mode,
}

impl Part {
    /// The bits of a field, whose register's other bits stay the game's.
    pub(crate) const fn field_mask(self) -> Option<u16> {
        match self {
            Self::Priority => Some(Control::PRIORITY),
            Self::MosaicBit => Some(Control::MOSAIC),
            Self::Mode => Some(Display::MODE),
            Self::Whole | Self::Matrix | Self::Origin | Self::Driven => None,
        }
    }
}

/// What a claim is on, and where its values are, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Key(u32);

impl Key {
    pub(crate) const FIELD: u32 = (Part::Priority as u32) << 11;
    const SUMMED: u32 = 1 << 14;
    const BY_LINE: u32 = 1 << 15;

    #[inline(always)]
    pub(crate) const fn new(register: Register, part: Part) -> Self {
        Self(register.0 as u32 | (part as u32) << 11)
    }

    /// So many `words` of registers from `first` on, at most 256, which a routine of their own
    /// writes. Palette entries are written in HBlank: all on each line if they go `by_line`, and
    /// otherwise once, spread over as many lines as they need.
    pub(crate) const fn driven(first: Register, words: usize, by_line: bool) -> Self {
        let by_line = if by_line { Self::BY_LINE } else { 0 };
        Self(Self::new(first, Part::Driven).0 | by_line | (words as u32 - 1) << 16)
    }

    #[inline(always)]
    pub(crate) const fn is_driven(self) -> bool {
        self.0 >> 11 & 7 == Part::Driven as u32
    }

    #[inline(always)]
    pub(crate) const fn is_by_line(self) -> bool {
        self.0 & Self::BY_LINE != 0
    }

    /// Whether it is a block of colours that changes once.
    #[inline(always)]
    pub(crate) const fn is_spread(self) -> bool {
        self.is_driven() && !self.is_by_line() && self.register().is_colour()
    }

    #[inline(always)]
    pub(crate) const fn is_multiplexer(self) -> bool {
        self.is_driven() && !self.register().is_colour()
    }

    /// Of a driven claim.
    #[inline(always)]
    pub(crate) const fn words(self) -> usize {
        self.field_bits() as usize + 1
    }

    /// The numbers of its registers.
    #[inline(always)]
    const fn registers(self) -> Range<u16> {
        let first = self.register().0;
        first..first + if self.is_driven() { 2 * self.words() as u16 } else { 1 }
    }

    /// The test of whether another key has one of its registers.
    #[inline(always)]
    pub(crate) fn meets(self) -> impl Fn(Self) -> bool {
        let ours = self.registers();
        // No claim reaches from the video registers into the palette, or from that into OAM.
        let near = ours.start & !0x1FF..ours.end;
        move |key| near.contains(&key.register().0) && ours.start < key.registers().end
    }

    /// May share lines with other claims on its scroll register.
    #[inline(always)]
    pub(crate) const fn summed(self, on: bool) -> Self {
        Self(self.0 | if on { Self::SUMMED } else { 0 })
    }

    /// A field has no cells: its few bits are kept here.
    #[inline(always)]
    pub(crate) const fn with_field_bits(self, bits: u8) -> Self {
        Self(self.0 | (bits as u32) << 16)
    }

    #[inline(always)]
    pub(super) const fn at(self, place: Place) -> Self {
        Self(self.0 | (place.0 as u32) << 24)
    }

    #[inline(always)]
    pub(crate) const fn register(self) -> Register {
        Register((self.0 << 21 >> 21) as u16)
    }

    #[inline(always)]
    pub(crate) const fn is_field(self) -> bool {
        self.0 & Self::FIELD != 0
    }

    #[inline(always)]
    pub(crate) const fn field_bits(self) -> u8 {
        (self.0 >> 16) as u8
    }

    #[inline(always)]
    pub(crate) const fn place(self) -> Place {
        Place((self.0 >> 24) as u8)
    }

    pub(crate) const fn part(self) -> Part {
        match self.0 >> 11 & 7 {
            0 => Part::Whole,
            1 => Part::Matrix,
            2 => Part::Origin,
            3 => Part::Driven,
            4 => Part::Priority,
            5 => Part::MosaicBit,
            _ => Part::Mode,
        }
    }

    pub(crate) fn may_share_with(self, other: Self) -> bool {
        (self.0 | other.0) & Self::SUMMED != 0
            || matches!(
                (self.part(), other.part()),
                (Part::Matrix, Part::Origin) | (Part::Origin, Part::Matrix)
            )
    }
}

/// A claim's lines, and those of them that have a value of their own. The lines above these
/// *varying* ones have the first one's value, and those below the last one's.
pub(crate) struct Extent {
    pub(crate) all: Range<usize>,
    pub(super) varying: Range<usize>,
}

impl Extent {
    /// `None` if none of `lines` is on the screen. At least one line varies.
    #[inline(always)]
    pub(crate) fn new(lines: Range<i32>, varying: Option<Range<i32>>) -> Option<Self> {
        let (start, end) = (lines.start.max(0), lines.end.min(HEIGHT));
        (start < end).then(|| {
            let (from, until) = varying.map_or((start, end), |varying| {
                let from = varying.start.max(start).min(end - 1);
                (from, varying.end.min(end).max(from + 1))
            });
            Self { all: start as usize..end as usize, varying: from as usize..until as usize }
        })
    }

    /// One value for all of `lines`.
    #[inline(always)]
    pub(crate) fn held(lines: Range<i32>) -> Option<Self> {
        let Self { all, .. } = Self::new(lines, None)?;
        Some(Self { varying: all.start..all.start + 1, all })
    }

    #[inline(always)]
    pub(super) const fn packed(&self) -> Lines {
        let Self { all, varying } = self;
        Lines((all.start | varying.start << 8 | varying.end << 16 | all.end << 24) as u32)
    }
}

/// An [`Extent`] in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Lines(u32);

impl Lines {
    const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn all(self) -> Range<usize> {
        (self.0 & 0xFF) as usize..(self.0 >> 24) as usize
    }

    #[inline(always)]
    pub(crate) const fn varying(self) -> Range<usize> {
        (self.0 >> 8 & 0xFF) as usize..(self.0 >> 16 & 0xFF) as usize
    }

    /// Whether every line varies.
    #[inline(always)]
    pub(crate) const fn is_all_varying(self) -> bool {
        (self.0 ^ self.0 >> 8) & 0x00FF_00FF == 0
    }

    #[inline(always)]
    pub(super) const fn meets(self, other: Self) -> bool {
        self.all().start < other.all().end && other.all().start < self.all().end
    }

    /// Whether these have one value, and `over` lies within them and varies throughout.
    #[inline(always)]
    pub(super) const fn is_held_under(self, over: Self) -> bool {
        self.varying().start + 1 == self.varying().end
            && over.is_all_varying()
            && self.all().start <= over.all().start
            && over.all().end <= self.all().end
    }

    /// The lines that need a write each. The first line needs one whether or not it is among them,
    /// and line 0 is loaded in VBlank.
    #[inline(always)]
    pub(crate) const fn streamed(self) -> Range<usize> {
        let (start, Range { start: from, end: until }) = (self.all().start, self.varying());
        if from == start && start > 0 && until > from + 1 { from..until } else { from + 1..until }
    }
}

/// All that a plan depends on. It does not depend on the values in a claim's cells.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Shape {
    pub(crate) key: Key,
    pub(crate) lines: Lines,
}

impl Shape {
    pub(crate) const NONE: Self = Self { key: Key(0), lines: Lines::NONE };
}

impl PartialEq for Shape {
    #[inline(always)] // Every commit compares every claim, and in Thumb a second branch is dear.
    fn eq(&self, other: &Self) -> bool {
        (self.key.0 ^ other.key.0) | (self.lines.0 ^ other.lines.0) == 0
    }
}

/// A claim that the table has accepted. Claims are numbered in the order in which they were made.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Claim {
    pub(crate) shape: Shape,
    /// The claim whose number the register's column has: its first, or its first that is no field.
    pub(crate) column: u8,
    /// The line after the last that the register's earlier claims have, or 0 if it is the first.
    pub(super) earlier_reach: u8,
    /// The register's next claim, or 0.
    pub(super) next: u8,
    /// Whether each of its lines has its cell. Until then only the first and the varying ones do.
    pub(super) is_spread: bool,
    /// Where the game showed the effect, for errors.
    pub(crate) shown_at: Option<&'static Location<'static>>,
}

impl Claim {
    pub(super) const UNUSED: Self = Self {
        shape: Shape::NONE,
        column: 0,
        earlier_reach: 0,
        next: 0,
        is_spread: false,
        shown_at: None,
    };

    #[inline(always)]
    pub(super) const fn new(key: Key, lines: Lines, shown_at: &'static Location<'static>) -> Self {
        Self { shape: Shape { key, lines }, shown_at: Some(shown_at), ..Self::UNUSED }
    }

    /// Whether it is its register's first claim.
    #[inline(always)]
    pub(crate) const fn opens(&self) -> bool {
        self.earlier_reach == 0
    }

    /// And whether its last.
    #[inline(always)]
    pub(crate) const fn is_last(&self) -> bool {
        self.next == 0
    }

    #[inline(always)]
    pub(crate) const fn register(&self) -> Register {
        self.shape.key.register()
    }

    #[inline(always)]
    pub(crate) const fn place(&self) -> Place {
        self.shape.key.place()
    }

    #[inline(always)]
    pub(crate) const fn lines(&self) -> Range<usize> {
        self.shape.lines.all()
    }

    /// The row of its column that holds the value of one of its lines.
    #[inline(always)]
    pub(crate) fn row_of(&self, line: usize) -> usize {
        let Range { start, end } = self.shape.lines.varying();
        if self.is_spread { line } else { line.max(start).min(end - 1) }
    }
}

/// A register's claims, from its first.
#[inline(always)]
pub(crate) fn chain(claims: &[Claim], first: usize) -> impl Iterator<Item = &Claim> {
    let mut index = first;
    core::iter::from_fn(move || {
        let claim = claims.get(index)?;
        index = if claim.next == 0 { usize::MAX } else { claim.next.into() };
        Some(claim)
    })
}
