//! `rasterline profile`.

use std::{convert::Infallible, path::PathBuf};

use rasterline_runner::{Audit, Cycles, Profile};
use serde_json::{Value, json};

use crate::{
    Outcome,
    print::say,
    run::{self, Run},
    timeline,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    run: run::Args,
    /// Leave out the first N frames, such as the boot
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// List the N costliest functions of an ELF file; 0 makes the run faster
    #[arg(long, value_name = "N", default_value_t = 20)]
    functions: usize,
    /// Draw the last frame as a timeline in this PNG file
    #[arg(long, value_name = "FILE")]
    timeline: Option<PathBuf>,
    /// Draw the costliest frame instead of the last
    #[arg(long, requires = "timeline")]
    worst: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let mut run = Run::open(&args.run, args.skip)?;
    let timeline =
        args.timeline.as_ref().map(|path| args.run.output(Some(path), "png")).transpose()?;
    let traced = timeline.is_some();
    let by_function = args.functions > 0 && run.rom.has_symbols();
    run.options = run.options.writes(traced).spans(traced).instructions(by_function);

    let mut profile = Profile::new(&run.rom);
    let mut audit = Audit::new(&run.rom);
    let mut chosen = None;
    let ending = run.play(
        |_| false,
        |_, frame, _| {
            if frame.number >= args.skip {
                profile.add(&frame);
                audit.add(&frame);
                if !args.worst || profile.worst_frame == frame.number {
                    chosen = Some(frame);
                }
            }
            Ok::<_, Infallible>(())
        },
    )?;

    let mut functions = profile.functions();
    functions.truncate(args.functions);
    if args.json {
        say(format_args!("{:#}", to_json(&profile, &audit, &functions)));
    } else {
        say(&profile);
        if !functions.is_empty() {
            say("\nmean cycles a frame, by function");
        }
        for (name, cycles) in functions {
            say(format_args!("{cycles:9}  {name}"));
        }
    }
    if let (Some(path), Some(frame)) = (&timeline, &chosen) {
        timeline::save(frame, path)?;
    }
    run.conclude(&ending)
}

fn to_json(profile: &Profile, audit: &Audit, functions: &[(&str, u64)]) -> Value {
    let spread = |cycles: &Cycles| json!({ "median": cycles.median(), "worst": cycles.worst() });
    let function = |(name, cycles): &(&str, u64)| json!({ "name": name, "cycles": cycles });
    json!({
        "frames": profile.frames,
        "lag_frames": profile.lag_frames,
        "worst_frame": profile.worst_frame,
        "total": spread(&profile.total),
        "cpu": spread(&profile.cpu),
        "interrupts": spread(&profile.interrupts),
        "dma": spread(&profile.dma),
        "smallest_margin": audit.margin,
        "stack_left": profile.stack_left,
        "functions": functions.iter().map(function).collect::<Vec<_>>(),
    })
}
