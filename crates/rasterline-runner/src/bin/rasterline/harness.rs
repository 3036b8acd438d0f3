//! Runs agb's tests. The test harness in the ROM reports to us through mGBA's debug log.

use std::{
    collections::VecDeque,
    mem,
    path::{Path, PathBuf},
};

use libtest_mimic::{Arguments, Trial};
use rasterline_runner::{
    Audit, Checks, Emulator, FRAME_CYCLES, Goldens, Level, Log, LogSource, Screen,
};

use crate::print::{begin_note, note, say};

/// A minute of the console's time.
const FRAMES_A_TEST: u64 = 3600;
/// Log lines shown when the ROM hangs or crashes.
const LOG_TAIL: usize = 10;

pub struct Settings<'a> {
    /// The ROM's file.
    pub path: &'a Path,
    pub goldens: &'a Goldens,
    pub libtest: &'a Arguments,
    /// The limit for the whole run.
    pub frames: Option<u64>,
    /// What the audit checks, if it is on.
    pub checks: Option<Checks>,
    /// Whether to print mGBA's complaints. The ROM's own log always shows.
    pub log: bool,
}

/// Runs the ROM's tests, and returns whether they all passed.
pub fn run(gba: &mut Emulator, settings: &Settings) -> bool {
    let mut audit = Audit::new(gba.rom());
    let mut harness = Harness::new(settings);
    let end = loop {
        // agb asks for a comparison in VBlank, so it means the picture before this frame's.
        let screen = gba.screen();
        let frame = gba.run_frame();
        if let Some(checks) = settings.checks {
            checks.add(&mut audit, frame.clone(), frame.number);
        }
        harness.audit_passes = audit.passed();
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

    let end = end.map_err(|reason| match harness.has_crashed {
        true => {
            // The fatal line may have come part-way down the last picture.
            gba.run_frame();
            let name = Path::new(settings.path.file_name().unwrap_or_default());
            reason + &settings.goldens.keep_crash(name, &gba.screen())
        }
        false => reason,
    });
    let verdict = settings.checks.and_then(|checks| checks.verdict(&audit));
    verdict.iter().for_each(note);
    harness.finish(end, verdict.is_some())
}

/// How a run ended: with the harness's last line, or for this reason.
type End = Result<(), String>;

struct Harness<'a> {
    settings: &'a Settings<'a>,
    audit_passes: bool,
    has_crashed: bool,
    /// The pictures to bless once the running test has passed.
    held_back: Vec<(PathBuf, Screen)>,
    frames: u64,
    /// The frame at which the running test, or the boot, has had its time.
    deadline: u64,
    /// Tests announced and not yet begun. Only one of these restarts the time limit, so a ROM that
    /// logs test names for ever still runs out of time.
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
    fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            audit_passes: true,
            has_crashed: false,
            held_back: Vec::new(),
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
            self.has_crashed = true;
            return Some(Err(format!("failed with a fatal message: {log}")));
        } else if log.source == LogSource::Mgba {
            if self.settings.log {
                self.print(&log.to_string());
            }
            return None;
        } else if text == "Tests finished successfully" {
            self.bless();
            return Some(Ok(()));
        }

        if let Some(path) = text.strip_prefix("image:") {
            match self.settings.goldens.is_blessing() {
                true => self.held_back.push((path.into(), screen.clone())),
                false => self.compare(screen, Path::new(path)),
            }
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
        self.bless();
        if self.to_come > 0 {
            self.to_come -= 1;
            self.deadline = self.frames + FRAMES_A_TEST;
        }
        let libtest = self.settings.libtest;
        let hidden = libtest.is_filtered_out(&Trial::test(name, || Ok(())));
        if libtest.list && !hidden {
            say(format_args!("{name}: test"));
        } else if !hidden {
            begin_note(format_args!("{name}..."));
            self.line_is_open = true;
        }
        self.test = Some(Test { name: name.to_owned(), hidden, ..Test::default() });
    }

    fn end_test(&mut self) {
        self.bless();
        let (failed, cycles) =
            self.test.as_ref().map_or((false, 0), |test| (test.failed, test.cycles));
        let verdict = if failed { "fail" } else { "ok" };
        let seconds = (cycles as f64 / f64::from(1 << 24) * 100.0).round() / 100.0;
        let share = (cycles as f64 / f64::from(FRAME_CYCLES) * 100.0).round();
        self.print(&format!("[{verdict}: {cycles}c ≈ {seconds}s ≈ {share}% frame]"));
        self.test = None;
    }

    fn bless(&mut self) {
        for (golden, screen) in mem::take(&mut self.held_back) {
            if self.audit_passes {
                self.compare(&screen, &golden);
            }
        }
    }

    fn compare(&mut self, screen: &Screen, golden: &Path) {
        if self.is_quiet() {
            return;
        }
        let Err(error) = self.settings.goldens.check(screen, golden) else { return };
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
        let over = self.frames >= self.settings.frames.unwrap_or(self.deadline);
        let advice = "--frames N sets the limit";
        over.then(|| Err(format!("had not finished after {} frames ({advice})", self.frames)))
    }

    fn is_quiet(&self) -> bool {
        self.settings.libtest.list || self.test.as_ref().is_some_and(|test| test.hidden)
    }

    fn print(&mut self, text: &str) {
        if !self.is_quiet() {
            note(text);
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
            let rom = self.settings.path.display().to_string();
            note(format_args!(
                "error: {} {reason}",
                self.test.take().map_or(rom, |test| test.name)
            ));
            match self.tail.is_empty() {
                true => note("It logged nothing. For screenshot tests, give --scripts."),
                false => note(format_args!(
                    "last log lines:\n  {}",
                    self.tail.make_contiguous().join("\n  ")
                )),
            }
        }
        let passed = end.is_ok() && self.failures == 0 && !audit_failed;
        self.print(if passed { "Tests finished successfully" } else { "Tests failed" });
        passed
    }
}
