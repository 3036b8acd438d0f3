//! Where the builds put each program. Nothing here builds one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rasterline_runner::Rom;

use crate::quick;

/// A path from the root of the repository.
pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    // The variable at run time is right even if the checkout has moved since the build.
    let package = std::env::var_os("CARGO_MANIFEST_DIR");
    let mut root = PathBuf::from(package.unwrap_or(env!("CARGO_MANIFEST_DIR").into()));
    root.pop();
    root.pop();
    root.join(path)
}

/// Any program, by its path from the root of the repository. For slow tests.
#[track_caller]
pub fn open(path: impl AsRef<Path>) -> Rom {
    quick::refuse(&format!("open {}", path.as_ref().display()));
    load(path)
}

fn load(path: impl AsRef<Path>) -> Rom {
    Rom::open(in_repository(path))
        .unwrap_or_else(|error| panic!("{error}\n`cargo xtask test` builds it"))
}

/// The cartridge as last built, with all its scenes or only some.
pub fn cartridge() -> Rom {
    // Opened once, as a saved state belongs to one `Rom` and its clones.
    static CARTRIDGE: LazyLock<Rom> = LazyLock::new(|| program("rasterline-cartridge"));
    CARTRIDGE.clone()
}

/// A test ROM of `tests/roms`, a benchmark of `bench`, or an example on the `gba` crate.
/// A quick run builds only the cartridge and the test ROMs.
#[track_caller]
pub fn program(name: &str) -> Rom {
    let path = format!("target/thumbv4t-none-eabi/release/{name}");
    let source = in_repository("tests/roms/src/bin").join(name);
    let is_test_rom = source.exists() || source.with_extension("rs").exists();
    if is_test_rom || name == "rasterline-cartridge" { load(path) } else { open(path) }
}

/// An example of `crates/rasterline/examples`.
#[track_caller]
pub fn example(name: &str) -> Rom {
    program(&format!("examples/{name}"))
}

/// A program in C: `example`, the test ROM `trial`, or a benchmark. A quick run builds them too.
#[track_caller]
pub fn in_c(name: &str) -> Rom {
    load(format!("target/c/{name}.elf"))
}
