//! `rasterline audit`.

use std::convert::Infallible;

use rasterline_runner::{Audit, Faults, Writer};
use serde_json::{Value, json};

use crate::{
    Outcome,
    run::{self, Run},
    say,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    run: run::Args,
    /// Leave out the first N frames, such as the boot
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let run = Run::open(&args.run, args.skip)?;
    let mut audit = Audit::new(&run.rom);
    run.play(
        |_| false,
        |_, frame| {
            if frame.number >= args.skip || run::crash(&frame).is_some() {
                audit.add(&frame);
            }
            Ok::<_, Infallible>(())
        },
    )?;
    if args.json {
        say(format_args!("{:#}", to_json(&audit)));
    } else {
        say(&audit);
        say(if audit.on_time() { "ok: every write is on time" } else { "FAILED" });
    }
    Ok(audit.on_time())
}

fn to_json(audit: &Audit) -> Value {
    let lines = audit.lines_written.clone().unwrap_or(0..=0);
    json!({
        "ok": audit.on_time(),
        "frames": audit.frames,
        "lag_frames": audit.lag_frames,
        "smallest_margin": audit.margin,
        "lines_written": { "fewest": lines.start(), "most": lines.end() },
        "late_writes": faults(&audit.late_writes, |frame, write| {
            let (pc, dma) = match write.writer {
                Writer::Cpu(pc) => (Some(pc), None),
                Writer::Dma(channel) => (None, Some(channel)),
            };
            json!({
                "frame": frame,
                "line": write.line,
                "cycle": write.cycle,
                "register": write.target(),
                "address": write.address,
                "value": write.value,
                "cycles_late": write.cycles_late(),
                "pc": pc,
                "dma": dma,
                "function": audit.function(write),
            })
        }),
        "sprite_overflows": faults(&audit.sprite_overflows, |frame, line| {
            json!({ "frame": frame, "line": line.line, "cycles": line.cycles, "budget": line.budget })
        }),
        "errors": faults(&audit.errors, |frame, log| json!({ "frame": frame, "text": log.text })),
        "crash": audit.crash.as_ref().map(|(frame, log)| json!({ "frame": frame, "text": log.text })),
    })
}

fn faults<T>(faults: &Faults<T>, describe: impl Fn(u64, &T) -> Value) -> Value {
    let first: Vec<_> = faults.first.iter().map(|(frame, fault)| describe(*frame, fault)).collect();
    json!({ "count": faults.count, "first": first })
}
