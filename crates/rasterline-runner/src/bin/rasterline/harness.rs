//! The host's end of agb's test harness, which speaks through mGBA's debug log.

use std::{collections::VecDeque, path::Path};

use libtest_mimic::Trial;
use rasterline_runner::{
    Audit, Emulator, FRAME_CYCLES, Goldens, Level, Log, LogSource, Rom, Screen,
};

use crate::{say, test::Args};

/// A minute of the console's time.
const FRAMES_A_TEST: u64 = 3600;
/// Log lines shown when the ROM hangs or crashes.
const LOG_TAIL: usize = 10;

/// Runs the ROM's tests, and returns whether they all passed.
pub fn run(rom: &Rom, goldens: &Goldens, args: &Args) -> bool {
    let mut gba = Emulator::new(rom, args.console.options());
    let mut audit = Audit::new(rom);
    let mut harness = Harness::new(goldens, args);
    let end = loop {
        // agb asks for a comparison in VBlank, so it means the picture before this frame's.
        let screen = gba.screen();
        let frame = gba.run_frame();
        if frame.number >= args.audit_from {
            audit.add(&frame);
        }
        harness.frames += 1;
        let mut marks = frame.clock_marks.iter().copied().peekable();
        let end = frame.logs.iter().find_map(|log| {
            while let Some(mark) = marks.next_if(|&mark| mark <= log.time) {
                harness.toggle_clock(mark);
            }
            harness.read(log, &screen)
        });
        marks.for_each(|mark| harness.toggle_clock(mark));
        if let Some(end) = end.or_else(|| harness.check_limit()) {
            break end;
        }
    };

    let audit_failed = args.audit && !audit.passed();
    if audit_failed {
        eprintln!("the audit failed\n{audit}");
    }
    harness.finish(end, audit_failed)
}

/// How a run ended: with the harness's last line, or for this reason.
type End = Result<(), String>;

struct Harness<'a> {
    goldens: &'a Goldens,
    args: &'a Args,
    frames: u64,
    /// The frame at which the running test, or the boot, has had its time.
    deadline: u64,
    /// Tests announced and not yet begun. Only these move the deadline, so every run ends.
    to_come: u64,
    test: Option<Test>,
    /// Whether a test's name has been printed with no line end after it.
    line_is_open: bool,
    failures: u64,
    tail: VecDeque<String>,
}

#[derive(Default)]
struct Test {
    name: String,
    /// The ROM cannot leave a test out, so one that the filter excludes runs unseen.
    hidden: bool,
    failed: bool,
    clock_start: Option<u64>,
    cycles: u64,
}

impl<'a> Harness<'a> {
    fn new(goldens: &'a Goldens, args: &'a Args) -> Self {
        Self {
            goldens,
            args,
            frames: 0,
            deadline: FRAMES_A_TEST,
            to_come: 0,
            test: None,
            line_is_open: false,
            failures: 0,
            tail: VecDeque::new(),
        }
    }

    fn toggle_clock(&mut self, time: u64) {
        let Some(test) = &mut self.test else { return };
        match test.clock_start.take() {
            Some(start) => test.cycles = time - start,
            None => test.clock_start = Some(time),
        }
    }

    fn read(&mut self, log: &Log, screen: &Screen) -> Option<End> {
        let line = log.to_string();
        if self.tail.back() != Some(&line) {
            self.tail.push_back(line);
            self.tail.drain(..self.tail.len().saturating_sub(LOG_TAIL));
        }
        let text = &*log.text;
        if log.level == Level::Fatal {
            return Some(Err(format!("failed with a fatal message: {log}")));
        } else if log.source == LogSource::Mgba {
            return None;
        } else if text == "Tests finished successfully" {
            return Some(Ok(()));
        }

        if let Some(path) = text.strip_prefix("image:") {
            self.compare(screen, Path::new(path));
        } else if let (Some(name), None) = (text.strip_suffix("..."), &self.test) {
            self.begin_test(name);
        } else if text == "[ok]" {
            self.end_test();
        } else {
            let count = text.strip_prefix("Running ").and_then(|rest| rest.strip_suffix(" tests"));
            // A ROM that keeps restarting announces its tests again and again.
            if let (Some(count), FRAMES_A_TEST, None) = (count, self.deadline, &self.test) {
                self.to_come = count.parse().unwrap_or(0);
            }
            self.print(text);
        }
        None
    }

    fn begin_test(&mut self, name: &str) {
        if self.to_come > 0 {
            self.to_come -= 1;
            self.deadline = self.frames + FRAMES_A_TEST;
        }
        let libtest = &self.args.libtest;
        let hidden = libtest.is_filtered_out(&Trial::test(name, || Ok(())));
        if libtest.list && !hidden {
            say(format_args!("{name}: test"));
        } else if !hidden {
            eprint!("{name}...");
            self.line_is_open = true;
        }
        self.test = Some(Test { name: name.to_owned(), hidden, ..Test::default() });
    }

    fn end_test(&mut self) {
        let (failed, cycles) =
            self.test.as_ref().map_or((false, 0), |test| (test.failed, test.cycles));
        let verdict = if failed { "fail" } else { "ok" };
        let seconds = (cycles as f64 / f64::from(1 << 24) * 100.0).round() / 100.0;
        let share = (cycles as f64 / f64::from(FRAME_CYCLES) * 100.0).round();
        self.print(&format!("[{verdict}: {cycles}c ≈ {seconds}s ≈ {share}% frame]"));
        self.test = None;
    }

    fn compare(&mut self, screen: &Screen, golden: &Path) {
        if self.is_quiet() {
            return;
        }
        let Err(error) = self.goldens.check(screen, golden) else { return };
        // agb documents that a missing picture is written, and that its test fails this once.
        let failure = match golden.exists() {
            true => error.to_string(),
            false => match screen.save(golden) {
                Ok(()) => format!("{} was missing, and has been written", golden.display()),
                Err(error) => error.to_string(),
            },
        };
        self.close_line();
        self.print(&failure);
        self.failures += 1;
        if let Some(test) = &mut self.test {
            test.failed = true;
        }
    }

    fn check_limit(&self) -> Option<End> {
        let over = self.frames >= self.args.frames.unwrap_or(self.deadline);
        let advice = "--frames N sets the limit";
        over.then(|| Err(format!("had not finished after {} frames ({advice})", self.frames)))
    }

    fn is_quiet(&self) -> bool {
        self.args.libtest.list || self.test.as_ref().is_some_and(|test| test.hidden)
    }

    fn print(&mut self, text: &str) {
        if !self.is_quiet() {
            eprintln!("{text}");
            self.line_is_open = false;
        }
    }

    fn close_line(&mut self) {
        if self.line_is_open {
            self.print("");
        }
    }

    fn finish(mut self, end: End, audit_failed: bool) -> bool {
        self.close_line();
        if let Err(reason) = &end {
            let rom = self.args.console.rom.display().to_string();
            eprintln!("error: {} {reason}", self.test.take().map_or(rom, |test| test.name));
            match self.tail.is_empty() {
                true => eprintln!("It logged nothing. For screenshot tests, give --scripts."),
                false => {
                    eprintln!("last log lines:\n  {}", self.tail.make_contiguous().join("\n  "))
                }
            }
        }
        let passed = end.is_ok() && self.failures == 0 && !audit_failed;
        self.print(if passed { "Tests finished successfully" } else { "Tests failed" });
        passed
    }
}
