//! Installs what a command needs, or says in one message how to.

use std::{
    env,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::tools::{Run, in_repository};

/// Something from outside the repository.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// The standard library's source: the GBA has no prebuilt `core`.
    RustSource,
    /// mGBA's core with its headers, and a C compiler for the runner's shim.
    Libmgba,
    /// mGBA with a window.
    Mgba,
    /// A C compiler for the GBA, its binutils, and make.
    ArmGcc,
    /// cppcheck and shellcheck.
    Linters,
}

/// How a [`Need`] is met on each system.
struct Packages {
    what: &'static str,
    debian: &'static str,
    homebrew: &'static str,
    windows: &'static str,
}

impl Need {
    fn is_met(self) -> bool {
        match self {
            Self::RustSource => rust_source().is_ok_and(|source| source.join("library").exists()),
            Self::Libmgba => {
                let usual = ["/usr", "/usr/local", "/opt/homebrew", "/home/linuxbrew/.linuxbrew"];
                let prefixes = match env::var_os("MGBA_DIR") {
                    Some(prefix) => vec![PathBuf::from(prefix)],
                    None => usual.map(PathBuf::from).into(),
                };
                prefixes.iter().any(|prefix| prefix.join("include/mgba/flags.h").exists())
                    && (env::var_os("CC").is_some() || find("cc").is_some())
            }
            Self::Mgba => mgba().is_some(),
            Self::ArmGcc => find("arm-none-eabi-gcc").and(find("make")).is_some(),
            Self::Linters => find("cppcheck").and(find("shellcheck")).is_some(),
        }
    }

    /// `None` for what comes from rustup.
    fn packages(self) -> Option<Packages> {
        Some(match self {
            Self::RustSource => return None,
            Self::Libmgba => Packages {
                what: "mGBA's library and a C compiler",
                debian: "gcc libmgba-dev",
                homebrew: "mgba",
                windows: "wsl --install, then the Debian command inside it",
            },
            Self::Mgba => Packages {
                what: "mGBA",
                debian: "mgba-sdl",
                homebrew: "mgba",
                windows: "winget install JeffreyPfau.mGBA",
            },
            Self::ArmGcc => Packages {
                what: "a C compiler for the GBA",
                debian: "gcc-arm-none-eabi make",
                homebrew: "arm-none-eabi-gcc make",
                windows: "wsl --install, then the Debian command inside it",
            },
            Self::Linters => Packages {
                what: "cppcheck and shellcheck",
                debian: "cppcheck shellcheck",
                homebrew: "cppcheck shellcheck",
                windows: "wsl --install, then the Debian command inside it",
            },
        })
    }
}

/// Makes sure of each need, installing those that are missing.
pub fn provide(needs: &[Need]) -> Result<()> {
    let missing = || needs.iter().copied().filter(|need| !need.is_met()).collect::<Vec<_>>();
    let wanted = missing();
    if wanted.is_empty() {
        return Ok(());
    }
    let packages: Vec<_> = wanted.iter().filter_map(|need| need.packages()).collect();
    let attempts = [
        wanted.contains(&Need::RustSource).then(install_rust_source),
        (!packages.is_empty()).then(|| install_packages(&packages)),
    ];
    for error in attempts.into_iter().flatten().filter_map(Result::err) {
        eprintln!("warning: {error:#}");
    }
    let still_missing = missing();
    ensure!(still_missing.is_empty(), instructions(&still_missing));
    Ok(())
}

/// mGBA's program, where there is one.
pub fn mgba() -> Option<PathBuf> {
    ["mgba-qt", "mgba", "mGBA"].into_iter().find_map(find)
}

/// Looks on the path, and where mGBA's installers put it.
fn find(program: &str) -> Option<PathBuf> {
    let elsewhere =
        ["/usr/games", "/Applications/mGBA.app/Contents/MacOS", r"C:\Program Files\mGBA"];
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(elsewhere.map(PathBuf::from));
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    folders.map(|folder| folder.join(&name)).find(|file| file.is_file())
}

fn rustc(query: &str) -> Result<String> {
    Ok(Command::new("rustc").current_dir(in_repository("")).arg(query).text()?.trim().to_owned())
}

const SOURCE_IN_SYSROOT: &str = "lib/rustlib/src/rust";

fn rust_source() -> Result<PathBuf> {
    Ok(Path::new(&rustc("--print=sysroot")?).join(SOURCE_IN_SYSROOT))
}

/// Asks rustup and, where that cannot download, conda-forge, which has the same files.
fn install_rust_source() -> Result<()> {
    eprintln!("Installing the standard library's source");
    let mut rustup = Command::new("rustup");
    rustup.current_dir(in_repository("")).args(["component", "add", "rust-src"]);
    let outcome = rustup.stdout(io::stderr()).run();
    if Need::RustSource.is_met() {
        return Ok(());
    }
    let Some(conda) = ["micromamba", "mamba", "conda"].into_iter().find_map(find) else {
        return outcome;
    };

    let version = rustc("--version")?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let prefix = in_repository("target/rust-src");
    let mut create = Command::new(conda);
    create.args([
        "create",
        "--yes",
        "--quiet",
        "--no-deps",
        "--channel",
        "conda-forge",
        "--prefix",
    ]);
    create.arg(&prefix).arg(format!("rust-src={version}")).stdout(io::stderr()).run()?;
    // A copy, not a link: the toolchain outlives this checkout's `target`.
    let source = rust_source()?;
    let partial = source.with_extension("partial");
    copy_folder(&prefix.join(SOURCE_IN_SYSROOT), &partial)?;
    if source.is_symlink() {
        fs_err::remove_file(&source)?;
    }
    fs_err::rename(partial, source)?;
    Ok(fs_err::remove_dir_all(prefix)?)
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs_err::create_dir_all(to)?;
    for entry in fs_err::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            fs_err::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

fn install_packages(packages: &[Packages]) -> Result<()> {
    eprintln!("Installing {}", join(packages, |p| p.what, ", "));
    if find("apt-get").is_some() {
        apt_get()?.arg("update").run()?;
        apt_get()?
            // The compiler for the GBA recommends a C library of 500 MB, which nothing here uses.
            .args(["install", "--yes", "--no-install-recommends"])
            .args(join(packages, |p| p.debian, " ").split(' '))
            .run()
    } else if find("brew").is_some() {
        let mut brew = Command::new("brew");
        brew.arg("install").args(join(packages, |p| p.homebrew, " ").split(' '));
        brew.stdout(io::stderr()).run()
    } else {
        Ok(())
    }
}

fn apt_get() -> Result<Command> {
    let is_root = Command::new("id").arg("-u").text()?.trim() == "0";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    if !is_root && !io::stdin().is_terminal() {
        command.arg("--non-interactive");
    }
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-oDPkg::Lock::Timeout=300"]);
    command.stdout(io::stderr());
    Ok(command)
}

/// One field of each package, without repeats.
fn join(packages: &[Packages], field: fn(&Packages) -> &'static str, separator: &str) -> String {
    let mut fields: Vec<_> = packages.iter().map(field).collect();
    fields.dedup();
    fields.join(separator)
}

fn instructions(missing: &[Need]) -> String {
    let mut text = String::from("something is missing that could not be installed.\n");
    if missing.contains(&Need::RustSource) {
        text += "For the standard library's source, on any system:\n";
        text += "  rustup component add rust-src\n";
    }
    let packages: Vec<_> = missing.iter().filter_map(|need| need.packages()).collect();
    if !packages.is_empty() {
        text += &format!(
            "For {}:\n  Debian, Ubuntu:  sudo apt-get install {}\n  Homebrew:        brew install {}\n  \
             Windows:         {}\n",
            join(&packages, |p| p.what, ", "),
            join(&packages, |p| p.debian, " "),
            join(&packages, |p| p.homebrew, " "),
            join(&packages, |p| p.windows, "; "),
        );
    }
    text + "Then run this command again."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_message_gives_each_systems_command() {
        let text = instructions(&[Need::RustSource, Need::Libmgba, Need::Mgba]);
        for command in [
            "rustup component add rust-src\n",
            "sudo apt-get install gcc libmgba-dev mgba-sdl\n",
            "brew install mgba\n",
            "winget install JeffreyPfau.mGBA\n",
        ] {
            assert!(text.contains(command), "{text}");
        }
    }

    #[test]
    fn the_message_names_only_what_is_missing() {
        assert!(!instructions(&[Need::RustSource]).contains("apt-get"));
        assert!(!instructions(&[Need::Mgba]).contains("rustup"));
    }
}
