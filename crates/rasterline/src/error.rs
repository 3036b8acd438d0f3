//! Why a frame's effects cannot be shown.

use core::{fmt, panic::Location};

use crate::Register;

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
    effect: &'static Location<'static>,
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
    pub(crate) fn new(
        kind: ErrorKind,
        register: Register,
        line: usize,
        effect: &'static Location<'static>,
    ) -> Self {
        Self { kind, line: line as u8, register, effect, rival: None }
    }

    pub(crate) fn against(self, rival: &'static Location<'static>) -> Self {
        Self { rival: Some(rival), ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The register that was fought over, or that did not fit.
    pub fn register(&self) -> Register {
        self.register
    }

    /// The first line on which it went wrong.
    pub fn line(&self) -> i32 {
        self.line.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, line, register, effect, rival } = self;
        let problem = match kind {
            ErrorKind::Conflict => "two effects claim",
            ErrorKind::LineTooHeavy => "the HBlank has no time left for",
            ErrorKind::TableFull => "the line table has no room left for",
        };
        write!(f, "{problem} {register} on line {line}, shown at ")?;
        if let Some(rival) = rival {
            write!(f, "{rival} and ")?;
        }
        write!(f, "{effect}")
    }
}

/// The same words as `Display`, so that `unwrap` and `expect` read well.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
