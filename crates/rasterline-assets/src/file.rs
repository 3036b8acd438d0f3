//! Reads input files, and tells cargo about them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result};

/// Twice the largest picture in its largest form.
const MAX_MEBIBYTES: u64 = 256;

/// Reads a file, and has cargo run the build script again when it changes.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    println!("cargo::rerun-if-changed={}", path.display().to_string().replace(['\r', '\n'], " "));
    let (mut bytes, limit) = (Vec::new(), MAX_MEBIBYTES << 20);
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::new(path, cause))?;
    if bytes.len() as u64 > limit {
        return Err(Error::new(path, format!("is over the limit of {MAX_MEBIBYTES} MiB")));
    }
    Ok(bytes)
}

/// Reads a text file in a format of your own: UTF-8, or UTF-16 after a byte-order mark.
///
/// Bytes that are neither become U+FFFD, with a warning. Cargo runs the build script again when the
/// file changes.
///
/// ```
/// assert!(rasterline_assets::read_text("Cargo.toml")?.contains("[package]"));
/// # Ok::<(), rasterline_assets::Error>(())
/// ```
pub fn read_text(path: impl AsRef<Path>) -> Result<String> {
    let path = path.as_ref();
    let bytes = read(path)?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if damaged {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let cause = format!("line {line}: some letters cannot be read; save the file as UTF-8");
        Error::new(path, cause).warn();
    }
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// The number of the line that holds a byte of the text, whatever its line ends.
pub(crate) fn line_at(text: &str, byte: usize) -> usize {
    text[..byte].replace("\r\n", "\n").split(['\r', '\n']).count()
}
