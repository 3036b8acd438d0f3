//! Progress on standard error: a bar on a terminal, a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::print::note;

/// Runs shorter than this show nothing.
const QUIET: Duration = Duration::from_millis(500);
const LOG_INTERVAL: Duration = Duration::from_secs(3);

pub struct Progress {
    bar: ProgressBar,
    frames: u64,
    last_line: Instant,
}

impl Progress {
    pub fn new(frames: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left");
        let bar = ProgressBar::new(frames).with_style(style.expect("the template is valid"));
        Self { bar, frames, last_line: Instant::now() }
    }

    pub fn show(&mut self, frame: u64) {
        if !self.bar.is_hidden() {
            if self.last_line.elapsed() > QUIET {
                self.bar.set_position(frame);
            }
        } else if self.last_line.elapsed() > LOG_INTERVAL {
            note(format_args!("frame {frame} of {}", self.frames));
            self.last_line = Instant::now();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
