//! Scripts: button presses, waits, named shots and expectations, one to a line.

mod log;
mod memory;
mod parse;
mod playback;
mod run;
mod words;

use std::{
    fs, iter,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use self::memory::Comparison;
pub use self::{playback::Playback, run::Checks};
use crate::{
    files::{self, Error},
    hardware::Keys,
    program::Rom,
};

/// A script of input, and of checks on what follows.
///
/// | line | does |
/// |---|---|
/// | `wait 45` | runs 45 frames |
/// | `wait until log ready within 300`, `wait until memory …` | runs frames until the `expect` of the same words would pass, and fails after the limit: 600 if none is given |
/// | `press A+B`, `press R 3 times` | holds the buttons for two frames, and lets go for two |
/// | `hold Left 30` | holds them for 30 frames, then lets go |
/// | `hold Left`, `release Left`, `release` | changes what is held; takes no time |
/// | `reset` | switches the console off and on, and keeps the save |
/// | `shot title` | compares the screen with `title.png`, beside the script |
/// | `expect lines 160`, `expect lines 60-64` | each frame of the last step wrote so many lines |
/// | `expect no lag` | no frame of the last step lagged |
/// | `expect log scene: floor` | since a button last went down, a log line held this text |
/// | `expect memory lives u8 >= 3` | compares the value at a symbol, `symbol+4` or an address; the widths are `u8` to `i32` |
/// | `expect cycles 90000` | no frame of the last step took more |
/// | `expect moving`, `expect moving every 2` | the picture changed in every 30 (or 2) frames of the last step |
/// | `audit off`, `complaints off`, and `on` | whether the audit, or mGBA's complaints, fail the frames that follow |
///
/// `#` starts a comment, but `expect log` takes it as text in quotes, inside a word, and in a word
/// with a digit (`lap #3`). Letter case never matters; a new golden is named in lower case.
///
/// ```
/// # use rasterline_runner::{Keys, Script};
/// let script = Script::parse("wait 1 \n hold Left 2")?;
/// assert!(script.keys().eq([Keys::NONE, Keys::LEFT, Keys::LEFT]));
/// # Ok::<(), rasterline_runner::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Script {
    path: PathBuf,
    /// Each with the number of its line.
    steps: Vec<(usize, Step)>,
    held_at_end: Keys,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    /// Runs of frames with the buttons held during each, all repeated `times`.
    Run {
        runs: Vec<(Keys, u32)>,
        times: u32,
        /// What ends the step early, and fails it by not coming.
        until: Option<Expectation>,
    },
    Reset,
    Audit(bool),
    Complaints(bool),
    Shot(String),
    Expect(Expectation),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Expectation {
    Lines(RangeInclusive<usize>),
    NoLag,
    Cycles(u32),
    /// The picture changes at least once in so many frames.
    Moving(u32),
    Log(String),
    Memory(Comparison),
}

impl Step {
    fn is_check(&self) -> bool {
        matches!(self, Self::Shot(_) | Self::Expect(_))
    }

    /// What it expects, or waits for.
    fn condition(&self) -> Option<&Expectation> {
        match self {
            Self::Expect(condition) | Self::Run { until: Some(condition), .. } => Some(condition),
            _ => None,
        }
    }

    /// The buttons held in each of its frames.
    fn keys(&self) -> impl Iterator<Item = Keys> {
        let (runs, times) = match self {
            Self::Run { runs, times, .. } => (&runs[..], *times),
            _ => (&[][..], 0),
        };
        (0..times).flat_map(move |_| runs).flat_map(|&(keys, n)| iter::repeat_n(keys, n as usize))
    }

    fn frames(&self) -> u64 {
        let Self::Run { runs, times, .. } = self else { return 0 };
        runs.iter().map(|run| u64::from(run.1)).sum::<u64>() * u64::from(*times)
    }
}

impl Script {
    /// Reads a script of at most 1 MiB, which runs for at most 10,000,000 frames.
    ///
    /// # Errors
    /// If the file cannot be read, or a line is wrong. The error names the file and the line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        // A byte-order mark overrides UTF-8.
        parse::script(path, &encoding_rs::UTF_8.decode(&files::read(path, 1)?).0)
    }

    /// Reads a script from text. Its goldens lie in the current folder.
    ///
    /// # Errors
    /// If a line is wrong.
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse::script(Path::new("script"), text)
    }

    /// How many frames it runs, if each `wait until` runs to its limit.
    pub fn frames(&self) -> u64 {
        self.steps.iter().map(|(_, step)| step.frames()).sum()
    }

    /// How many frames it runs, if each `wait until` ends at once.
    #[doc(hidden)]
    pub fn fewest_frames(&self) -> u64 {
        let fewest = |step: &Step| {
            if step.condition().is_some() { step.frames().min(1) } else { step.frames() }
        };
        self.steps.iter().map(|(_, step)| fewest(step)).sum()
    }

    /// Checks that each symbol and address that it names exists in `rom`.
    ///
    /// # Errors
    /// Names the first line with one that does not.
    pub fn check_against(&self, rom: &Rom) -> Result<(), Error> {
        for (line, step) in &self.steps {
            if let Some(Expectation::Memory(comparison)) = step.condition() {
                comparison
                    .address(rom)
                    .map_err(|cause| Error::on_line(&self.path, *line, cause))?;
            }
        }
        Ok(())
    }

    /// The buttons held in each of its [frames](Self::frames).
    pub fn keys(&self) -> impl Iterator<Item = Keys> {
        self.steps.iter().flat_map(|(_, step)| step.keys())
    }

    /// The buttons that it leaves held.
    pub fn held_at_end(&self) -> Keys {
        self.held_at_end
    }

    /// The same without its shots.
    #[doc(hidden)]
    pub fn without_shots(&self) -> Self {
        self.only(|step| !matches!(step, Step::Shot(_)))
    }

    /// The same without its shots and expectations.
    #[doc(hidden)]
    pub fn input(&self) -> Self {
        self.only(|step| !step.is_check())
    }

    /// How many shots it takes, and how many expectations it has.
    #[doc(hidden)]
    pub fn checks(&self) -> (usize, usize) {
        let count =
            |kind: fn(&Step) -> bool| self.steps.iter().filter(|(_, step)| kind(step)).count();
        (count(|step| matches!(step, Step::Shot(_))), count(|step| matches!(step, Step::Expect(_))))
    }

    fn only(&self, keep: impl Fn(&Step) -> bool) -> Self {
        let mut script = self.clone();
        script.steps.retain(|(_, step)| keep(step));
        script
    }

    /// A shot's file: the one in lower case, or else one that has its name in any case.
    fn golden(&self, shot: &str) -> PathBuf {
        let name = format!("{shot}.png");
        let plain = self.path.with_file_name(&name);
        if plain.exists() {
            return plain;
        }
        let files = fs::read_dir(self.path.with_file_name(".")).into_iter().flatten().flatten();
        let names = files.map(|file| file.file_name());
        let found = names.filter(|file| file.to_string_lossy().to_lowercase() == name).min();
        found.map_or(plain, |file| self.path.with_file_name(file))
    }
}
