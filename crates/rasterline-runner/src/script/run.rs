use std::collections::{HashSet, VecDeque};

use super::{Script, Step};
use crate::{Audit, Emulator, Error, Frame, Goldens, Keys};

/// Log lines shown when a test fails.
const LOG_TAIL: usize = 10;

impl Script {
    /// Plays the input alone, and shows each frame to `inspect`. Shots and expectations are passed
    /// over.
    pub fn play(&self, gba: &mut Emulator, mut inspect: impl FnMut(&Emulator, Frame)) {
        for keys in self.keys() {
            gba.hold(keys);
            let frame = gba.run_frame();
            inspect(gba, frame);
        }
        gba.hold(self.held_at_end);
    }

    /// Runs it as a screenshot test, with the audit on every frame from number `audit_from`.
    ///
    /// # Errors
    /// Lists each shot that differs and each expectation not met, with its line, and the audit's
    /// report unless that [passed](Audit::passed). A panic or crash ends the run at once.
    pub fn test(
        &self,
        gba: &mut Emulator,
        goldens: &Goldens,
        audit_from: u64,
    ) -> Result<(), Error> {
        let mut failures = Vec::new();
        let mut whole_run = Audit::new(gba.rom());
        let mut last_step = Audit::new(gba.rom());
        let mut log = LogWatch::new(self);
        let mut held = Keys::NONE;
        for (line, step) in &self.steps {
            let mut fail =
                |cause: String| failures.push(Error::on_line(&self.path, *line, cause).0);
            match step {
                Step::Run { .. } => {
                    last_step = Audit::new(gba.rom());
                    for (left, keys) in (0..step.frames()).rev().zip(step.keys()) {
                        if keys - held != Keys::NONE {
                            log.seen.clear();
                        }
                        held = keys;
                        gba.hold(keys);
                        // Only a step's last picture can be in a shot.
                        let frame =
                            if left == 0 { gba.run_frame() } else { gba.run_frame_undrawn() };
                        log.add(&frame);
                        last_step.add(&frame);
                        if frame.number >= audit_from || last_step.crash.is_some() {
                            whole_run.add(&frame);
                        }
                        if whole_run.crash.is_some() {
                            break;
                        }
                    }
                }
                Step::Shot(name) => {
                    let golden = self.path.with_file_name(format!("{name}.png"));
                    goldens.check(&gba.screen(), golden).unwrap_or_else(|error| fail(error.0));
                }
                Step::ExpectLines(wanted) => {
                    let (fewest, most) =
                        last_step.lines_written.clone().unwrap_or(0..=0).into_inner();
                    if !wanted.contains(&fewest) || !wanted.contains(&most) {
                        let wanted = range(*wanted.start(), *wanted.end());
                        fail(format!(
                            "{} lines were written a frame, not {wanted}",
                            range(fewest, most)
                        ));
                    }
                }
                Step::ExpectNoLag if last_step.lag_frames > 0 => {
                    fail(format!("{} of {} frames lagged", last_step.lag_frames, last_step.frames));
                }
                Step::ExpectLog(text) if !log.seen.contains(&**text) => {
                    fail(format!("`{text}` was not logged"));
                }
                Step::ExpectNoLag | Step::ExpectLog(_) => {}
            }
            if whole_run.crash.is_some() {
                break;
            }
        }
        gba.hold(self.held_at_end);

        if !whole_run.passed() {
            failures.push(Error::in_file(&self.path, format!("the audit failed\n{whole_run}")).0);
        }
        if failures.is_empty() {
            return Ok(());
        }
        if !log.tail.is_empty() {
            failures.push(format!("last log lines:\n  {}", Vec::from(log.tail).join("\n  ")));
        }
        Err(Error(failures.join("\n")))
    }
}

fn range(fewest: usize, most: usize) -> String {
    if fewest == most { most.to_string() } else { format!("{fewest}-{most}") }
}

/// Looks out for the texts that a script expects, so that the log itself need not be kept.
struct LogWatch<'a> {
    wanted: HashSet<&'a str>,
    seen: HashSet<&'a str>,
    tail: VecDeque<String>,
}

impl<'a> LogWatch<'a> {
    fn new(script: &'a Script) -> Self {
        let wanted = script.steps.iter().filter_map(|(_, step)| match step {
            Step::ExpectLog(text) => Some(&**text),
            _ => None,
        });
        Self { wanted: wanted.collect(), seen: HashSet::new(), tail: VecDeque::new() }
    }

    fn add(&mut self, frame: &Frame) {
        for line in frame.printed() {
            // The script's text has lost its letter case and spacing in the same way.
            let plain = line.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
            self.seen.extend(self.wanted.iter().filter(|&&text| plain.contains(text)));
            if self.tail.len() == LOG_TAIL {
                self.tail.pop_front();
            }
            self.tail.push_back(line.to_owned());
        }
    }
}
