//! Converts files made for the test, draws the output as the hardware would, and compares.

mod aseprite_files;
mod aseprite_format;
mod banks;
mod bmp_files;
mod floors;
mod generated;
mod hardware;
mod keys;
mod map_contents;
mod map_forms;
mod map_styles;
mod maps;
mod masks;
mod paintings;
mod pictures;
mod png_file;
mod refusals;
mod roads;
mod row_maps;
mod sprite_palettes;
mod sprites;
mod tints;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::Command;

use rasterline_assets::{Module, Result};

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

/// Asserts that a module's source fails to compile, and that it cannot be written, for this cause.
#[track_caller]
fn assert_module_refused(module: &Module, parts: &[&str]) {
    assert!(module.to_string().starts_with("compile_error!"));
    assert_refused(module.write("art.rs"), parts);
}

/// What `convert` tells cargo to warn of. The test is run again to read that, as far as this call.
fn warnings<T>(convert: impl FnOnce() -> Result<T>) -> Vec<String> {
    thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });
    let call = CALLS.replace(CALLS.get() + 1).to_string();
    match std::env::var("WARNINGS_OF_CALL") {
        Ok(wanted) if wanted == call => {
            println!("the call starts");
            convert().unwrap();
            std::process::exit(0)
        }
        Ok(_) => Vec::new(),
        Err(_) => {
            let output = run(this_test().env("WARNINGS_OF_CALL", call));
            let lines = output.split_once("the call starts").unwrap().1.lines();
            lines.filter_map(|line| Some(line.strip_prefix("cargo::warning=")?.into())).collect()
        }
    }
}

/// Asserts that `convert` gives one warning, with all these `parts`; or none, if there are none.
#[track_caller]
fn assert_warns<T>(convert: impl FnOnce() -> Result<T>, parts: &[&str]) {
    let warnings = warnings(convert);
    if std::env::var_os("WARNINGS_OF_CALL").is_none() {
        assert_eq!(warnings.len(), parts.len().min(1), "{parts:?}: {warnings:?}");
        assert!(parts.iter().all(|part| warnings[0].contains(part)), "{parts:?}: {warnings:?}");
    }
}
