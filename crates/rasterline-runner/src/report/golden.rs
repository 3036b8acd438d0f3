use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::{files::Error, hardware::Screen};

/// Compares screens with golden PNG files, or updates those. Threads may share one.
///
/// ```
/// # use rasterline_runner::{Goldens, Screen};
/// # let folder = tempfile::tempdir().unwrap();
/// # let (golden, failures) = (folder.path().join("title.png"), folder.path().join("failures"));
/// let (black, white) = (Screen::from_fn(|_, _| 0), Screen::from_fn(|_, _| 0x7FFF));
/// Goldens::new(&failures).bless(true).check(&black, &golden)?;
///
/// let error = Goldens::new(&failures).check(&white, &golden).unwrap_err();
/// assert!(error.to_string().contains("lines 0-159"));
/// # Ok::<(), rasterline_runner::Error>(())
/// ```
#[derive(Debug)]
pub struct Goldens {
    failures: PathBuf,
    bless: bool,
    /// Those blessed so far. Two shots that share a golden must agree even while blessing.
    blessed: Mutex<HashSet<PathBuf>>,
}

impl Goldens {
    /// Goldens whose failures leave their pictures under the folder `failures`.
    pub fn new(failures: impl Into<PathBuf>) -> Self {
        Self { failures: failures.into(), bless: false, blessed: Mutex::default() }
    }

    /// Makes [`check`](Self::check) write each golden that is missing or differs, once.
    #[must_use]
    pub fn bless(self, bless: bool) -> Self {
        Self { bless, ..self }
    }

    /// Checks that `screen` equals the PNG at `golden`, at five bits a channel.
    ///
    /// # Errors
    /// If the golden cannot be read, or differs. The error then names the lines that differ, and
    /// the expected, actual and difference pictures that were written.
    pub fn check(&self, screen: &Screen, golden: impl AsRef<Path>) -> Result<(), Error> {
        let golden = golden.as_ref();
        let mut blessed = self.blessed.lock().unwrap_or_else(PoisonError::into_inner);
        self.compare(screen, golden, self.bless && blessed.insert(golden.to_owned()))
    }

    /// Whether it writes goldens.
    #[doc(hidden)]
    pub fn is_blessing(&self) -> bool {
        self.bless
    }

    /// Blesses one test's shots, or none if one of them contradicts an earlier shot. An error comes
    /// with the place of its shot.
    pub(crate) fn bless_all(&self, shots: &[(&Path, &Screen)]) -> Result<(), (usize, Error)> {
        let mut blessed = self.blessed.lock().unwrap_or_else(PoisonError::into_inner);
        let mut new = HashMap::new();
        for (place, &(golden, screen)) in shots.iter().enumerate() {
            if blessed.contains(golden) {
                self.compare(screen, golden, false).map_err(|error| (place, error))?;
            } else if *new.entry(golden).or_insert(screen) != screen {
                return Err((
                    place,
                    Error::in_file(golden, "an earlier shot of this name differs"),
                ));
            }
        }
        for (place, &(golden, screen)) in shots.iter().enumerate() {
            self.compare(screen, golden, true).map_err(|error| (place, error))?;
            blessed.insert(golden.to_owned());
        }
        Ok(())
    }

    fn compare(&self, screen: &Screen, golden: &Path, bless: bool) -> Result<(), Error> {
        match Screen::open(golden) {
            Ok(expected) if expected == *screen => Ok(()),
            _ if bless => screen.save(golden),
            Ok(expected) => {
                let lines = ranges(&expected.differing_lines(screen));
                let difference = difference(&expected, screen);
                let pictures =
                    [("expected", &expected), ("actual", screen), ("difference", &difference)];
                let pictures = self.keep(golden, &pictures);
                let hint = if self.bless { ", as an earlier shot blessed it" } else { "" };
                Err(Error::in_file(golden, format!("differs on {lines}{hint}{pictures}")))
            }
            Err(error) => {
                let pictures = self.keep(golden, &[("actual", screen)]);
                Err(Error(format!("{error}; blessing writes this golden{pictures}")))
            }
        }
    }

    /// Saves the screen that a crash of `test` left, and gives a line that says where.
    #[doc(hidden)]
    pub fn keep_crash(&self, test: &Path, screen: &Screen) -> String {
        self.keep(test, &[("crash", screen)])
    }

    /// Saves a failure's pictures, and lists where they went.
    fn keep(&self, golden: &Path, pictures: &[(&str, &Screen)]) -> String {
        // Scenes in different folders often use the same names for their shots.
        let folder =
            self.failures.join(golden.parent().and_then(Path::file_name).unwrap_or_default());
        let save = |(kind, picture): &(&str, &Screen)| {
            let name = golden.with_extension(format!("{kind}.png"));
            let path = folder.join(name.file_name().unwrap_or_default());
            match picture.save(&path) {
                Ok(()) => format!("\n  {kind}: {}", path.display()),
                Err(error) => format!("\n  {kind} was not saved: {error}"),
            }
        };
        pictures.iter().map(save).collect()
    }
}

/// Magenta where the pictures differ, over a dim copy of the expected one.
fn difference(expected: &Screen, actual: &Screen) -> Screen {
    Screen::from_fn(|x, y| match expected.pixel(x, y) {
        colour if colour == actual.pixel(x, y) => colour >> 2 & 0x1CE7,
        _ => 0x7C1F,
    })
}

/// Writes ascending numbers as `lines 3, 7-9`.
fn ranges(lines: &[usize]) -> String {
    let runs = lines.chunk_by(|line, next| line + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let plural = if lines.len() == 1 { "" } else { "s" };
    format!("line{plural} {}", runs.collect::<Vec<_>>().join(", "))
}
