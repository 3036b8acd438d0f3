//! `rasterline test`: agb's tests inside a ROM, or a folder of scripts played against one.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::value_parser;
use libtest_mimic::{Arguments, Trial};
use rasterline_runner::{Checks, Emulator, Goldens, Rom, Script};

use crate::{
    Outcome,
    console::{self, Console},
    harness, output, print, scripts,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    console: Console,
    /// Run these scripts, or every *.script under these folders, as screenshot tests
    #[arg(long, visible_alias = "script", value_name = "PATH")]
    scripts: Vec<PathBuf>,
    /// Write the goldens that are missing or differ
    #[arg(long)]
    bless: bool,
    /// Where a failed comparison or a crash leaves its pictures
    #[arg(long, value_name = "FOLDER", default_value = "target/screen-failures")]
    failures: PathBuf,
    /// Fail after N frames in all [default: 3600 for each agb test; a script's own length]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Fail agb's tests on the audit's faults or an mGBA complaint too, as scripts do
    #[arg(long, conflicts_with = "no_audit")]
    audit: bool,
    /// Start the audit at frame N, after the boot
    #[arg(long, value_name = "N", default_value_t = 0)]
    audit_from: u64,
    /// Let a script pass with late writes or too many sprites
    #[arg(long)]
    no_audit: bool,
    /// Let a test pass though mGBA complains about the ROM
    #[arg(long)]
    no_complaints: bool,
    #[command(flatten, next_help_heading = "As for cargo test")]
    libtest: Arguments,
    /// What follows `--scripts PATH`, as from a shell's `*.script`
    #[arg(hide = true, requires = "scripts", value_name = "PATH")]
    more: Vec<PathBuf>,
}

impl Args {
    fn checks(&self) -> Checks {
        let checks = Checks::new().audit_from(self.audit_from);
        checks.audit(!self.no_audit).complaints(!self.no_complaints)
    }

    /// Sorts the words after the ROM into the paths of scripts and libtest's filter.
    fn roots_and_filter(&self) -> Result<(Vec<PathBuf>, Option<String>), String> {
        let words = self.libtest.filter.iter().map(PathBuf::from).chain(self.more.iter().cloned());
        let (paths, filters): (Vec<_>, Vec<_>) = words.partition(|word| scripts::is_path(word));
        if let [first, second, ..] = &filters[..] {
            let (first, second) = (first.display(), second.display());
            return Err(format!(
                "neither {first} nor {second} holds scripts, and only one can be a filter"
            ));
        }
        let filter = filters.first().map(|word| word.to_string_lossy().into_owned());
        Ok(([&self.scripts[..], &paths].concat(), filter))
    }
}

pub fn run(args: &Args) -> Outcome {
    let rom = args.console.open()?;
    output::check_folder(&args.failures)?;
    let goldens = Goldens::new(&args.failures).bless(args.bless);
    let names_script =
        args.libtest.filter.as_ref().is_some_and(|word| scripts::is_script(word.as_ref()));
    if names_script || !args.scripts.is_empty() {
        return run_scripts(args, &rom, goldens);
    }
    args.console.check_save_out(None)?;
    let settings = harness::Settings {
        path: &args.console.rom,
        goldens: &goldens,
        libtest: &args.libtest,
        frames: args.frames,
        checks: args.audit.then(|| args.checks()),
        log: args.console.log,
    };
    let mut gba = Emulator::new(&rom, args.console.options());
    let passed = harness::run(&mut gba, &settings);
    console::write_save(&gba, args.console.save_out.as_deref().filter(|_| passed))?;
    Ok(passed)
}

fn run_scripts(args: &Args, rom: &Rom, goldens: Goldens) -> Outcome {
    let (roots, filter) = args.roots_and_filter()?;
    let libtest = Arguments { filter, ..args.libtest.clone() };
    let scripts = scripts::find(&roots)?;
    if let Some(logfile) = &libtest.logfile {
        let inputs = args.console.inputs().chain(scripts.iter().map(|(_, path)| &**path));
        output::check(Path::new(logfile), None, &Vec::from_iter(inputs))?;
        // libtest-mimic would panic on a missing folder.
        std::fs::File::create(logfile).map_err(|error| format!("{logfile}: {error}"))?;
    }

    let goldens = Arc::new(goldens);
    let (options, checks, limit) = (args.console.options(), args.checks(), args.frames);
    let mut trials = Vec::new();
    // Every script is read before any runs, so that a mistake in one shows at once.
    for (name, path) in scripts {
        let script = Script::open(&path)?;
        script.check_against(rom)?;
        args.console.check_save_out(Some(&path))?;
        let (rom, goldens, frames) = (rom.clone(), goldens.clone(), script.frames());
        let save_out = args.console.save_out.clone();
        let log = args.console.log.then(|| format!("{name}: "));
        let trial = Trial::test(name, move || {
            let fit = |frames| match limit {
                Some(limit) if frames > limit => {
                    Err(format!("its {frames} frames pass the limit of {limit}"))
                }
                _ => Ok(()),
            };
            fit(script.fewest_frames())?;
            let (mut gba, mut played) = (Emulator::new(&rom, options), 0);
            script.test_with(&mut gba, &goldens, checks, |frame| {
                played += 1;
                log.iter().for_each(|prefix| print::log(prefix, frame));
            })?;
            fit(played)?;
            Ok(console::write_save(&gba, save_out.as_deref())?)
        });
        if args.audit_from >= frames.max(1) && !args.no_audit && !libtest.is_filtered_out(&trial) {
            let (path, first) = (path.display(), args.audit_from);
            return Err(
                format!("{path}: --audit-from {first} leaves none of its {frames} frames").into()
            );
        }
        trials.push(trial);
    }
    let chosen = trials.iter().filter(|trial| !libtest.is_filtered_out(trial)).count();
    match &libtest.filter {
        Some(filter) if chosen == 0 => {
            return Err(format!("no script's name matches `{filter}`").into());
        }
        _ if chosen > 1 && args.console.save_out.is_some() => {
            return Err(
                format!("--save-out takes the save of one script, and {chosen} would run").into()
            );
        }
        _ => {}
    }
    Ok(!print::run_trials(&libtest, trials)?.has_failed())
}
