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
use std::process::Command;

use rasterline_assets::Result;

/// Writes a file in a folder of the running test's own.
fn write(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let test = std::thread::current().name().expect("tests are named").replace("::", "-");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("assets").join(test).join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, contents).unwrap();
    path
}

/// A command that runs the running test again.
fn this_test() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]);
    command
}

/// What a command prints. It must succeed.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, parts: &[&str]) {
    let message = result.err().expect("it should be refused").to_string();
    for part in parts {
        assert!(message.contains(part), "{message:?} lacks {part:?}");
    }
}
