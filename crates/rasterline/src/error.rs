//! Why a frame's effects cannot be shown.

use core::{fmt, panic::Location};

use crate::{
    Register,
    table::{Claim, Kind, flag},
};

/// Why a frame was refused. The last good frame stays on screen.
///
/// ```
/// use rasterline::{Colour, LineTable, Target};
///
/// let mut table = LineTable::new();
/// Target::backdrop().hold(&mut table, 0..80, Colour::WHITE);
/// Target::backdrop().hold(&mut table, 60..160, Colour::BLACK);
///
/// let error = table.check().unwrap_err();
/// assert_eq!(error.line(), 60);
/// assert!(error.to_string().starts_with("two effects claim background colour 0 on line 60"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error {
    cause: Cause,
    line: u8,
    register: Register,
    /// The first register of the block that has `register`, and the one after its last.
    block: [Register; 2],
    /// Whether it happens only where effects meet that are now apart.
    foreseen: bool,
    /// What else the line writes.
    beside: Beside,
    limit: u16,
    asked: u16,
    effect: Option<&'static Location<'static>>,
    rival: Option<&'static Location<'static>>,
    /// The effect's own words, if it was the effect that refused the frame.
    reason: Option<&'static str>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Two effects claim one register on one line, and neither is
    /// [summed](crate::Target::summed); or an effect cannot share a register with the game.
    Conflict,
    /// A line's writes do not fit in the HBlank before it.
    LineTooHeavy,
    /// The frame passes one of the limits of a [`LineTable`](crate::LineTable).
    TableFull,
}

/// Which limit was passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    SharedLine,
    SharedBlock,
    Halfwords,
    Cycles,
    Claims,
    Bytes,
}

/// The kinds of writes, other than halfwords, that a line has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Beside(u8);

impl Beside {
    const NOTHING: Self = Self(0);
    const NAMES: [&str; 4] =
        ["an affine layer", "the other affine layer", "a block of colours", "a multiplexer"];

    /// Of these claims, each the first on its register.
    pub(crate) fn of<'a>(claims: impl Iterator<Item = &'a Claim>) -> Self {
        Self(claims.fold(0, |kinds, claim| {
            kinds
                | match claim.kind() {
                    _ if claim.is(flag::AFFINE) => 1 << (kinds & 1),
                    Kind::Multiplexer => 8,
                    Kind::SpreadBlock | Kind::LineBlock | Kind::ConstantBlock => 4,
                    _ => 0,
                }
        }))
    }
}

impl fmt::Display for Beside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut kinds, mut word) = (self.0, " with ");
        for name in &Self::NAMES {
            if kinds & 1 != 0 {
                f.write_str(core::mem::replace(&mut word, " and "))?;
                f.write_str(name)?;
            }
            kinds >>= 1;
        }
        Ok(())
    }
}

impl Error {
    /// All zeros, for a table that has refused nothing.
    pub(crate) const BLANK: Self = Self {
        cause: Cause::SharedLine,
        line: 0,
        register: Register::DISPCNT,
        block: [Register::DISPCNT; 2],
        foreseen: false,
        beside: Beside::NOTHING,
        limit: 0,
        asked: 0,
        effect: None,
        rival: None,
        reason: None,
    };

    /// `claim` took the amount `asked` past the `limit`, on `line`.
    pub(crate) fn new(
        cause: Cause,
        claim: &Claim,
        line: usize,
        [limit, asked]: [usize; 2],
    ) -> Self {
        Self {
            cause,
            line: line as u8,
            register: claim.register,
            limit: limit as u16,
            asked: asked.min(u16::MAX.into()) as u16,
            effect: claim.shown_at,
            ..Self::BLANK
        }
    }

    pub(crate) fn conflict(claim: &Claim, rival: &Claim, line: usize) -> Self {
        let in_block = claim.is(flag::DRIVEN) || rival.is(flag::DRIVEN);
        let cause = if in_block { Cause::SharedBlock } else { Cause::SharedLine };
        let register = claim.register.max(rival.register);
        let block = if claim.is(flag::DRIVEN) { claim } else { rival };
        let block = [block.register, block.register.plus(2 * block.words())];
        Self { register, block, rival: rival.shown_at, ..Self::new(cause, claim, line, [1, 2]) }
    }

    #[track_caller]
    pub(crate) fn declined(register: Register, reason: &'static str) -> Self {
        Self { register, reason: Some(reason), effect: Some(Location::caller()), ..Self::BLANK }
    }

    pub(crate) fn blame(&mut self, effect: &'static Location<'static>) {
        self.effect = Some(effect);
    }

    pub(crate) fn foreseen(self) -> Self {
        Self { foreseen: true, ..self }
    }

    pub(crate) fn beside(self, beside: Beside) -> Self {
        Self { beside, ..self }
    }

    /// Counts another claim for which there is no room.
    pub(crate) fn ask_for_one_more(&mut self) {
        if self.cause == Cause::Claims {
            self.asked = self.asked.saturating_add(1);
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        match self.cause {
            Cause::SharedLine | Cause::SharedBlock => ErrorKind::Conflict,
            Cause::Halfwords | Cause::Cycles => ErrorKind::LineTooHeavy,
            Cause::Claims | Cause::Bytes => ErrorKind::TableFull,
        }
    }

    /// The register that was fought over, or that did not fit.
    pub fn register(&self) -> Register {
        self.register
    }

    /// The first line on which it went wrong. From
    /// [`check_anywhere`](crate::LineTable::check_anywhere), the line on which the effect now starts.
    pub fn line(&self) -> i32 {
        self.line.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            cause,
            line,
            register,
            block,
            foreseen,
            beside,
            limit,
            asked,
            effect,
            rival,
            reason,
        } = *self;
        if let (Some(reason), Some(place)) = (reason, effect) {
            return write!(f, "the call at {place} cannot have {register}: {reason}");
        }
        // Each type of number would link a routine of its own.
        let [line, limit, asked] = [line.into(), limit, asked].map(usize::from);
        let (problem, whole) = match self.kind() {
            ErrorKind::Conflict => ("two effects claim", "a register"),
            ErrorKind::LineTooHeavy => ("the HBlank has no time left for", "a line"),
            ErrorKind::TableFull => ("the line table has no room left for", "a frame"),
        };
        let (unit, way_out) = match cause {
            Cause::SharedLine if register.is_scroll() => {
                ("claim on a line", "Keep their lines apart, or make one of them `summed()`")
            }
            Cause::SharedLine if register.is_window_edge() => (
                "claim on a line",
                "Keep their lines apart, or show one of them in the other window",
            ),
            Cause::SharedLine => ("claim on a line", "Keep their lines apart"),
            Cause::SharedBlock if !register.is_colour() => (
                "claim a frame if it is a multiplexer's",
                "Show one multiplexer, and keep other sprites out of its entries",
            ),
            Cause::SharedBlock => (
                "claim a frame if it is in a block",
                "Give them different entries, by shortening a `ColourBlock` or splitting it in two",
            ),
            Cause::Halfwords if beside == Beside::NOTHING => (
                "halfwords, those put back after a claim included",
                "Start or end a claim on another line, or put colours in a `ColourBlock`",
            ),
            Cause::Halfwords => (
                "halfwords, those put back after a claim included",
                "Keep one of these effects off the line, or leave it out",
            ),
            Cause::Cycles => (
                "cycles of writes",
                "Change fewer colours there, or keep one of these effects off the line",
            ),
            Cause::Claims => {
                ("claims", "Join a register's claims in one `drive`, or colours in a `ColourBlock`")
            }
            Cause::Bytes => {
                ("bytes", "Give a block fewer entries or lines, or a multiplexer fewer sprites")
            }
        };
        write!(f, "{problem} {register} ")?;
        if foreseen {
            f.write_str("if the effects meet")?;
        } else {
            write!(f, "on line {line}")?;
        }
        for (words, place) in [", shown at", " and"].iter().zip(rival.into_iter().chain(effect)) {
            write!(f, "{words} {place}")?;
        }
        write!(f, ": {whole}{beside} allows {limit} {unit}, and is asked for {asked}. {way_out}")?;
        if cause == Cause::SharedBlock && register.is_colour() {
            let [entry, start, end] =
                [register, block[0], block[1]].map(|at| usize::from(at.0 - Register::PALETTE.0));
            write!(
                f,
                ": one block has entries {start}..{end}, and the first that they share is {entry}"
            )?;
        }
        Ok(())
    }
}

/// The same words as `Display`, so that `unwrap` and `expect` read well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
