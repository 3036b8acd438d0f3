//! The workspace's packages, and how cargo and the runner are called for them.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// The packages that run on agb.
pub const AGB_PACKAGES: [&str; 3] =
    ["rasterline-cartridge", "rasterline-test-roms", "rasterline-bench"];
/// The examples on the `gba` crate, which cannot be linked beside agb and so are built alone.
pub const GBA_EXAMPLES: &str = "rasterline-gba-examples";

/// A path from the root of the repository.
pub fn in_repository(path: impl AsRef<Path>) -> PathBuf {
    let mut root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("run `cargo xtask`"));
    root.pop();
    root.join(path)
}

/// The ELF file of a program built by [`gba_cargo`].
pub fn built(name: &str) -> PathBuf {
    in_repository("target/thumbv4t-none-eabi/release").join(name)
}

/// The files in a folder of the repository that have this extension, each with its stem, in order.
pub fn files(folder: impl AsRef<Path>, extension: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in fs_err::read_dir(in_repository(folder))? {
        let path = entry?.path();
        if let Some(stem) =
            path.file_stem().filter(|_| path.extension() == Some(extension.as_ref()))
        {
            files.push((stem.to_string_lossy().into_owned(), path));
        }
    }
    files.sort();
    Ok(files)
}

/// A cargo command in the folder from which we were called.
fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.arg(subcommand).env("CARGO_TARGET_DIR", in_repository("target"));
    cargo
}

/// A cargo command for the benchmarks and the library's examples. Cargo merges the features of the
/// packages that a command names, so naming the same two every time lets them share one build of agb.
/// The cartridge and the test ROMs stay apart, as their tracker gives agb its large crash screen.
pub fn samples_cargo(subcommand: &str) -> Command {
    let mut cargo = gba_cargo(subcommand);
    cargo.packages(&["rasterline-bench", "rasterline"]);
    cargo
}

/// A cargo command for the GBA.
pub fn gba_cargo(subcommand: &str) -> Command {
    let mut cargo = cargo(subcommand);
    cargo.current_dir(in_repository("")).arg("--release");
    // Building `core`, and agb itself, need unstable features, which this opens on a pinned compiler.
    cargo.env("RUSTC_BOOTSTRAP", "1");
    // Panic messages would otherwise carry the builder's folders into the ROM.
    cargo.args(["-Ztrim-paths", "--config", "profile.release.trim-paths='all'"]);
    // These would replace the linker script that `.cargo/config.toml` names.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo
}

/// A cargo command for every package that runs on this computer, the library's core among them.
pub fn host_cargo(subcommand: &str) -> Command {
    let mut cargo = cargo(subcommand);
    cargo.current_dir(in_repository("")).args(["--target", "host-tuple", "--workspace"]);
    for package in AGB_PACKAGES.into_iter().chain([GBA_EXAMPLES]) {
        cargo.args(["--exclude", package]);
    }
    cargo
}

/// The program `rasterline`, built if need be, in the folder from which we were called.
pub fn runner() -> Command {
    let mut cargo = cargo("run");
    cargo.args(["--quiet", "--target", "host-tuple", "--package", "rasterline-runner", "--"]);
    cargo
}

/// A step's name, and its work.
pub type Step<'a> = (&'a str, &'a dyn Fn() -> Result<()>);

/// Takes each step, even after one has failed.
pub fn run_all(steps: &[Step]) -> Result<()> {
    let mut failed = Vec::new();
    for &(name, work) in steps {
        eprintln!("\n== Checking {name}");
        if let Err(error) = work() {
            eprintln!("{error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join("; "));
    Ok(())
}

/// Ways to finish a [`Command`].
pub trait Run {
    /// Selects packages of the workspace.
    fn packages(&mut self, names: &[&str]) -> &mut Self;
    /// Runs it, and fails unless it succeeds.
    fn run(&mut self) -> Result<()>;
    /// Runs it, and returns what it printed.
    fn text(&mut self) -> Result<String>;
}

impl Run for Command {
    fn packages(&mut self, names: &[&str]) -> &mut Self {
        self.args(names.iter().flat_map(|name| ["--package", name]))
    }

    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot start {}", describe(self)))?;
        ensure!(status.success(), "{} failed ({status})", describe(self));
        Ok(())
    }

    fn text(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot start {}", describe(self)))?;
        ensure!(output.status.success(), "{} failed ({})", describe(self), output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    format!("`{}`", words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}
