//! `cargo xtask pictures`: the manual's GIFs, from the runner's scripts beside them.
//!
//! Two comments in a script are ours. A first line `# example: NAME` records that example of the
//! library in place of the cartridge, and the GIF begins at a line `# record`. `timeline.script`
//! gives the profiler's picture of its last frame.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{
    rom::{self, Edition},
    setup::{self, Need},
    tools::{Run, built, files, in_repository, runner, samples_cargo},
};

pub fn pictures(filter: &str) -> Result<()> {
    let mut scripts = files("docs/pictures", "script")?;
    scripts.retain(|(name, _)| name.contains(filter));
    ensure!(!scripts.is_empty(), "no script in docs/pictures has `{filter}` in its name");

    setup::provide(&[Need::RustSource, Need::Libmgba])?;
    let cartridge = rom::build(Edition::Cartridge)?;
    for (name, script) in scripts {
        let text = fs_err::read_to_string(&script)?;
        let program = match text.lines().next().and_then(|line| line.split_once("# example:")) {
            Some((_, name)) => {
                samples_cargo("build").args(["--example", name.trim()]).run()?;
                built("examples").join(name.trim())
            }
            None => cartridge.clone(),
        };
        if name == "timeline" {
            let mut profile = runner();
            profile.arg("profile").arg(program).arg("--script").arg(&script);
            profile.arg("--timeline").arg(script.with_extension("png")).text()?;
            continue;
        }
        let gif = script.with_extension("gif");
        record(&program, &script, &gif, &["--every=3"])?;
        println!("{} ({} KiB)", gif.display(), fs_err::metadata(&gif)?.len() / 1024);
    }
    Ok(())
}

/// Records `program` as `script` plays it, from the script's `# record` line.
pub fn record(program: &Path, script: &Path, gif: &Path, options: &[&str]) -> Result<()> {
    let skip = lead_in(program, script).with_context(|| script.display().to_string())?;
    let mut record = runner();
    record.arg("record").arg(program).arg("--script").arg(script).arg("--output").arg(gif);
    record.arg(format!("--skip={skip}")).args(options).text().map(drop)
}

/// The frames that pass above the `# record` line, which only the runner can count.
fn lead_in(program: &Path, script: &Path) -> Result<u64> {
    let text = fs_err::read_to_string(script)?;
    let lines: Vec<_> = text.lines().collect();
    let Some(mark) = lines.iter().position(|line| line.trim() == "# record") else { return Ok(0) };
    let lead_in = in_repository("target/lead-in.script");
    fs_err::write(&lead_in, lines[..mark].join("\n"))?;
    let report = runner()
        .args(["profile", "--json", "--skip=0", "--script"])
        .args([&lead_in, program])
        .text()?;
    serde_json::from_str::<Value>(&report)?["frames"]
        .as_u64()
        .context("the runner counted no frames")
}
