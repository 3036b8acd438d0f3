//! `rasterline audit`.

use std::convert::Infallible;

use rasterline_runner::{Audit, Checks, Faults, Finding, Write, Writer};
use serde_json::{Value, json};

use crate::{
    Outcome,
    print::say,
    run::{self, Run},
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
    let run = Run::checked(&args.run, args.skip)?;
    let (mut audit, checks) = (Audit::new(&run.rom), Checks::new().audit_from(args.skip));
    let ending = run.play(
        |_| false,
        |_, frame, earlier| {
            checks.add(&mut audit, frame, earlier);
            Ok::<_, Infallible>(())
        },
    )?;
    audit.crash = ending.crash.clone();
    let ok = audit.on_time() && audit.picture_frames > 0 && ending.failures.is_empty();
    if args.json {
        say(format_args!("{:#}", to_json(&audit, ok, &ending.failures)));
    } else {
        print(&audit, ok, &ending.failures);
    }
    run.keep_save(&ending)?;
    Ok(ok)
}

fn print(audit: &Audit, ok: bool, unmet: &[String]) {
    say(audit);
    unmet.iter().for_each(say);
    if let Some(frame) = audit.clean_from(false) {
        say(format_args!("all of the faults are at start-up: --skip {frame} skips them"));
    }
    say(match (ok, audit.picture_frames) {
        (true, _) if audit.harmless_writes.count > 0 => "ok: no late write shows",
        (true, _) => "ok: every write is on time",
        (_, 0) if audit.crash.is_none() => "FAILED: no frame audited had a picture",
        _ => "FAILED",
    });
}

fn to_json(audit: &Audit, ok: bool, unmet: &[String]) -> Value {
    let lines = audit.lines_written.clone().unwrap_or(0..=0);
    json!({
        "ok": ok,
        "frames": audit.frames,
        "lag_frames": audit.lag_frames,
        "smallest_margin": audit.margin,
        "lines_written": { "fewest": lines.start(), "most": lines.end() },
        "late_writes": faults(&audit.late_writes, |frame, write| write_to_json(audit, frame, write)),
        "harmless_writes": faults(&audit.harmless_writes, |frame, write| write_to_json(audit, frame, write)),
        "sprite_overflows": faults(&audit.sprite_overflows, |frame, line| {
            json!({ "frame": frame, "line": line.line, "cycles": line.cycles, "budget": line.budget })
        }),
        "errors": faults(&audit.errors, |frame, log| json!({ "frame": frame, "text": log.text })),
        "crash": audit.crash.as_ref().map(|(frame, log)| json!({ "frame": frame, "text": log.text })),
        "picture_frames": audit.picture_frames,
        "sprites_lag_a_line": audit.sprites_lag_a_line,
        "notes": Vec::from_iter(audit.notes.iter().map(ToString::to_string)),
        "clean_from": audit.clean_from(false),
        "unmet_expectations": unmet,
    })
}

fn write_to_json(audit: &Audit, frame: u64, write: &Write) -> Value {
    let (pc, dma) = match write.writer {
        Writer::Cpu(pc) => (Some(pc), None),
        Writer::Dma(channel) => (None, Some(channel)),
    };
    let holdup = write.holdup.map(|holdup| {
        json!({
            "what": holdup.kind.to_string(),
            "cycles": holdup.cycles,
            "pc": holdup.started_at,
            "function": audit.starter(&holdup),
        })
    });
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
        "hazard": write.hazard().map(|hazard| hazard.to_string()),
        "held_up_by": holdup,
    })
}

fn faults<T>(faults: &Faults<T>, describe: impl Fn(u64, &T) -> Value) -> Value {
    let first: Vec<_> = faults.first.iter().map(|(frame, fault)| describe(*frame, fault)).collect();
    let finding = |found: &Finding<T>| {
        json!({
            "count": found.count,
            "frames": found.frames,
            "first_frame": found.first_frame,
            "last_frame": found.last_frame,
            "worst": describe(found.worst.0, &found.worst.1),
        })
    };
    let findings: Vec<_> = faults.findings().into_iter().map(finding).collect();
    json!({ "count": faults.count, "first": first, "findings": findings })
}
