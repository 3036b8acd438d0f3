//! One effect's hold on one register over a range of lines.

use core::{ops::Range, panic::Location};

use super::{Lines, Place};
use crate::Register;

/// What a claim does to its register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    /// It sets all of the register.
    Whole,
    /// It adds to a scroll register, so it may share lines with other claims.
    Summed,
    /// It sets all of the register, in place of the earlier claims on its lines.
    Overriding,
    /// It sets an affine layer's matrix, and may share lines with a claim on the origin.
    Matrix,
    Origin,
    /// It sets a few bits of a control register.
    Field,
    /// A run of palette entries that changes once, over as many HBlanks as that takes.
    SpreadBlock,
    /// A run of palette entries that changes on every line.
    LineBlock,
    /// The same from a constant table. It has a row for every line, and one after the last.
    ConstantBlock,
    /// A run of OAM's entries.
    Multiplexer,
}

/// The bits of [`Claim::flags`], which tell the handler how to write a claim.
pub(crate) mod flag {
    use crate::Register;

    /// Its register is a palette entry, which the game may set at any moment.
    pub(crate) const COLOUR: u8 = 1;
    /// Each of its cells is an affine layer's four words.
    pub(crate) const AFFINE: u8 = 2;
    /// It is a block or a multiplexer, which brings routines of its own.
    pub(crate) const DRIVEN: u8 = 4;
    /// The game's value is read from the register, and not from the claim.
    pub(crate) const READABLE: u8 = 8;
    /// It is a [field](super::Kind::Field).
    pub(crate) const FIELD: u8 = 0x10;
    /// Another claim starts on the line after its last, so the game's value does not come back.
    pub(crate) const CONTINUED: u8 = 0x20;
    /// A later claim shares its lines, or goes on from them, and writes them for it.
    pub(crate) const MERGED: u8 = 0x40;
    /// agb's commit does not rewrite its register.
    pub(crate) const OUTLIVES_COMMIT: u8 = 0x80;

    /// Those that every claim on `register` has.
    #[inline]
    pub(crate) const fn of(register: Register) -> u8 {
        match register {
            _ if register.is_scroll() || register.is_window_edge() => 0,
            _ if register.is_colour() => COLOUR | READABLE | OUTLIVES_COMMIT,
            _ if register.is_affine() => AFFINE,
            Register::BLDY => 0,
            Register::MOSAIC => OUTLIVES_COMMIT,
            Register::GREENSWP => READABLE | OUTLIVES_COMMIT,
            _ => READABLE,
        }
    }
}

/// What a claim does, to a register of some sort. It is one word.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub(crate) struct Request {
    pub(crate) kind: Kind,
    pub(crate) flags: u8,
    /// The game's value of a register that cannot be read. For a field it is the mask of its bits, and
    /// for a block or a multiplexer how many words of registers it has.
    pub(crate) resting: u16,
}

/// A claim that the table has accepted. The handler copies its first four words.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Claim {
    pub(crate) request: Request,
    /// The lines that it writes: its own, and those of the claims that were merged into it.
    pub(crate) lines: Lines,
    /// Its cells, which all the claims on its register share.
    pub(crate) place: Place,
    pub(crate) register: Register,
    /// One more than the index of the claim before it on its register, or 0 if it is the first.
    pub(crate) previous: u8,
    /// How many lines this claim, and the earlier ones on its register, stream.
    pub(crate) streamed_so_far: u8,
    /// The lines that its effect asked for.
    pub(super) own: Lines,
    /// Where the game showed the effect, for errors.
    pub(crate) shown_at: Option<&'static Location<'static>>,
}

impl Claim {
    pub(super) const UNUSED: Self = Self {
        request: Request { kind: Kind::Whole, flags: 0, resting: 0 },
        lines: Lines::streaming(0..0),
        place: Place::FIRST,
        register: Register::DISPCNT,
        previous: 0,
        streamed_so_far: 0,
        own: Lines::streaming(0..0),
        shown_at: None,
    };

    pub(crate) fn kind(&self) -> Kind {
        self.request.kind
    }

    /// Whether it has any of these [flags](flag).
    pub(crate) fn is(&self, flags: u8) -> bool {
        self.request.flags & flags != 0
    }

    pub(super) fn set(&mut self, flags: u8) {
        self.request.flags |= flags;
    }

    /// How many words of registers it has, if it is a block or a multiplexer.
    pub(crate) fn words(&self) -> u16 {
        if self.is(flag::DRIVEN) { self.request.resting } else { 0 }
    }

    /// The first line that its effect asked for, or 0 if none is on the screen.
    pub(crate) fn first_line(&self) -> usize {
        if self.own.is_empty() { 0 } else { self.own.start() }
    }

    /// Whether it takes time in the HBlank before `line`. A multiplexer does on every line.
    #[inline]
    pub(crate) fn takes_time_on(&self, line: usize) -> bool {
        let is_written = line == self.lines.start()
            || self.lines.streamed().contains(&line)
            || line == self.lines.end() && !self.is(flag::CONTINUED);
        if is_written { !self.is(flag::MERGED) } else { self.kind() == Kind::Multiplexer }
    }

    /// The numbers of its first register and of the one after its last.
    pub(crate) fn registers(&self) -> Range<usize> {
        let first = usize::from(self.register.0);
        first..first + if self.is(flag::DRIVEN) { 2 * usize::from(self.request.resting) } else { 1 }
    }

    pub(crate) fn has(&self, register: Register) -> bool {
        // The fourth halfword of an entry of OAM is a matrix's.
        self.registers().contains(&register.0.into())
            && !(self.kind() == Kind::Multiplexer && register.0 % 4 == 3)
    }

    #[inline(never)] // The loops that call it first look whether the claims are near.
    pub(crate) fn shares_a_register(&self, other: &Self) -> bool {
        self.has(other.register) || other.has(self.register)
    }

    /// Whether it may have the same lines as another claim on its register.
    pub(crate) fn may_share_lines(&self, other: &Self) -> bool {
        matches!(
            (self.kind(), other.kind()),
            (Kind::Summed, _)
                | (Kind::Overriding, Kind::Whole | Kind::Overriding)
                | (_, Kind::Summed)
                | (Kind::Matrix, Kind::Origin)
                | (Kind::Origin, Kind::Matrix)
        )
    }
}

/// The claims on a register, from the one at index `last` back to its first.
#[inline]
pub(super) fn column(claims: &[Claim], last: usize) -> impl Iterator<Item = &Claim> + Clone {
    let mut index = last;
    core::iter::from_fn(move || {
        let claim = claims.get(index)?;
        index = usize::from(claim.previous).wrapping_sub(1);
        Some(claim)
    })
}
