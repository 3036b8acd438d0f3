//! `cargo xtask play`.

use std::{env, process::Command};

use anyhow::{Context, Result};

use crate::{
    pictures,
    rom::{self, Edition},
    setup::{self, Need},
    tools::{Run, in_repository},
};

const KEYS: &str = "\
mGBA's keys, unless you have changed them:
  A, S        L, R     previous, next scene
  Enter       Start    next variant
  Backspace   Select   the panel
  arrows      pad
  X, Z        A, B";

pub fn play() -> Result<()> {
    let window = has_display();
    setup::provide(&[Need::RustSource, if window { Need::Mgba } else { Need::Libmgba }])?;
    let image = rom::build(Edition::Cartridge)?;
    if window {
        println!("{KEYS}");
        let mgba = setup::mgba().context("mGBA has gone")?;
        // -3 is three times the console's size.
        Command::new(mgba).arg("-3").arg(image).run()
    } else {
        eprintln!("There is no display, so here is a tour of {} as a GIF:", image.display());
        let gif = in_repository("target/tour.gif");
        pictures::record(
            &image,
            &in_repository("xtask/tour.script"),
            &gif,
            &["--scale=2", "--every=2"],
        )?;
        println!("{}", gif.display());
        Ok(())
    }
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
