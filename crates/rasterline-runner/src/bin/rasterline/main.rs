//! The program `rasterline`: its command line, and what its exit codes mean.

mod audit;
mod console;
mod film;
mod harness;
mod output;
mod print;
mod profile;
mod progress;
mod record;
mod run;
mod scripts;
mod shot;
mod test;
mod timeline;

use std::{env, ffi::OsString, process::ExitCode};

use clap::{CommandFactory, Parser};

/// Whether the checks passed, or why they could not be made.
type Outcome = Result<bool, Box<dyn std::error::Error>>;

/// Screenshot and timing tests for any Game Boy Advance ROM
#[derive(Parser)]
#[command(
    name = "rasterline",
    version,
    after_help = "`rasterline ROM` is short for `rasterline test ROM`.\n\
        Exit codes: 0 all is well, 1 a test or the audit failed, 2 a file or flag is wrong."
)]
enum Command {
    /// Run a ROM's agb tests, or screenshot tests with --scripts
    // libtest-mimic's flags bring a page layout of their own.
    #[command(help_template = "{about}\n\n{usage-heading} {usage}\n\n{all-args}")]
    Test(test::Args),
    /// Check that a console would show what mGBA shows, with no tearing
    Audit(audit::Args),
    /// Count CPU and DMA cycles a frame, and draw a frame as a timeline
    Profile(profile::Args),
    /// Save the screen as a PNG
    Shot(shot::Args),
    /// Save a run as a GIF
    Record(record::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse_from(arguments()) {
        Command::Test(args) => test::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Profile(args) => profile::run(&args),
        Command::Shot(args) => shot::run(&args),
        Command::Record(args) => record::run(&args),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            print::note(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

/// The command line, with `test` put in where no command is named.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = env::args_os().collect();
    if let Some(first) = arguments.get(1)
        && Command::command().find_subcommand(first).is_none()
        && !["help", "-h", "--help", "-V", "--version"].iter().any(|word| first == word)
    {
        arguments.insert(1, "test".into());
    }
    arguments
}
