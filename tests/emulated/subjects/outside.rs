//! The crates as a stranger gets them: from a git URL and from a package, outside the checkout.

use std::path::{Path, PathBuf};
use std::{fs, process::Command};

use rasterline_emulated::{Console, roms};
use rasterline_runner::{Options, Rom};

use crate::manual::code_blocks;

#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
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

/// Builds a game. Cargo shares `cargo xtask`'s build of agb's macros only if paths are trimmed alike.
fn build(game: &Path, profile: &str) {
    let mut cargo = cargo(game);
    cargo.env("RUSTC_BOOTSTRAP", "1").args(["build", "--profile", profile]);
    run(cargo.args(["-Ztrim-paths", "--config=profile.release.trim-paths='all'"]));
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

/// Makes the project of `docs/first-effect.md`, builds it, and watches it sway.
fn first_effect(game: &Path, source: &str, profile: &str) -> PathBuf {
    let page = fs::read_to_string(roms::in_repository("docs/first-effect.md")).unwrap();
    let write = |name: &str, bytes: &[u8]| {
        fs::create_dir_all(game.join(name).parent().unwrap()).unwrap();
        fs::write(game.join(name), bytes).unwrap();
    };
    for block in code_blocks(&page, "toml").chain(code_blocks(&page, "rust")) {
        let name = block.lines().next().unwrap().split(' ').nth(1).unwrap();
        write(name, block.replace(r#"git = "file:///path/to/rasterline""#, source).as_bytes());
        assert!(block.matches("; // ").count() <= 10 && !block.contains("unsafe"));
    }
    for (name, ours) in [
        ("gfx/valley.png", "crates/rasterline/examples/common/valley.png"),
        ("Cargo.lock", "Cargo.lock"),
    ] {
        write(name, &fs::read(roms::in_repository(ours)).unwrap());
    }
    build(game, profile);

    let elf =
        target().join("thumbv4t-none-eabi").join(profile.replace("dev", "debug")).join("sway");
    let mut console = Console::boot(&Rom::open(&elf).unwrap(), Options::new().junk(true));
    console.wait(60);
    let before = console.screen();
    let frame = console.frame();
    assert!(frame.lines_written.len() == 160 && !frame.lagged && console.screen() != before);
    let mut clean = Console::boot(&Rom::open(&elf).unwrap(), Options::new());
    clean.wait(60);
    assert!(clean.screen() == before, "a menu's leftovers show");
    elf
}

#[test]
fn slow_the_first_effect_builds_from_git_and_from_a_package_and_the_installed_runner_passes_it() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, checkout) = (folder.path(), roms::in_repository(""));
    let url = snapshot();
    let elf = first_effect(&folder.join("from-git"), &format!("git = {url:?}"), "release");

    // A debug build has no link-time optimisation, and checks for overflow.
    run(cargo(&checkout).args([
        "package",
        "--package=rasterline",
        "--allow-dirty",
        "--target=host-tuple",
    ]));
    let name = concat!("rasterline-", env!("CARGO_PKG_VERSION"));
    run(Command::new("tar")
        .current_dir(folder)
        .arg("xzf")
        .arg(target().join(format!("package/{name}.crate"))));
    first_effect(&folder.join("from-package"), &format!("path = \"../{name}\""), "dev");

    // Nor can it drop a loop that the library has instantiated for an effect that the game lacks.
    let (game, main) = (folder.join("from-package"), folder.join("from-package/src/main.rs"));
    let source = fs::read_to_string(&main).unwrap().replace("Wave::new(6, 48)", "Shimmer::new(6)");
    fs::write(main, source).unwrap();
    build(&game, "dev");
    let rom = Rom::open(target().join("thumbv4t-none-eabi/debug/sway")).unwrap();
    let iwram = rom.symbol("__iwram_end").unwrap().address - 0x0300_0000;
    assert!(iwram < 8 << 10, "a debug build takes {iwram} bytes of IWRAM");

    let install =
        ["install", "--debug", "--locked", "--root=.", "--git", &url, "rasterline-runner"];
    let quickly = "--config=profile.dev.package.rasterline-runner.opt-level=0";
    run(cargo(folder).args(install).args(["--target=host-tuple", quickly]));
    let report = run(Command::new(folder.join("bin/rasterline"))
        .args(["audit", "--frames=60", "--junk"])
        .arg(elf));
    assert!(report.contains("every write is on time"), "{report}");
}
