//! What went wrong, and in which file.

use std::fmt;
use std::path::{Path, PathBuf};

/// The result of a conversion.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A file that cannot be converted, and the reason.
///
/// `Debug` prints the same line as `Display`, so a build script can return it from `main`.
#[derive(Clone)]
pub struct Error {
    path: PathBuf,
    cause: String,
}

impl Error {
    /// An error for a format of your own.
    ///
    /// ```
    /// let error = rasterline_assets::Error::new("chart.txt", "line 3: no such lane");
    /// assert_eq!(error.to_string(), "chart.txt: line 3: no such lane");
    /// ```
    pub fn new(path: impl AsRef<Path>, cause: impl fmt::Display) -> Self {
        Self { path: path.as_ref().to_owned(), cause: cause.to_string() }
    }

    /// Has cargo show this as a warning.
    pub(crate) fn warn(self) {
        // Cargo would take a second line for another instruction.
        println!("cargo::warning={}", self.to_string().replace(['\r', '\n'], " "));
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
