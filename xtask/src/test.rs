//! `cargo xtask test`.

use anyhow::Result;

use crate::{
    rom::{self, Edition},
    setup::{self, Need},
    tools::{
        AGB_PACKAGES, GBA_EXAMPLES, Run, built, gba_cargo, host_cargo, in_repository, run_all,
        runner,
    },
};

/// The packages that have tests on the target, and the programs that quick tests may run.
const TESTED: [&str; 2] = ["rasterline-cartridge", "rasterline-test-roms"];

pub fn test(filter: Option<&str>, bless: bool, quick: bool) -> Result<()> {
    setup::provide(&[Need::RustSource, Need::Libmgba])?;
    if quick {
        gba_cargo("build").packages(&TESTED).run()?;
    } else {
        build_everything()?;
    }

    let on_target = || gba_cargo("test").packages(&TESTED).arg("--no-fail-fast").args(filter).run();
    let screens = || {
        let mut screens = runner();
        screens.current_dir(in_repository("")).arg("test").arg(built("rasterline-cartridge"));
        screens.args(["--scripts", "tests/screens"]).args(bless.then_some("--bless"));
        screens.args(filter).run()
    };
    let host = || {
        let mut host = host_cargo("test");
        host.arg("--no-fail-fast").args(filter);
        host.arg("--").args(quick.then_some("--skip=::slow_")).run()
    };
    run_all(&[
        ("the on-target tests", &on_target),
        ("the screenshots", &screens),
        ("the host and emulated tests", &host),
    ])?;
    eprintln!("All {}tests passed.", if quick { "quick " } else { "" });
    Ok(())
}

fn build_everything() -> Result<()> {
    // The cartridge's link takes long, on one core. Here the others build beside it.
    gba_cargo("build").packages(&AGB_PACKAGES).run()?;
    for edition in [Edition::Cartridge, Edition::SlowCart, Edition::Multiboot] {
        rom::build(edition)?;
    }
    // Alone, as the test ROMs would give it agb's crash screen.
    gba_cargo("build").packages(&["rasterline-bench"]).arg("--bin=empty").run()?;
    fs_err::create_dir_all(in_repository("target/bench"))?;
    rom::write_image(&fs_err::read(built("empty"))?, &in_repository("target/bench/empty.gba"))?;
    gba_cargo("build").packages(&["rasterline"]).args(["--features=agb", "--examples"]).run()?;
    gba_cargo("build").packages(&[GBA_EXAMPLES]).run()
}
