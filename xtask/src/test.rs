//! `cargo xtask test`.

use std::{env, path::PathBuf, process::Command, thread};

use anyhow::Result;

use crate::{
    c,
    rom::{self, Edition},
    setup::{self, Need},
    tools::{
        GBA_EXAMPLES, Run, built, files, gba_cargo, host_cargo, in_repository, run_all,
        samples_cargo,
    },
};

/// The packages that have tests on the target, and the programs that quick tests may run.
const TESTED: [&str; 2] = ["rasterline-cartridge", "rasterline-test-roms"];

pub fn test(filter: Option<&str>, bless: bool, quick: bool) -> Result<()> {
    setup::provide(&[Need::RustSource, Need::Libmgba, Need::ArmGcc])?;
    // Side by side, as each build has stretches that keep only one core busy.
    thread::scope(|scope| {
        let host = scope.spawn(|| host_cargo("test").args(["--no-run", "--quiet"]).run());
        build_roms(quick).and(host.join().expect("the thread only runs cargo"))
    })?;
    // The host's tests have just built it. `cargo run` would build it again, with fewer features.
    let runner = env::current_exe()?.with_file_name("rasterline");

    let on_target = || {
        let mut tests = gba_cargo("test");
        tests.packages(&TESTED).arg("--no-fail-fast").args(filter);
        let runner = serde_json::to_string(&[&runner])?;
        tests.arg(format!("--config=target.thumbv4t-none-eabi.runner={runner}")).run()
    };
    let screens = |rom: PathBuf, folder: &str| {
        // The runner takes a filter that matches no script for a mistake.
        if !files(folder, "script")?.iter().any(|(name, _)| name.contains(filter.unwrap_or(""))) {
            return Ok(());
        }
        let mut screens = Command::new(&runner);
        screens.current_dir(in_repository("")).arg("test").arg(rom);
        screens.args(["--scripts", folder]).args(bless.then_some("--bless"));
        screens.args(filter).run()
    };
    let host = || {
        let mut host = host_cargo("test");
        host.arg("--no-fail-fast").args(filter);
        host.arg("--").args(quick.then_some("--skip=::slow_")).run()
    };
    run_all(&[
        ("the on-target tests", &on_target),
        ("the screenshots", &|| screens(built("rasterline-cartridge"), "tests/screens")),
        ("the C example's screenshots", &|| {
            screens(in_repository("target/c/example.elf"), &format!("{}/screens", c::EXAMPLE))
        }),
        ("the host and emulated tests", &host),
    ])?;
    eprintln!("All {}tests passed.", if quick { "quick " } else { "" });
    Ok(())
}

fn build_roms(quick: bool) -> Result<()> {
    c::for_tests()?;
    if quick {
        return gba_cargo("build").packages(&TESTED).run();
    }
    // First, as cargo puts it where the tests look for the cartridge.
    rom::build(Edition::Multiboot)?;
    gba_cargo("build").packages(&TESTED).run()?;
    samples_cargo("build").args(["--bins", "--examples"]).run()?;
    rom::build(Edition::Cartridge)?;
    rom::build(Edition::SlowCart)?;
    fs_err::create_dir_all(in_repository("target/bench"))?;
    rom::write_image(&fs_err::read(built("empty"))?, &in_repository("target/bench/empty.gba"))?;
    gba_cargo("build").packages(&[GBA_EXAMPLES]).run()
}
