//! Scripts: button presses, waits, named shots and expectations, one to a line.

mod parse;
mod run;

use std::{
    iter,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use crate::{Error, Keys, file};

/// A script of input, and of checks on what follows.
///
/// | line | does |
/// |---|---|
/// | `wait 45` | runs 45 frames |
/// | `press A+B`, `press R 3 times` | holds the buttons for two frames, and lets go for two |
/// | `hold Left 30` | holds them for 30 frames, then lets go |
/// | `hold Left`, `release Left`, `release` | changes what is held; takes no time |
/// | `shot title` | compares the screen with `title.png`, beside the script |
/// | `expect lines 160`, `expect lines 60-64` | each frame of the last step wrote so many lines |
/// | `expect no lag` | no frame of the last step lagged |
/// | `expect log scene: floor` | since a button last went down, a log line held this text |
///
/// `#` starts a comment. Letter case never matters; a shot's file is named in lower case.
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
    },
    Shot(String),
    ExpectLines(RangeInclusive<usize>),
    ExpectNoLag,
    ExpectLog(String),
}

impl Step {
    /// The buttons held in each of its frames.
    fn keys(&self) -> impl Iterator<Item = Keys> {
        let (runs, times) = match self {
            Self::Run { runs, times } => (&runs[..], *times),
            _ => (&[][..], 0),
        };
        (0..times).flat_map(move |_| runs).flat_map(|&(keys, n)| iter::repeat_n(keys, n as usize))
    }

    fn frames(&self) -> u64 {
        let Self::Run { runs, times } = self else { return 0 };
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
        parse::script(path, &encoding_rs::UTF_8.decode(&file::read(path, 1)?).0)
    }

    /// Reads a script from text. Its goldens lie in the current folder.
    ///
    /// # Errors
    /// If a line is wrong.
    pub fn parse(text: &str) -> Result<Self, Error> {
        parse::script(Path::new("script"), text)
    }

    /// How many frames it runs.
    pub fn frames(&self) -> u64 {
        self.steps.iter().map(|(_, step)| step.frames()).sum()
    }

    /// The buttons held in each of those frames.
    pub fn keys(&self) -> impl Iterator<Item = Keys> {
        self.steps.iter().flat_map(|(_, step)| step.keys())
    }

    /// The buttons that it leaves held.
    pub fn held_at_end(&self) -> Keys {
        self.held_at_end
    }
}
