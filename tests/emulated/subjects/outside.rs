//! The template and the crates as a stranger gets them: from a git URL and from packages, outside the
//! checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

use rasterline_emulated::{Console, roms};
use rasterline_runner::{Options, Rom};

use crate::manual::code_blocks;

#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [printed, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{command:?}\n{printed}\n{errors}");
    printed + &errors
}

fn target() -> PathBuf {
    roms::in_repository("target/outside")
}

/// Its results go to [`target`]. Its intermediate files lie among the checkout's own, so that it
/// does not build the same dependencies again.
fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target()).env_remove("RUSTFLAGS");
    cargo.env("CARGO_BUILD_BUILD_DIR", roms::in_repository("target"));
    cargo
}

/// A cargo command for a game, which finds the runner beside the game's folder. Cargo shares
/// `cargo xtask`'s build of the macros and the converter only if the profile is alike.
fn for_gba(game: &Path, subcommand: &str) -> Command {
    let path = env::var_os("PATH").unwrap();
    let path = [game.with_file_name("bin")].into_iter().chain(env::split_paths(&path));
    let mut cargo = cargo(game);
    cargo.env("RUSTC_BOOTSTRAP", "1").env("PATH", env::join_paths(path).unwrap());
    cargo.args([
        subcommand,
        "--release",
        "-Ztrim-paths",
        "--config=profile.release.trim-paths='all'",
    ]);
    cargo
}

/// Compiles the GBA's code as a debug build does. Another profile, or another `lto` in this one, would
/// build the macros and the converter a second time, which takes minutes.
const AS_DEBUG: &str = "--config=target.thumbv4t-none-eabi.rustflags=['-Clto=no', \
    '-Clinker-plugin-lto=no', '-Ccodegen-units=16', '-Cdebug-assertions', '-Coverflow-checks']";

const NO_REPOSITORY: &str = "file:///path/to/rasterline";

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// Commits the checkout as it stands to a new repository, and returns its URL. The same files give
/// the same commit, which cargo then does not build again.
fn snapshot() -> String {
    let repository = target().join("rasterline.git");
    if repository.exists() {
        fs::remove_dir_all(&repository).unwrap();
    }
    run(Command::new("git").args(["init", "--bare"]).arg(&repository));
    for step in [&["add", "--all"][..], &["commit", "--no-gpg-sign", "--message=Snapshot"]] {
        let mut git = Command::new("git");
        git.current_dir(roms::in_repository(""))
            .env("GIT_DIR", &repository)
            .env("GIT_WORK_TREE", ".")
            .envs(
                ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|date| (date, "2001-03-21T00:00Z")),
            );
        run(git.args(["-c", "user.name=test", "-c", "user.email=test@localhost"]).args(step));
    }
    format!("file://{}", repository.display())
}

/// Copies the template, with the `source` that it gives for each of our crates.
fn copy_template(game: &Path, source: impl Fn(&str) -> String) {
    run(Command::new("cp").arg("-R").arg(roms::in_repository("template")).arg(game));
    fs::copy(roms::in_repository("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let mut manifest = read(game.join("Cargo.toml"));
    for name in ["rasterline", "rasterline-assets"] {
        let from = format!("{name} = {{ git = {NO_REPOSITORY:?}");
        manifest = manifest.replace(&from, &format!("{name} = {{ {}", source(name)));
    }
    fs::write(game.join("Cargo.toml"), manifest).unwrap();
}

/// Packages the crates that are to be published, and unpacks each in `folder` under its own name.
fn unpack_crates(folder: &Path) {
    let names = ["rasterline", "rasterline-assets", "rasterline-runner"];
    let mut package = cargo(&roms::in_repository(""));
    package.args(["package", "--allow-dirty", "--no-verify", "--target=host-tuple"]);
    run(package.args(names.map(|name| format!("--package={name}"))));
    for name in names {
        let versioned = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let archive = target().join(format!("package/{versioned}.crate"));
        assert!(archive.metadata().unwrap().len() < 1 << 20, "{name} is too large");
        run(Command::new("tar").current_dir(folder).arg("xzf").arg(archive));
        fs::rename(folder.join(versioned), folder.join(name)).unwrap();
        let file = |file: &str| read(folder.join(name).join(file));
        assert_eq!(file("LICENSE"), read(roms::in_repository("LICENSE")));
        assert!(file("README.md").starts_with(&format!("# {name}\n")));
        assert!(file("src/lib.rs").contains("(missing_docs"), "{name} may lack docs");
    }
}

/// Makes the changes that `docs/first-effect.md` shows.
fn follow_the_manual(main: &Path) {
    let mut source = read(main);
    for change in code_blocks(&read(roms::in_repository("docs/first-effect.md")), "diff") {
        let without = |mark: char| -> String {
            let lines = change.split_inclusive('\n').filter(|line| !line.starts_with(mark));
            lines.map(|line| &line[1..]).collect()
        };
        assert!(source.contains(&without('+')), "the template lacks\n{change}");
        source = source.replace(&without('+'), &without('-'));
    }
    fs::write(main, source).unwrap();
}

#[test]
fn cargo_generate_is_given_the_same_manifest_as_a_copy() {
    let generated = read(roms::in_repository("template/Cargo.toml.liquid"))
        .replace("{{project-name}}", "my-game")
        .replace("{{rasterline}}", NO_REPOSITORY);
    assert_eq!(generated, read(roms::in_repository("template/Cargo.toml")));
    // It drops the extension before it looks for the files to fill in.
    let settings = read(roms::in_repository("template/cargo-generate.toml"));
    assert!(settings.contains(r#"include = ["Cargo.toml"]"#));
}

#[test]
fn slow_the_template_builds_from_git_and_from_packages_and_the_installed_runner_passes_it() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, elf) = (folder.path(), target().join("thumbv4t-none-eabi/release/my-game"));
    unpack_crates(folder);
    let install = ["install", "--debug", "--locked", "--root=.", "--path=rasterline-runner"];
    let quickly = "--config=profile.dev.package.rasterline-runner.opt-level=0";
    let as_ours = ["--config=profile.dev.opt-level=1", "--config=profile.dev.debug=false"];
    run(cargo(folder).args(install).args(["--target=host-tuple", quickly]).args(as_ours));

    // `cargo run` opens mGBA. This stand-in audits the game instead.
    let (mgba, audit) = (folder.join("bin/mgba-qt"), "rasterline audit --frames=90 --junk");
    fs::write(&mgba, format!("#!/bin/sh\nexec {audit} \"$1\"\n")).unwrap();
    run(Command::new("chmod").arg("+x").arg(mgba));
    let (game, url) = (folder.join("from-git"), snapshot());
    copy_template(&game, |_| format!("git = {url:?}"));
    let report = run(&mut for_gba(&game, "run"));
    assert!(report.contains("every write is on time"), "{report}");
    let mut console = Console::boot(&Rom::open(&elf).unwrap(), Options::new().audio(true));
    console.wait(60);
    let (before, frame) = (console.screen(), console.frame());
    assert!(frame.lines_written.len() == 160 && !frame.lagged && console.screen() != before);
    assert!(frame.audio[0].iter().any(|&sample| sample != 0), "there is no music");

    let game = folder.join("from-packages");
    copy_template(&game, |name| format!("path = \"../{name}\""));
    let report = run(for_gba(&game, "test").arg(AS_DEBUG));
    assert!(report.contains("the_iris_opens_and_the_diver_swims...[ok"), "{report}");

    // With no link-time optimisation, the loop of an effect that the game lacks could stay in IWRAM.
    follow_the_manual(&game.join("src/main.rs"));
    let report = run(for_gba(&game, "run").arg(AS_DEBUG));
    assert!(report.contains("every write is on time"), "{report}");
    let iwram = Rom::open(elf).unwrap().symbol("__iwram_end").unwrap().address - 0x0300_0000;
    assert!(iwram < 11 << 10, "a debug build takes {iwram} bytes of IWRAM");
}
