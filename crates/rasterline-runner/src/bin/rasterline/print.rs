//! Printing. A reader that has had enough, such as `head`, must not change the exit code.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    os::fd::AsRawFd,
    thread,
};

use libtest_mimic::{Arguments, Conclusion, Trial};
use rasterline_runner::Frame;

/// Prints a line on standard output.
pub fn say(text: impl Display) {
    let _ = writeln!(io::stdout(), "{text}");
}

/// Prints a line on standard error.
pub fn note(text: impl Display) {
    begin_note(format_args!("{text}\n"));
}

/// Prints on standard error, and leaves the line open.
pub fn begin_note(text: impl Display) {
    let _ = write!(io::stderr().lock(), "{text}");
}

/// Prints a frame's log on standard error.
pub fn log(prefix: &str, frame: &Frame) {
    for line in &frame.logs {
        note(format_args!("{prefix}frame {}: {line}", frame.number));
    }
}

/// Runs tests as libtest does. libtest-mimic panics when its output closes, so it gets a pipe of
/// ours that stays open.
pub fn run_trials(arguments: &Arguments, trials: Vec<Trial>) -> io::Result<Conclusion> {
    if arguments.logfile.is_some() || io::stdout().is_terminal() {
        return Ok(libtest_mimic::run(arguments, trials));
    }
    let (mut reader, writer) = io::pipe()?;
    let logfile = Some(format!("/dev/fd/{}", writer.as_raw_fd()));
    thread::scope(|scope| {
        scope.spawn(move || {
            let _ = io::copy(&mut reader, &mut io::stdout());
            io::copy(&mut reader, &mut io::sink())
        });
        let conclusion = libtest_mimic::run(&Arguments { logfile, ..arguments.clone() }, trials);
        drop(writer);
        Ok(conclusion)
    })
}
