//! Finds the scripts that a command line names, and names their tests.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

/// Whether a word after `--scripts PATH` is one more path rather than a filter. A filter matches
/// tests' names, which have neither a slash nor the extension `.script`.
pub fn is_path(word: &Path) -> bool {
    let holds_scripts = word.is_dir() && find_in(word).is_ok();
    holds_scripts || is_script(word) || word.as_os_str().as_encoded_bytes().contains(&b'/')
}

/// Each script under `roots`, once, with its test's name. `floor/walk.script` under the folder
/// that holds all the roots is the test `floor::walk`.
pub fn find(roots: &[PathBuf]) -> Result<Vec<(String, PathBuf)>, Box<dyn Error>> {
    let folder = |root: &PathBuf| match root.is_dir() {
        true => root.clone(),
        false => root.parent().unwrap_or(root).to_owned(),
    };
    let shared = |a: PathBuf, b: PathBuf| {
        a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(part, _)| part).collect()
    };
    let top = roots.iter().map(folder).reduce(shared).unwrap_or_default();
    let mut scripts = Vec::new();
    for root in roots {
        for path in find_in(root)? {
            let name = path.strip_prefix(&top).unwrap_or(&path).with_extension("");
            let name = Vec::from_iter(name.iter().map(|part| part.to_string_lossy())).join("::");
            if !scripts.iter().any(|(_, known)| *known == path) {
                scripts.push((name, path));
            }
        }
    }
    Ok(scripts)
}

pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("script"))
}

fn find_in(root: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut scripts = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        // Editors and macOS leave hidden companions such as `._title.script`.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_wanted = entry.depth() == 0 || is_script(entry.path()) && !is_hidden;
        if !entry.file_type().is_dir() && is_wanted {
            scripts.push(entry.into_path());
        }
    }
    if scripts.is_empty() {
        return Err(format!("{}: there is no *.script file in this folder", root.display()).into());
    }
    Ok(scripts)
}
