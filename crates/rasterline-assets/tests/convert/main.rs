//! Converts files made for the test, draws the output as the hardware would, and compares.

mod floors;
mod generated;
mod hardware;
mod maps;
mod pictures;
mod png_file;
mod refusals;
mod sprites;

use std::path::{Path, PathBuf};

use rasterline_assets::Result;

/// Writes a file in a folder of the running test's own.
fn write(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let test = std::thread::current().name().expect("tests are named").replace("::", "-");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("assets").join(test).join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, contents).unwrap();
    path
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, parts: &[&str]) {
    let message = result.err().expect("it should be refused").to_string();
    for part in parts {
        assert!(message.contains(part), "{message:?} lacks {part:?}");
    }
}
