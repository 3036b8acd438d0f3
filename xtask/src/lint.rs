//! `cargo xtask lint`: each piece of code, checked for the target that it runs on.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::{
    c,
    setup::{self, Need},
    tools::{AGB_PACKAGES, GBA_EXAMPLES, Run, gba_cargo, host_cargo, in_repository},
};

pub fn lint() -> Result<()> {
    setup::provide(&[Need::RustSource, Need::Libmgba, Need::ArmGcc, Need::Linters])?;

    let mut checks = Vec::new();
    let mut check = |mut command: Command, args: &[&[&str]]| {
        command.args(args.concat()).current_dir(in_repository(""));
        command.env("RUSTDOCFLAGS", "--deny warnings");
        checks.push(command);
    };
    let deny: &[_] = &["--", "--deny", "warnings"];
    let agb_packages: Vec<_> = AGB_PACKAGES.iter().flat_map(|name| ["--package", name]).collect();
    let library: &[_] = &["--package", "rasterline"];

    check(host_cargo("clippy"), &[&["--all-targets"], deny]);
    check(gba_cargo("clippy"), &[&agb_packages, &["--lib", "--bins"], deny]);
    check(
        gba_cargo("clippy"),
        &[&["--package=rasterline-cartridge", "--package=rasterline-test-roms", "--tests"], deny],
    );
    check(gba_cargo("clippy"), &[library, &["--features=agb", "--lib", "--examples"], deny]);
    check(gba_cargo("clippy"), &[library, &["--package", GBA_EXAMPLES], deny]);
    check(gba_cargo("clippy"), &[&["--package", c::PACKAGE], deny]);
    let few_scenes = &[
        "--package=rasterline-cartridge",
        "--no-default-features",
        "--features=floor,plane,wobble",
    ];
    check(gba_cargo("clippy"), &[few_scenes, deny]);
    check(host_cargo("doc"), &[&["--no-deps", "--lib"]]);
    check(gba_cargo("doc"), &[library, &["--no-deps", "--all-features"]]);
    check(
        Command::new("cppcheck"),
        &[
            &["--error-exitcode=1", "--enable=warning,style,performance,portability"],
            // Rust reads the members that the C only writes.
            &["--suppress=unusedStructMember"],
            &["--std=c11", "--quiet", "crates/rasterline-runner/src/mgba/shim.c"],
        ],
    );
    // The programs in C are compiled with the same warnings whenever they are built.
    let header = c::header()?;
    for language in [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]] {
        let mut compiler = Command::new("arm-none-eabi-gcc");
        compiler.args(language).arg(&header);
        let warnings = &["-Wall", "-Wextra", "-Wpedantic", "-Werror"];
        check(compiler, &[&["-fsyntax-only", "-ffreestanding"], warnings]);
    }
    check(
        Command::new("cppcheck"),
        &[
            &["--error-exitcode=1", "--enable=warning,style,performance,portability"],
            &["--std=c99", "--platform=unix32", "--quiet", "-Itarget/c", "-I", c::EXAMPLE],
            &[c::EXAMPLE, "bench/c", "tests/c"],
        ],
    );
    check(Command::new("shellcheck"), &[&[".ci/run", "template/.cargo/run"]]);
    // The template is outside the workspace, where `cargo fmt` does not look.
    let template = &["--check", "--edition=2024", "template/build.rs", "template/src/main.rs"];
    check(Command::new("rustfmt"), &[template]);

    let errors: Vec<_> = checks.iter_mut().filter_map(|check| check.run().err()).collect();
    ensure!(
        errors.is_empty(),
        errors.iter().map(|error| format!("\n{error:#}")).collect::<String>()
    );
    Ok(())
}
