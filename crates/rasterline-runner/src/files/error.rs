use std::{fmt, path::Path};

/// Why a file could not be used, or a check failed. Its text names the file and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl Error {
    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn on_line(path: &Path, line: usize, cause: impl fmt::Display) -> Self {
        Self(format!("{}: line {line}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

// The same as `Display`, so that `unwrap` in a test prints readable lines.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
