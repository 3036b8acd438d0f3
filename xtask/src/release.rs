//! `cargo xtask release-check`: what was written against the last release still works.
//! `docs/compatibility.md` has the promises.

mod api;
mod checkout;
mod programs;
mod signature;
mod surface;

use anyhow::Result;

use crate::{
    setup::{self, Need},
    tools::run_all,
};

/// The commit that was released.
const RELEASE: &str = "de88133bd3810df9c93005ed7b5de8e0d60c80ad";

/// The packages that users depend on, each in `crates/NAME`.
const CRATES: [&str; 3] = ["rasterline", "rasterline-assets", "rasterline-runner"];

/// One half of the check.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Part {
    /// Compare the crates' public items, features and public dependencies
    Api,
    /// Build its cartridge, benchmarks and examples on today's crates, and play its scripts
    Programs,
}

pub fn check(only: Option<Part>) -> Result<()> {
    setup::provide(&[Need::RustSource, Need::Libmgba])?;
    checkout::unpack()?;
    let wanted = |part| only.is_none_or(|only| only == part);
    run_all(&[
        ("the release's API", wanted(Part::Api), &api::check),
        ("the release's programs", wanted(Part::Programs), &programs::check),
    ])
}
