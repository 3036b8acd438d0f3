//! One effect's hold on one register over a range of lines.

use core::{ops::Range, panic::Location};

use crate::{Control, Display, HEIGHT, Register};

/// Which of a register's bits a claim sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Whole,
    Matrix,
    Origin,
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
            Self::Whole | Self::Matrix | Self::Origin => None,
        }
    }
}

/// All that a plan depends on, in one word, so that a frame whose claims are those of the frame
/// before is recognised with one comparison each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape(u32);

impl Shape {
    const STEADY: u32 = 1 << 29;
    const SUMMED: u32 = 1 << 30;
    const FAST: u32 = 1 << 31;

    /// `None` if none of the lines is on the screen.
    #[inline(always)]
    pub(crate) fn new(register: Register, part: Part, lines: Range<i32>) -> Option<Self> {
        let (start, end) = (lines.start.max(0), lines.end.min(HEIGHT));
        let bits =
            start as u32 | (end as u32) << 8 | (register.0 as u32) << 16 | (part as u32) << 26;
        (start < end).then_some(Self(bits))
    }

    #[inline(always)]
    const fn flagged(self, flag: u32, on: bool) -> Self {
        Self(self.0 | if on { flag } else { 0 })
    }

    /// One value for all its lines, so one write serves them.
    #[inline(always)]
    pub(crate) const fn steady(self, on: bool) -> Self {
        self.flagged(Self::STEADY, on)
    }

    /// May share lines with other claims on its scroll register.
    #[inline(always)]
    pub(crate) const fn summed(self, on: bool) -> Self {
        self.flagged(Self::SUMMED, on)
    }

    /// Brings IWRAM for its column.
    #[inline(always)]
    pub(crate) const fn fast(self, on: bool) -> Self {
        self.flagged(Self::FAST, on)
    }

    pub(crate) const fn is_steady(self) -> bool {
        self.0 & Self::STEADY != 0
    }

    #[inline(always)]
    pub(crate) const fn lines(self) -> Range<usize> {
        (self.0 & 0xFF) as usize..(self.0 >> 8 & 0xFF) as usize
    }

    #[inline(always)]
    pub(crate) const fn register(self) -> Register {
        Register((self.0 >> 16 & 0x3FF) as u16)
    }

    pub(crate) const fn part(self) -> Part {
        match self.0 >> 26 & 7 {
            0 => Part::Whole,
            1 => Part::Matrix,
            2 => Part::Origin,
            3 => Part::Priority,
            4 => Part::MosaicBit,
            _ => Part::Mode,
        }
    }

    /// The first line that both claim, if they are on one register.
    pub(crate) fn first_shared_line(self, other: Self) -> Option<usize> {
        let (ours, theirs) = (self.lines(), other.lines());
        let first = ours.start.max(theirs.start);
        (self.register() == other.register() && first < ours.end.min(theirs.end)).then_some(first)
    }

    pub(crate) fn may_share_with(self, other: Self) -> bool {
        (self.0 | other.0) & Self::SUMMED != 0
            || matches!(
                (self.part(), other.part()),
                (Part::Matrix, Part::Origin) | (Part::Origin, Part::Matrix)
            )
    }
}

/// A claim that the table has accepted.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub(crate) shape: Shape,
    /// Where the game showed the effect, for errors.
    pub(crate) shown_at: &'static Location<'static>,
    pub(crate) place: super::Place,
    pub(crate) column: u8,
    /// Whether an earlier claim has some of its lines.
    pub(crate) overlaps: bool,
}

impl Claim {
    pub(crate) const UNUSED: Self = Self {
        shape: Shape(0),
        shown_at: Location::caller(),
        place: super::Place::POOL_START,
        column: 0,
        overlaps: false,
    };
}
