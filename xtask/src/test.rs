//! `cargo xtask test`.

use anyhow::{Result, ensure};

use crate::{
    rom::{self, Edition},
    setup::{self, Need},
    tools::{GBA_EXAMPLES, Run, gba_cargo, host_cargo, in_repository, runner},
};

pub fn test(filter: Option<&str>, bless: bool) -> Result<()> {
    setup::provide(&[Need::RustSource, Need::Libmgba])?;

    rom::build(Edition::Multiboot)?;
    rom::build(Edition::SlowCart)?;
    let cartridge = rom::build(Edition::Cartridge)?.with_extension("elf");
    gba_cargo("build").packages(&["rasterline-test-roms", "rasterline-bench"]).run()?;
    gba_cargo("build").packages(&["rasterline"]).args(["--features=agb", "--examples"]).run()?;
    gba_cargo("build").packages(&[GBA_EXAMPLES]).run()?;

    let mut on_target = gba_cargo("test");
    on_target.packages(&["rasterline-cartridge", "rasterline-test-roms"]).arg("--no-fail-fast");

    let mut screens = runner();
    screens.current_dir(in_repository("")).arg("test").arg(cartridge);
    screens.args(["--scripts", "tests/screens"]);

    let mut host = host_cargo("test");
    host.arg("--no-fail-fast");

    if bless {
        screens.arg("--bless");
    }
    let suites = [("on-target", on_target), ("screenshot", screens), ("host and emulated", host)];
    let mut failed = Vec::new();
    for (name, mut suite) in suites {
        eprintln!("\n== The {name} tests");
        if let Err(error) = suite.args(filter).run() {
            eprintln!("{error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "these tests failed: {}", failed.join("; "));
    eprintln!("All tests passed.");
    Ok(())
}
