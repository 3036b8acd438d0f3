//! `cargo xtask bench`: builds each benchmark, and measures it in the runner.

use std::{ops::Range, path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use elf::{ElfBytes, abi, endian::LittleEndian};
use serde_json::Value;

use self::Goal::{Median, OnTime, Over, Worst};
use crate::{
    c,
    rom::{self, Edition},
    setup::{self, Need},
    tools::{Run, built, in_repository, runner, samples_cargo},
};

/// The frames that are measured: ten seconds, after a second to load.
const MEASURED: Range<u32> = 60..660;
const IWRAM: Range<u64> = 0x0300_0000..0x0300_8000;

const BENCHMARKS: &[Benchmark] = &[
    program("mode7-irq", Median(22_000)).against("agb-mode7-irq"),
    program("mode7-dma", Median(11_300)).against("agb-mode7-dma"),
    program("wave-irq", Median(18_000)).against("agb-wave-irq"),
    program("wave-dma", Median(8_100)).against("agb-wave-dma"),
    program("floor-irq", Median(11_000)),
    program("world-irq", Worst(50_800)),
    program("course", Worst(36_000)),
    program("duel", Worst(24_400)),
    program("empty", Median(5_000)).against("agb-empty"),
    program("water", Worst(31_000)),
    program("music-anywhere", OnTime),
    program("moving", Over("moving-still", 3_000)),
    program("crowd", Over("crowd-still", 20_000)),
    program("road", Worst(24_000)),
    program("swarm", Worst(100_000)),
    program("switch", Over("switch-still", 25_000)),
    program("globe", Worst(14_000)),
    program("twister", Worst(11_000)),
    program("tunnel", Worst(26_000)),
    program("sunrise", Worst(20_000)),
    program("painting", Worst(30_000)),
    program("transitions", Worst(22_000)),
    example("polygon", Worst(14_000)),
    in_c("c-wave-dma", Over("wave-dma", 0)),
    in_c("c-mode7-dma", Over("mode7-dma", 0)),
    example("wobble", Worst(14_900)),
    example("ground", Worst(25_400)),
    example("ramps", Worst(17_400)),
    example("shimmer", Worst(15_600)),
    example("reflection", Worst(16_400)),
    example("plane", Worst(18_900)),
    example("mode_split", Worst(13_700)),
    example("spotlight", Worst(11_000)),
    example("parallax", Worst(9_400)),
    example("battle", Worst(26_000)),
    example("barrel", Worst(16_000)),
];

/// A target, in cycles a frame.
#[derive(Clone, Copy)]
enum Goal {
    Median(u64),
    Worst(u64),
    /// At most so many more than this program of `bench/`, on the worst frame of each.
    Over(&'static str, u64),
    /// No write is late, however many cycles it takes.
    OnTime,
}

#[derive(Clone, Copy)]
struct Benchmark {
    name: &'static str,
    source: Source,
    goal: Goal,
    /// The program that does its work with agb alone.
    baseline: Option<&'static str>,
}

/// Where a benchmark's program comes from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Program,
    Example,
    C,
}

/// A program of `bench/src/bin`.
const fn program(name: &'static str, goal: Goal) -> Benchmark {
    Benchmark { name, source: Source::Program, goal, baseline: None }
}

/// An example of the library, as it is.
const fn example(name: &'static str, goal: Goal) -> Benchmark {
    Benchmark { source: Source::Example, ..program(name, goal) }
}

/// A program of `bench/c`.
const fn in_c(name: &'static str, goal: Goal) -> Benchmark {
    Benchmark { source: Source::C, ..program(name, goal) }
}

impl Benchmark {
    const fn against(self, baseline: &'static str) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    /// The programs of `bench/` that it needs.
    fn programs(&self) -> impl Iterator<Item = &'static str> {
        let twin = if let Over(twin, _) = self.goal { Some(twin) } else { None };
        let own = (self.source == Source::Program).then_some(self.name);
        [own, twin, self.baseline].into_iter().flatten()
    }
}

struct Measurement {
    median: u64,
    worst: u64,
    /// Cycles to spare at the closest write; negative if it was late.
    margin: Option<i64>,
    library_iwram: u64,
    iwram: u64,
}

/// Measures the benchmarks that have one of `filters` in their name; with none, all, and the runner.
pub fn bench(filters: &[String]) -> Result<()> {
    for filter in filters {
        let is_known = BENCHMARKS.iter().any(|benchmark| benchmark.name.contains(filter));
        ensure!(is_known, "no benchmark has `{filter}` in its name");
    }
    let is_chosen = |name: &str| filters.is_empty() || filters.iter().any(|f| name.contains(f));
    let chosen: Vec<_> = BENCHMARKS.iter().filter(|benchmark| is_chosen(benchmark.name)).collect();

    setup::provide(&[Need::RustSource, Need::Libmgba])?;
    let programs = chosen.iter().flat_map(|b| b.programs()).map(|name| ["--bin", name]);
    let examples = chosen.iter().filter(|b| b.source == Source::Example);
    let examples = examples.map(|b| ["--example", b.name]);
    samples_cargo("build").args(programs.chain(examples).flatten()).run()?;
    if chosen.iter().any(|b| b.source == Source::C) {
        setup::provide(&[Need::ArmGcc])?;
        c::library()?;
    }
    fs_err::create_dir_all(in_repository("target/bench"))?;

    let mut rows = Vec::new();
    let mut baselines = Vec::new();
    let mut late = Vec::new();
    for &Benchmark { name, source, goal, baseline } in chosen {
        let ours = measure(name, source)?;
        let (figure, target, judged) = match goal {
            Median(target) => (ours.median, target, "median".to_owned()),
            Worst(target) => (ours.worst, target, "worst".to_owned()),
            OnTime => (0, 0, "on time".to_owned()),
            Over(twin, more) => {
                let theirs = measure(twin, Source::Program)?;
                if BENCHMARKS.iter().all(|other| other.name != twin) {
                    rows.push(theirs.row(twin));
                }
                (ours.worst, theirs.worst + more, format!("worst, {twin} + {}", grouped(more)))
            }
        };
        let over = 100.0 * (figure as f64 / target as f64 - 1.0);
        let verdict = if figure <= target { "met".into() } else { format!("MISSED by {over:.1}%") };
        rows.push(format!("{} {:>8} {verdict} ({judged})", ours.row(name), grouped(target)));
        if ours.margin.is_some_and(i64::is_negative) {
            late.push(name);
        }
        if let Some(baseline) = baseline {
            let theirs = measure(baseline, Source::Program)?;
            let ratio = theirs.worst as f64 / ours.worst as f64;
            baselines.push(format!("{} {ratio:8.2} × {name}", theirs.row(baseline)));
        }
    }

    println!("Cycles a frame, of 280,896, CPU and DMA together, over frames {MEASURED:?}.");
    println!("Margin: cycles to spare at the closest write, negative if it was late.");
    println!("IWRAM: bytes of code and statics, the library's and the whole program's.");
    for (first, last, rows) in [("benchmark", "target", rows), ("baseline", "ratio", baselines)] {
        let heads =
            columns(first, ["median", "worst", "margin", "IWRAM", "in all"].map(String::from));
        if !rows.is_empty() {
            println!("\n{heads} {last:>8}\n{}", rows.join("\n"));
        }
    }
    if filters.is_empty() {
        let cartridge = rom::build(Edition::Cartridge)?;
        let speed = (0..3).try_fold(0, |best, _| runner_speed(&cartridge).map(|fps| fps.max(best)));
        println!(
            "\nThe runner audits a tour of the cartridge at {} frames a second (target 1,000).",
            grouped(speed?)
        );
    }
    ensure!(late.is_empty(), "a write was late in {}", late.join(", "));
    Ok(())
}

/// Writes the benchmark's image, and measures that.
fn measure(name: &str, source: Source) -> Result<Measurement> {
    let elf = fs_err::read(match source {
        Source::Program => built(name),
        Source::Example => built("examples").join(name),
        Source::C => c::benchmark(name)?,
    })?;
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
