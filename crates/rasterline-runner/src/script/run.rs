//! A script as a screenshot test.

use super::{Expectation, Playback, Script, Step};
use crate::{
    console::Emulator,
    files::Error,
    frame::Frame,
    hardware::Screen,
    report::{Audit, Goldens},
};

/// What fails a test, beside a crash and its own shots and expectations.
///
/// ```
/// # use rasterline_runner::Checks;
/// let after_boot = Checks::new().audit_from(30).complaints(false);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checks {
    audit_from: u64,
    audit: bool,
    complaints: bool,
}

impl Default for Checks {
    fn default() -> Self {
        Self { audit_from: 0, audit: true, complaints: true }
    }
}

impl Checks {
    /// Everything, from the first frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Excuses so many frames after power-on, and after each `reset`.
    #[must_use]
    pub fn audit_from(self, frame: u64) -> Self {
        Self { audit_from: frame, ..self }
    }

    /// Whether late writes and sprite overflows fail it.
    #[must_use]
    pub fn audit(self, on: bool) -> Self {
        Self { audit: on, ..self }
    }

    /// Whether mGBA's complaints fail it.
    #[must_use]
    pub fn complaints(self, on: bool) -> Self {
        Self { complaints: on, ..self }
    }

    /// Adds the parts of `frame` that are checked to `audit`. `earlier` is the number of frames
    /// before it since power-on or a reset.
    #[doc(hidden)]
    pub fn add(self, audit: &mut Audit, mut frame: Frame, earlier: u64) {
        let excused = earlier < self.audit_from;
        if excused && frame.crash().is_none() {
            return;
        }
        if excused || !self.audit {
            frame.late_writes.clear();
            frame.sprite_overflows.clear();
        }
        frame.logs.retain(|log| self.complaints && !excused || log.is_crash());
        audit.add(&frame);
    }

    /// Why a test fails on this audit, if it does.
    #[doc(hidden)]
    pub fn verdict(self, audit: &Audit) -> Option<String> {
        if audit.frames == 0 && self.audit {
            return Some(format!("--audit-from {} leaves no frame to audit", self.audit_from));
        }
        let advice = match audit.clean_from(true) {
            Some(frame) => format!("\nall of it is at start-up: --audit-from {frame} skips it"),
            None if audit.on_time() => "\n`complaints off` or --no-complaints allows these".into(),
            None => String::new(),
        };
        (!audit.passed()).then(|| format!("the audit failed\n{audit}{advice}"))
    }
}

impl Script {
    /// Plays the input alone, and shows each frame to `inspect`. Shots and expectations are passed
    /// over. A `wait until` that reaches its limit ends the script.
    pub fn play(&self, gba: &mut Emulator, mut inspect: impl FnMut(&Emulator, Frame)) {
        let input = self.input();
        let mut playback = Playback::new(&input);
        while !playback.has_ended() {
            let frame = playback.run_frame(gba, true);
            inspect(gba, frame);
        }
        gba.hold(self.held_at_end);
    }

    /// Runs it as a screenshot test, with the audit on every frame from number `audit_from`.
    ///
    /// # Errors
    /// Lists each shot that differs and each expectation not met, with its line, and the audit's
    /// report unless that [passed](Audit::passed). A panic or crash ends the run at once, and
    /// leaves its screen among the failures' pictures. A run that checks nothing fails too.
    /// Goldens are blessed only if nothing else fails.
    pub fn test(
        &self,
        gba: &mut Emulator,
        goldens: &Goldens,
        audit_from: u64,
    ) -> Result<(), Error> {
        self.test_with(gba, goldens, Checks::new().audit_from(audit_from), |_| {})
    }

    /// [`test`](Self::test) with a choice of `checks`. It shows each frame to `inspect`, which can
    /// read the ROM's log from [`Frame::printed`].
    ///
    /// # Errors
    /// As for `test`.
    pub fn test_with(
        &self,
        gba: &mut Emulator,
        goldens: &Goldens,
        checks: Checks,
        mut inspect: impl FnMut(&Frame),
    ) -> Result<(), Error> {
        self.check_against(gba.rom())?;
        let (mut playback, mut audit) = (Playback::new(self), Audit::new(gba.rom()));
        let mut has_picture = false;
        while !playback.has_ended() {
            let frame = playback.run_frame(gba, false);
            inspect(&frame);
            has_picture |= frame.has_picture;
            let last_words = playback.last_words(gba, &frame, &mut inspect);
            let number = frame.number;
            let checks = checks
                .audit(checks.audit && playback.audit)
                .complaints(checks.complaints && playback.complaints);
            checks.add(&mut audit, frame, playback.uptime - 1);
            if let Some(log) = last_words {
                audit.crash = Some((number, log));
                break;
            }
            if !goldens.is_blessing() {
                self.compare(&mut playback, goldens);
            }
        }
        gba.hold(self.held_at_end);

        let failure = |cause| Error::in_file(&self.path, cause);
        let tests_logic = |(_, step): &(_, Step)| {
            matches!(step.condition(), Some(Expectation::Log(_) | Expectation::Memory(_)))
        };
        if !has_picture && audit.crash.is_none() && !self.steps.iter().any(tests_logic) {
            playback.failures.push(failure(Audit::NO_PICTURE.to_owned()));
        }
        playback.failures.extend(checks.verdict(&audit).map(failure));
        if audit.crash.is_some() {
            let picture = goldens.keep_crash(&self.path, &gba.screen());
            playback.failures.push(failure(format!("the program crashed{picture}")));
        }
        self.bless(&mut playback, goldens);
        if playback.failures.is_empty() {
            return Ok(());
        }
        let mut report = Vec::from_iter(playback.failures.iter().map(Error::to_string));
        if let tail @ [_, ..] = playback.log_tail() {
            report.push(format!("last log lines:\n  {}", tail.join("\n  ")));
        }
        Err(Error(report.join("\n")))
    }

    fn compare(&self, playback: &mut Playback, goldens: &Goldens) {
        for (line, golden, screen) in playback.shots.drain(..) {
            let failure = goldens.check(&screen, golden).err();
            playback.failures.extend(failure.map(|error| Error::on_line(&self.path, line, error)));
        }
    }

    /// Writes the shots that were held back, unless the script has failed.
    fn bless(&self, playback: &mut Playback, goldens: &Goldens) {
        let shots = &playback.shots;
        if playback.failures.is_empty() {
            let pairs: Vec<(_, &Screen)> = shots.iter().map(|shot| (&*shot.1, &shot.2)).collect();
            let failure =
                |(shot, error): (usize, _)| Error::on_line(&self.path, shots[shot].0, error);
            playback.failures.extend(goldens.bless_all(&pairs).err().map(failure));
        } else if !shots.is_empty() {
            playback
                .failures
                .push(Error::in_file(&self.path, "it failed, so no golden was blessed"));
        }
    }
}
