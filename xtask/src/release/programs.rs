//! The release's cartridge, benchmarks and examples, on today's crates and in today's runner.

use std::{path::Path, process::Command};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::checkout::{
    AGB_EXAMPLES, BENCHMARKS, CARTRIDGE, GBA_EXAMPLES, in_release, output, sharing_builds,
};
use crate::tools::{Run, files, gba_cargo, in_repository, runner};

/// Scripts and goldens that stand in for the release's, where that had a wrong result.
const CORRECTIONS: &str = "tests/corrections";
/// The page that must account for each of them.
const PROMISES: &str = "docs/compatibility.md";

pub fn check() -> Result<()> {
    // The cartridge shows that a program on agb links.
    cargo("check", BENCHMARKS).run()?;
    cargo("check", AGB_EXAMPLES).arg("--examples").run()?;
    cargo("build", CARTRIDGE).run()?;
    // These bring their own linker script, which must still place every section of the library.
    cargo("build", GBA_EXAMPLES).run()?;

    let built = output("thumbv4t-none-eabi/release");
    for (name, _) in files(in_release(GBA_EXAMPLES).join("src/bin"), "rs")? {
        runner().args(["audit", "--frames=120"]).arg(built.join(name)).run()?;
    }
    leaves_room_for_the_stack(&built.join("rasterline-cartridge"))?;
    apply_corrections()?;
    let mut screens = runner();
    screens.arg("test").arg(built.join("rasterline-cartridge"));
    screens.arg("--scripts").arg(in_release("tests/screens"));
    screens.arg("--failures").arg(in_repository("target/released/screen-failures")).run()
}

/// The library's code shares IWRAM with a game's stack, and nothing on a console keeps them apart.
fn leaves_room_for_the_stack(cartridge: &Path) -> Result<()> {
    /// What the cartridge's mixer takes from agb's heap, which lies between them.
    const NEEDED: u64 = 6_500;
    let mut profile = runner();
    profile
        .args(["profile", "--json", "--script"])
        .arg(in_release("xtask/tour.script"))
        .arg(cartridge);
    let left = serde_json::from_str::<Value>(&profile.text()?)?["stack_left"].as_u64().unwrap_or(0);
    ensure!(
        left >= NEEDED,
        "the release's cartridge has {left} bytes of IWRAM left, and needs {NEEDED}"
    );
    Ok(())
}

fn cargo(subcommand: &str, package: &str) -> Command {
    sharing_builds(gba_cargo(subcommand), &in_release(package))
}

fn apply_corrections() -> Result<()> {
    if !in_repository(CORRECTIONS).exists() {
        return Ok(());
    }
    let promises = fs_err::read_to_string(in_repository(PROMISES))?;
    for extension in ["png", "script"] {
        for (stem, path) in files(CORRECTIONS, extension)? {
            let name = format!("{stem}.{extension}");
            let released = in_release("tests/screens").join(&name);
            ensure!(released.exists(), "{CORRECTIONS}/{name}: the release has no such file");
            ensure!(
                promises.contains(&format!("`{name}`")),
                "{CORRECTIONS}/{name}: say in {PROMISES} what was wrong with `{name}`"
            );
            fs_err::copy(path, released)?;
        }
    }
    Ok(())
}
