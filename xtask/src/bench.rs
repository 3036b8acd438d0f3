//! `cargo xtask bench`: builds each benchmark of `bench/`, and measures it in the runner.

use std::{ops::Range, path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use elf::{ElfBytes, abi, endian::LittleEndian};
use serde_json::Value;

use crate::{
    rom::{self, Edition},
    setup::{self, Need},
    tools::{Run, built, gba_cargo, in_repository, runner},
};

/// The frames that are measured: ten seconds, after a second to load.
const MEASURED: Range<u32> = 60..660;
const IWRAM: Range<u64> = 0x0300_0000..0x0300_8000;

/// Each benchmark, its target in median cycles a frame, and the baseline that does its work with
/// agb alone.
const BENCHMARKS: [(&str, u64, Option<&str>); 7] = [
    ("mode7-irq", 22_000, Some("agb-mode7-irq")),
    ("mode7-dma", 10_500, Some("agb-mode7-dma")),
    ("wave-irq", 17_000, Some("agb-wave-irq")),
    ("wave-dma", 7_500, Some("agb-wave-dma")),
    ("floor-irq", 11_000, None),
    ("world-irq", 60_000, None),
    ("empty", 5_000, Some("agb-empty")),
];

struct Measurement {
    median: u64,
    worst: u64,
    /// Cycles to spare at the closest write; negative if it was late.
    margin: Option<i64>,
    library_iwram: u64,
    iwram: u64,
}

pub fn bench() -> Result<()> {
    setup::provide(&[Need::RustSource, Need::Libmgba])?;
    gba_cargo("build").packages(&["rasterline-bench"]).run()?;
    let cartridge = rom::build(Edition::Cartridge)?;
    fs_err::create_dir_all(in_repository("target/bench"))?;

    let mut rows = Vec::new();
    let mut baselines = Vec::new();
    let mut late = Vec::new();
    for (name, target, baseline) in BENCHMARKS {
        let ours = measure(name)?;
        let verdict = if ours.median <= target { "met" } else { "MISSED" };
        rows.push(format!("{} {:>8} {verdict}", ours.row(name), grouped(target)));
        if ours.margin.is_some_and(i64::is_negative) {
            late.push(name);
        }
        if let Some(baseline) = baseline {
            let theirs = measure(baseline)?;
            let ratio = theirs.median as f64 / ours.median as f64;
            baselines.push(format!("{} {ratio:8.2} × {name}", theirs.row(baseline)));
        }
    }

    println!("Cycles a frame, of 280,896, CPU and DMA together, over frames {MEASURED:?}.");
    println!("Margin: cycles to spare at the closest write, negative if it was late.");
    println!("IWRAM: bytes of code and statics, the library's and the whole program's.");
    for (first, last, rows) in [("benchmark", "target", rows), ("baseline", "ratio", baselines)] {
        let heads =
            columns(first, ["median", "worst", "margin", "IWRAM", "in all"].map(String::from));
        println!("\n{heads} {last:>8}\n{}", rows.join("\n"));
    }
    let speed =
        grouped((0..3).try_fold(0, |best, _| runner_speed(&cartridge).map(|fps| fps.max(best)))?);
    println!(
        "\nThe runner audits a tour of the cartridge at {speed} frames a second (target 1,000)."
    );
    ensure!(late.is_empty(), "a write was late in {}", late.join(", "));
    Ok(())
}

/// Writes the benchmark's image, and measures that.
fn measure(name: &str) -> Result<Measurement> {
    let elf = fs_err::read(built(name))?;
    let image = in_repository(format!("target/bench/{name}.gba"));
    rom::write_image(&elf, &image)?;

    let frames = [format!("--skip={}", MEASURED.start), format!("--frames={}", MEASURED.end)];
    let report = runner().args(["profile", "--json"]).args(frames).arg(image).text()?;
    let report: Value = serde_json::from_str(&report)?;
    let total = |figure| report["total"][figure].as_u64().context("the runner gave no total");
    let (library_iwram, iwram) = iwram_use(&elf)?;
    Ok(Measurement {
        median: total("median")?,
        worst: total("worst")?,
        margin: report["smallest_margin"].as_i64(),
        library_iwram,
        iwram,
    })
}

/// The bytes of IWRAM that the library's symbols take, and that all sections take.
fn iwram_use(elf: &[u8]) -> Result<(u64, u64)> {
    let elf = ElfBytes::<LittleEndian>::minimal_parse(elf)?;
    let sections = elf.section_headers().into_iter().flatten();
    let all = sections.filter(|section| IWRAM.contains(&section.sh_addr)).map(|s| s.sh_size).sum();

    // Marking bytes counts a routine once, however many names it has.
    let mut ours = vec![false; IWRAM.count()];
    let (symbols, names) = elf.symbol_table()?.context("the benchmark has no symbols")?;
    for symbol in symbols.iter().filter(|symbol| IWRAM.contains(&symbol.st_value)) {
        if symbol.st_symtype() != abi::STT_FILE
            && names.get(symbol.st_name as usize)?.contains("rasterline")
        {
            let start = (symbol.st_value - IWRAM.start) as usize;
            ours.iter_mut().skip(start).take(symbol.st_size as usize).for_each(|byte| *byte = true);
        }
    }
    Ok((ours.iter().filter(|&&byte| byte).count() as u64, all))
}

/// Emulated frames a second, with the audit on. It alone depends on this computer, and on what
/// else that is doing, so the best of three is printed.
fn runner_speed(cartridge: &Path) -> Result<u64> {
    let mut audit = runner();
    audit.args(["audit", "--json", "--script"]).arg(in_repository("xtask/tour.script"));
    let start = Instant::now();
    let report: Value = serde_json::from_str(&audit.arg(cartridge).text()?)?;
    let frames = report["frames"].as_f64().context("the runner counted no frames")?;
    Ok((frames / start.elapsed().as_secs_f64()) as u64)
}

impl Measurement {
    fn row(&self, name: &str) -> String {
        let margin = self.margin.map_or("-".into(), |margin| margin.to_string());
        let [median, worst, ours, all] =
            [self.median, self.worst, self.library_iwram, self.iwram].map(grouped);
        columns(name, [median, worst, margin, ours, all])
    }
}

fn columns(name: &str, cells: [String; 5]) -> String {
    format!("{name:14}{}", cells.map(|cell| format!("{cell:>9}")).concat())
}

/// A number with commas between its thousands.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
