//! Compiles the shim against the system's libmgba, or says how to install that.

use std::{env, path::PathBuf, process::ExitCode};

const MISSING: &str = "\
rasterline-runner needs a C compiler and mGBA 0.10's library with its headers. Install them with:
  Debian, Ubuntu:  sudo apt-get install gcc libmgba-dev
  Homebrew:        brew install mgba
  Windows:         wsl --install, then the Debian command inside it
For a copy elsewhere, set MGBA_DIR to the folder that holds its include/ and lib/.";

/// Where Homebrew installs, which compilers do not search by themselves.
const HOMEBREW: [&str; 3] = ["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"];

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=src/mgba");
    println!("cargo::rerun-if-env-changed=MGBA_DIR");
    // docs.rs has no libmgba, and documentation needs none.
    if env::var_os("DOCS_RS").is_some() {
        return ExitCode::SUCCESS;
    }

    let mut build = cc::Build::new();
    build.file("src/mgba/shim.c").std("gnu11").opt_level(2).cargo_warnings(false);
    let has_mgba = |prefix: &PathBuf| prefix.join("include/mgba/flags.h").exists();
    let prefix = env::var_os("MGBA_DIR").map(PathBuf::from);
    if let Some(prefix) = prefix.or_else(|| HOMEBREW.map(PathBuf::from).into_iter().find(has_mgba))
    {
        build.include(prefix.join("include"));
        println!("cargo::rustc-link-search=native={}", prefix.join("lib").display());
    }
    if let Err(error) = build.try_compile("rasterline_shim") {
        eprintln!("{MISSING}\n\n{error}");
        return ExitCode::FAILURE;
    }
    println!("cargo::rustc-link-lib=mgba");
    ExitCode::SUCCESS
}
