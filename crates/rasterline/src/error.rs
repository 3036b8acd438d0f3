//! Why a frame's effects cannot be shown.

use core::{fmt, panic::Location};

use crate::{Register, table::Claim};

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
    kind: ErrorKind,
    line: u8,
    register: Register,
    /// Whether it happens only where effects meet that are now apart.
    foreseen: bool,
    limit: u16,
    asked: u16,
    effect: Option<&'static Location<'static>>,
    rival: Option<&'static Location<'static>>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Two effects claim one register on one line, and neither is
    /// [summed](crate::Target::summed).
    Conflict,
    /// A line's writes do not fit in the HBlank before it.
    LineTooHeavy,
    /// The frame passes one of the limits of a [`LineTable`](crate::LineTable).
    TableFull,
}

impl Error {
    /// All zeros, for a table that has refused nothing.
    pub(crate) const BLANK: Self = Self {
        kind: ErrorKind::Conflict,
        line: 0,
        register: Register::DISPCNT,
        foreseen: false,
        limit: 0,
        asked: 0,
        effect: None,
        rival: None,
    };

    /// `claim` took the amount `asked` past the `limit`, on `line`.
    pub(crate) fn new(
        kind: ErrorKind,
        claim: &Claim,
        line: usize,
        [limit, asked]: [usize; 2],
    ) -> Self {
        Self {
            kind,
            line: line as u8,
            register: claim.register(),
            limit: limit as u16,
            asked: asked as u16,
            effect: claim.shown_at,
            ..Self::BLANK
        }
    }

    pub(crate) fn conflict(claim: &Claim, rival: &Claim, line: usize) -> Self {
        Self { rival: rival.shown_at, ..Self::new(ErrorKind::Conflict, claim, line, [1, 2]) }
    }

    pub(crate) fn foreseen(self) -> Self {
        Self { foreseen: true, ..self }
    }

    /// Counts another claim for which there is no room.
    pub(crate) fn ask_for_one_more(&mut self) {
        if self.kind == ErrorKind::TableFull {
            self.asked = self.asked.saturating_add(1);
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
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
        let Self { kind, line, register, foreseen, limit, asked, effect, rival } = self;
        let [problem, whole, unit, way_out] = match kind {
            ErrorKind::Conflict => [
                "two effects claim",
                "a register",
                "claim on a line",
                "Keep their lines apart, or make one of two scrolls `summed()`",
            ],
            ErrorKind::LineTooHeavy => [
                "the HBlank has no time left for",
                "that line",
                "halfwords, those put back after a claim included",
                "Start or end a claim on another line, or drop one",
            ],
            ErrorKind::TableFull => [
                "the line table has no room left for",
                "a frame",
                "claims",
                "Join a register's claims in one `drive` or `table`, or drop some",
            ],
        };
        write!(f, "{problem} {register} ")?;
        if *foreseen {
            f.write_str("if the effects meet")?;
        } else {
            write!(f, "on line {line}")?;
        }
        for (words, place) in [", shown at", " and"].iter().zip(rival.iter().chain(effect)) {
            write!(f, "{words} {place}")?;
        }
        write!(f, ": {whole} takes {limit} {unit}, and is asked for {asked}. {way_out}")
    }
}

/// The same words as `Display`, so that `unwrap` and `expect` read well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
