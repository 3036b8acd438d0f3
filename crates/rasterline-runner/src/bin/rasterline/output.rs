//! Refuses a bad output before the run, when nothing has been spent or lost.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Component, Path},
};

/// Checks that a file can be written at `path`, that it is none of `inputs`, and that it has no
/// other extension than `extension`, if one is given. It creates nothing.
pub fn check(path: &Path, extension: Option<&str>, inputs: &[&Path]) -> Result<(), String> {
    let refuse = |cause: &dyn std::fmt::Display| Err(format!("{}: {cause}", path.display()));
    // Only a plain file can be opened without side effects.
    let is_same = |input: &&Path| {
        path.is_file() && input.is_file() && same_file::is_same_file(path, input).unwrap_or(false)
    };
    if inputs.iter().any(is_same) {
        return refuse(&"the output would overwrite an input; name another file");
    } else if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return refuse(&"this is a folder; name a file");
    } else if let Some((wanted, given)) = extension.zip(path.extension())
        && !given.eq_ignore_ascii_case(wanted)
    {
        let kind = wanted.to_uppercase();
        return refuse(&format!("the output is a {kind}, so its name must end in .{wanted}"));
    }
    let is_writable = || match fs::metadata(path) {
        // A device or a pipe is written in place.
        Ok(found) if !found.is_file() => Ok(()),
        Ok(_) => tempfile::tempfile_in(nearest_folder(&path.canonicalize()?)?).map(drop),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        Err(_) => tempfile::tempfile_in(nearest_folder(path)?).map(drop),
    };
    is_writable().or_else(|error| refuse(&format!("it cannot be written: {error}")))
}

/// Checks that `path` is a folder, or that no file is in the way of making it.
pub fn check_folder(path: &Path) -> Result<(), String> {
    match fs::metadata(path.join("")) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(format!("{}: it cannot be a folder: {error}", path.display()))
        }
        _ => Ok(()),
    }
}

/// The folder in which the first missing part of a file's path would be made.
fn nearest_folder(file: &Path) -> io::Result<&Path> {
    let Some(folder) = file.ancestors().skip(1).find(|folder| folder.is_dir()) else {
        return below(file).map(|()| Path::new("."));
    };
    below(file.strip_prefix(folder).unwrap_or(file)).map(|()| folder)
}

/// Refuses `..` after a folder that does not exist yet. Such a path cannot be compared with the
/// inputs now, and could lead to one of them once the folder is made.
fn below(missing: &Path) -> io::Result<()> {
    let climbs = missing.components().any(|part| part == Component::ParentDir);
    if climbs { Err(io::Error::other("`..` follows a folder that does not exist")) } else { Ok(()) }
}
