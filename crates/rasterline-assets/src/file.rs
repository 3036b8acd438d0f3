//! Opens input files, and tells cargo about them.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use crate::{Error, Result};

/// Opens a file, and has cargo run the build script again when it changes.
pub(crate) fn open(path: &Path) -> io::Result<BufReader<File>> {
    println!("cargo::rerun-if-changed={}", path.display());
    File::open(path).map(BufReader::new)
}

/// Reads a UTF-8 text file in a format of your own, less any byte-order mark.
///
/// Cargo runs the build script again when the file changes.
///
/// ```
/// assert!(rasterline_assets::read_text("Cargo.toml")?.contains("[package]"));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    let text = open(path).and_then(io::read_to_string).map_err(|cause| Error::new(path, cause))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
