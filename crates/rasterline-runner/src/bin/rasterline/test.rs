//! `rasterline test`: agb's tests inside a ROM, or a folder of scripts played against one.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::value_parser;
use libtest_mimic::Trial;
use rasterline_runner::{Emulator, Goldens, Script};
use walkdir::WalkDir;

use crate::{Outcome, harness, run::Console};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub console: Console,
    /// Run this script, or every *.script under this folder, as screenshot tests
    #[arg(long, visible_alias = "script", value_name = "PATH")]
    scripts: Option<PathBuf>,
    /// Write the goldens that are missing or differ
    #[arg(long)]
    bless: bool,
    /// Where a failed comparison leaves its pictures
    #[arg(long, value_name = "FOLDER", default_value = "target/screen-failures")]
    failures: PathBuf,
    /// Fail after N frames in all [default: 3600 for each agb test; a script's own length]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
    /// Fail agb's tests on a late write or an mGBA error too, as scripts always do
    #[arg(long)]
    pub audit: bool,
    /// Start the audit at frame N, after the boot
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub audit_from: u64,
    #[command(flatten, next_help_heading = "As for cargo test")]
    pub libtest: libtest_mimic::Arguments,
}

pub fn run(args: Args) -> Outcome {
    let rom = args.console.open()?;
    let goldens = Goldens::new(&args.failures).bless(args.bless);
    let Some(folder) = &args.scripts else {
        return Ok(harness::run(&rom, &goldens, &args));
    };

    let goldens = Arc::new(goldens);
    let (options, limit, audit_from) = (args.console.options(), args.frames, args.audit_from);
    let mut trials = Vec::new();
    // Every script is read before any runs, so that a mistake in one shows at once.
    for path in find_scripts(folder)? {
        let script = Script::open(&path)?;
        let (rom, goldens) = (rom.clone(), goldens.clone());
        trials.push(Trial::test(test_name(folder, &path), move || match limit {
            Some(limit) if script.frames() > limit => {
                Err(format!("its {} frames pass the limit of {limit}", script.frames()).into())
            }
            _ => Ok(script.test(&mut Emulator::new(&rom, options), &goldens, audit_from)?),
        }));
    }
    Ok(!libtest_mimic::run(&args.libtest, trials).has_failed())
}

fn find_scripts(root: &Path) -> Result<Vec<PathBuf>, Box<dyn std::error::Error>> {
    let mut scripts = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        let is_script =
            entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("script"));
        // Editors and macOS leave hidden companions such as `._title.script`.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !entry.file_type().is_dir() && (entry.depth() == 0 || is_script && !is_hidden) {
            scripts.push(entry.into_path());
        }
    }
    if scripts.is_empty() {
        return Err(format!("{}: there is no *.script file in this folder", root.display()).into());
    }
    Ok(scripts)
}

/// `floor/walk.script` under the folder is the test `floor::walk`.
fn test_name(folder: &Path, script: &Path) -> String {
    let folder = if folder == script { script.parent().unwrap_or(folder) } else { folder };
    let name = script.strip_prefix(folder).unwrap_or(script).with_extension("");
    name.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("::")
}
