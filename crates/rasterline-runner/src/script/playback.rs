//! Plays a script frame by frame, and checks its expectations.

use std::{
    iter::{self, Peekable},
    path::PathBuf,
    slice,
};

use super::{Expectation, Script, Step, log::LogWatch};
use crate::{
    console::Emulator,
    files::Error,
    frame::{Frame, Level, Log},
    hardware::{Keys, Screen},
    report::START_UP,
};

/// agb takes about 60 frames to draw its crash screen, and more for a long message.
const CRASH_FRAMES: u32 = 600;

/// A script part-way through. Past its end, the buttons that it left held stay down.
pub struct Playback<'a> {
    script: &'a Script,
    steps: slice::Iter<'a, (usize, Step)>,
    /// The buttons for the rest of the present step.
    keys: Peekable<Box<dyn Iterator<Item = Keys> + 'a>>,
    /// If the present step is a `wait until`: its line, and what it waits for.
    until: Option<(usize, &'a Expectation)>,
    /// Whether a `wait until` has run out of frames, which ends the script.
    pub has_timed_out: bool,
    held: Keys,
    tally: Tally,
    log: LogWatch<'a>,
    /// The last picture, where an `expect moving` needs it.
    screen: Option<Screen>,
    /// Whether the script wants the audit, and mGBA's complaints, for the last frame.
    pub(super) audit: bool,
    pub(super) complaints: bool,
    /// The shots taken and not yet compared, each with its line.
    pub(super) shots: Vec<(usize, PathBuf, Screen)>,
    /// Frames since power-on or the last `reset`, the last one played included.
    pub uptime: u64,
    /// The expectations that were not met.
    pub failures: Vec<Error>,
}

/// What the frames of one step did.
#[derive(Default)]
struct Tally {
    frames: u64,
    lag_frames: u64,
    /// The fewest and the most lines written.
    lines: Option<(usize, usize)>,
    /// The most cycles, and the number of that frame.
    worst: (u32, u64),
    /// Frames for which the picture has not changed, and the most so far.
    still: u64,
    longest_still: u64,
    /// For each script line that follows the step, the last frame to fail it: the frames since
    /// power-on or `reset`, and the frame's number.
    last_misses: Vec<Option<(u64, u64)>>,
}

impl<'a> Playback<'a> {
    /// Stands before the first frame.
    pub fn new(script: &'a Script) -> Self {
        Self {
            script,
            steps: script.steps.iter(),
            keys: (Box::new(iter::empty()) as Box<dyn Iterator<Item = _>>).peekable(),
            until: None,
            has_timed_out: false,
            held: Keys::NONE,
            tally: Tally::default(),
            log: LogWatch::new(script),
            screen: None,
            audit: true,
            complaints: true,
            shots: Vec::new(),
            uptime: 0,
            failures: Vec::new(),
        }
    }

    /// Runs a frame, which is drawn if the caller or the script needs it. After a step's last, it
    /// takes the shots and checks the expectations that follow.
    pub fn run_frame(&mut self, gba: &mut Emulator, draw: bool) -> Frame {
        if self.keys.peek().is_none() {
            self.begin_step(gba);
        }
        let scripted = self.keys.next();
        let keys = scripted.unwrap_or(self.script.held_at_end);
        if keys - self.held != Keys::NONE {
            self.log.forget();
        }
        self.held = keys;
        gba.hold(keys);
        // Any frame of a `wait until` may be its last, and be needed for a shot.
        let may_be_last = scripted.is_some() && self.keys.peek().is_none() || self.until.is_some();
        let draw = draw || self.screen.is_some() || may_be_last;
        let frame = if draw { gba.run_frame() } else { gba.run_frame_undrawn() };

        self.uptime += 1;
        self.log.add(&frame);
        self.tally.add(&frame);
        let checks = self.checks();
        for (miss, (_, step)) in self.tally.last_misses.iter_mut().zip(checks) {
            if matches!(step, Step::Expect(expectation) if expectation.is_missed_by(&frame)) {
                *miss = Some((self.uptime, frame.number));
            }
        }
        if let Some(screen) = &mut self.screen {
            let before = std::mem::replace(screen, gba.screen());
            self.tally.still = if before == *screen { self.tally.still + 1 } else { 0 };
            self.tally.longest_still = self.tally.longest_still.max(self.tally.still);
        }
        if may_be_last && frame.crash().is_none() && self.wait_is_over(gba) {
            self.end_step(gba);
        }
        frame
    }

    /// Whether the script has no more frames to run.
    pub fn has_ended(&mut self) -> bool {
        self.keys.peek().is_none() && self.checks().count() == self.steps.len()
    }

    /// Ends a `wait until` whose condition holds, and fails one that has had all its frames. It is
    /// true for any other step.
    fn wait_is_over(&mut self, gba: &Emulator) -> bool {
        let Some((line, condition)) = self.until else { return true };
        let unmet = match condition {
            Expectation::Log(text) => {
                (!self.log.unclaimed.remove(&**text)).then(|| format!("`{text}` was not logged"))
            }
            _ => self.unmet(condition, gba),
        };
        if unmet.is_some() && self.keys.peek().is_some() {
            return false;
        }
        self.until = None;
        self.keys.by_ref().for_each(drop);
        if let Some(cause) = &unmet {
            let cause = format!("gave up after {} frames: {cause}", self.tally.frames);
            self.failures.push(Error::on_line(&self.script.path, line, cause));
            // The lines that follow would only fail for the same reason.
            (self.steps, self.has_timed_out) = ([].iter(), true);
        }
        unmet.is_none()
    }

    /// If `frame` crashed, the log line that says why. agb logs a panic's message only after it has
    /// drawn its crash screen, so this runs on until then, and shows those frames to `inspect`.
    pub fn last_words(
        &mut self,
        gba: &mut Emulator,
        frame: &Frame,
        mut inspect: impl FnMut(&Frame),
    ) -> Option<Log> {
        let first = frame.crash()?;
        let fatal = |frame: &Frame| frame.crash().filter(|log| log.level == Level::Fatal).cloned();
        let mut later = (0..CRASH_FRAMES).map(|_| gba.run_frame_undrawn()).inspect(|frame| {
            self.log.add(frame);
            inspect(frame);
        });
        let message = fatal(frame).or_else(|| later.find_map(|frame| fatal(&frame)));
        // Draw the crash screen, as the frames until now were not drawn.
        gba.run_frame();
        message.or_else(|| Some(first.clone()))
    }

    /// Whether an `expect` line is still to be checked.
    pub fn has_expectations_left(&mut self) -> bool {
        let done = if self.keys.peek().is_none() { self.checks().count() } else { 0 };
        self.steps.clone().skip(done).any(|(_, step)| matches!(step, Step::Expect(_)))
    }

    pub(super) fn log_tail(&mut self) -> &[String] {
        self.log.tail.make_contiguous()
    }

    fn begin_step(&mut self, gba: &mut Emulator) {
        self.screen = None;
        while let Some((line, step)) = self.steps.next() {
            match step {
                Step::Reset => {
                    gba.reset();
                    self.uptime = 0;
                    self.log.forget();
                }
                Step::Audit(on) => self.audit = *on,
                Step::Complaints(on) => self.complaints = *on,
                Step::Run { until, .. } => {
                    self.until = until.as_ref().map(|condition| (*line, condition));
                    self.keys = (Box::new(step.keys()) as Box<dyn Iterator<Item = _>>).peekable();
                    let last_misses = vec![None; self.checks().count()];
                    self.tally = Tally { last_misses, ..Tally::default() };
                    let wants_motion = |step| matches!(step, &Step::Expect(Expectation::Moving(_)));
                    let watched = self.checks().any(|(_, step)| wants_motion(step));
                    self.screen = watched.then(|| gba.screen());
                    return;
                }
                Step::Shot(_) | Step::Expect(_) => {}
            }
        }
    }

    /// The lines from here to the next that runs frames.
    fn checks(&self) -> impl Iterator<Item = &'a (usize, Step)> + use<'a> {
        self.steps.clone().take_while(|(_, step)| !matches!(step, Step::Run { .. }))
    }

    fn end_step(&mut self, gba: &Emulator) {
        for ((line, step), &miss) in self.checks().zip(&self.tally.last_misses) {
            match step {
                Step::Shot(name) => {
                    self.shots.push((*line, self.script.golden(name), gba.screen()))
                }
                Step::Expect(expectation) => {
                    let advice =
                        miss.and_then(|miss| self.start_up_advice(miss)).unwrap_or_default();
                    let failure =
                        |cause: String| Error::on_line(&self.script.path, *line, cause + &advice);
                    self.failures.extend(self.unmet(expectation, gba).map(failure));
                }
                _ => {}
            }
        }
    }

    /// What to add if the boot may be to blame, given the last frame that failed an expectation.
    fn start_up_advice(&self, (uptime, number): (u64, u64)) -> Option<String> {
        let scope = "`expect` covers every frame of the step above it";
        let before_step = self.uptime - self.tally.frames;
        if uptime <= START_UP && 2 * uptime <= self.uptime {
            let wait = uptime - before_step;
            Some(format!(
                "; that is all at start-up. {scope}, so leave the boot out with `wait {wait}` \
                 before that step"
            ))
        } else {
            (before_step == 0).then(|| {
                format!(
                    "; {scope}, here the start-up too. A `wait` before that step leaves the boot \
                     out, though frame {number} fails too"
                )
            })
        }
    }

    /// Why the step just played does not meet `expectation`, if it does not.
    fn unmet(&self, expectation: &Expectation, gba: &Emulator) -> Option<String> {
        let Tally { frames, lag_frames, lines, worst: (cycles, worst), longest_still, .. } =
            self.tally;
        match expectation {
            Expectation::Lines(wanted) => {
                let (fewest, most) = lines.unwrap_or_default();
                (!wanted.contains(&fewest) || !wanted.contains(&most)).then(|| {
                    let wanted = range(*wanted.start(), *wanted.end());
                    format!("{} lines were written a frame, not {wanted}", range(fewest, most))
                })
            }
            Expectation::NoLag => {
                (lag_frames > 0).then(|| format!("{lag_frames} of {frames} frames lagged"))
            }
            Expectation::Cycles(ceiling) => (cycles > *ceiling)
                .then(|| format!("frame {worst} took {cycles} cycles, over the {ceiling} allowed")),
            Expectation::Moving(period) => (longest_still >= frames.min((*period).into()))
                .then(|| format!("the picture stood still for {longest_still} of {frames} frames")),
            Expectation::Memory(comparison) => comparison.check(gba).err(),
            Expectation::Log(text) => {
                (!self.log.seen.contains(&**text)).then(|| format!("`{text}` was not logged"))
            }
        }
    }
}

impl Expectation {
    /// Whether this one frame is enough to fail it.
    fn is_missed_by(&self, frame: &Frame) -> bool {
        match self {
            Self::Lines(wanted) => !wanted.contains(&frame.lines_written.len()),
            Self::NoLag => frame.lagged,
            Self::Cycles(ceiling) => frame.cycles() > *ceiling,
            Self::Moving(_) | Self::Log(_) | Self::Memory(_) => false,
        }
    }
}

impl Tally {
    fn add(&mut self, frame: &Frame) {
        self.frames += 1;
        self.lag_frames += u64::from(frame.lagged);
        let lines = frame.lines_written.len();
        let (fewest, most) = self.lines.unwrap_or((lines, lines));
        self.lines = Some((fewest.min(lines), most.max(lines)));
        if frame.cycles() > self.worst.0 {
            self.worst = (frame.cycles(), frame.number);
        }
    }
}

fn range(fewest: usize, most: usize) -> String {
    if fewest == most { most.to_string() } else { format!("{fewest}-{most}") }
}
