//! The commands behind `cargo xtask`.

mod bench;
mod c;
mod lint;
mod pictures;
mod play;
mod rom;
mod setup;
mod test;
mod tools;

use std::{ffi::OsString, process::ExitCode};

use anyhow::Result;
use clap::Parser;

use rom::Edition;
use setup::Need;

/// Sets up, builds, tests and measures Rasterline. Each command installs what it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the cartridge and open it in mGBA; with no display, record a tour as a GIF
    Play,
    /// Run every test, host and emulated
    Test {
        /// Run only the tests whose names contain this
        filter: Option<String>,
        /// Write the goldens that are missing or differ
        #[arg(long)]
        bless: bool,
        /// Leave out the tests named `slow_…`, and what only they need built
        #[arg(long)]
        quick: bool,
    },
    /// Build target/rasterline.gba, ready to flash
    Rom {
        /// Build target/rasterline-slow-cart.gba, which never sets fast wait states
        #[arg(long)]
        slow_cart: bool,
        /// Build target/rasterline-multiboot.gba, to send over a link cable
        #[arg(long, conflicts_with = "slow_cart")]
        multiboot: bool,
    },
    /// Build target/bench/NAME.gba for each benchmark, and print the table
    Bench {
        /// Only the benchmarks with one of these in their name
        filters: Vec<String>,
    },
    /// Build target/c/librasterline.a, target/c/rasterline.h and the C example, target/c/example.gba
    C,
    /// Run the runner with these arguments, and exit as it does
    #[command(disable_help_flag = true)]
    Runner {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Record docs/pictures/NAME.gif from each NAME.script
    Pictures {
        /// Record only the pictures whose names contain this
        filter: Option<String>,
    },
    /// Run clippy, rustdoc, cppcheck and shellcheck, with warnings as errors
    Lint,
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Play => play::play()?,
        Task::Test { filter, bless, quick } => test::test(filter.as_deref(), bless, quick)?,
        Task::Rom { slow_cart, multiboot } => {
            setup::provide(&[Need::RustSource])?;
            let edition = match (slow_cart, multiboot) {
                (true, _) => Edition::SlowCart,
                (_, true) => Edition::Multiboot,
                _ => Edition::Cartridge,
            };
            println!("{}", rom::build(edition)?.display());
        }
        Task::Bench { filters } => bench::bench(&filters)?,
        Task::C => {
            setup::provide(&[Need::RustSource, Need::ArmGcc])?;
            c::library()?.iter().for_each(|file| println!("{}", file.display()));
            println!("{}", c::example()?.display());
        }
        Task::Runner { args } => {
            setup::provide(&[Need::Libmgba])?;
            let code = tools::runner().args(args).status()?.code();
            return Ok(code.map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)));
        }
        Task::Pictures { filter } => pictures::pictures(filter.as_deref().unwrap_or(""))?,
        Task::Lint => lint::lint()?,
    }
    Ok(ExitCode::SUCCESS)
}
