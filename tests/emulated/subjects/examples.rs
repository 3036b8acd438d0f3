//! Every example of the library, on both runtimes, shows an effect and keeps time.

use std::fs;

use rasterline_emulated::{Console, roms};
use rasterline_runner::{Options, Rom};

/// The programs whose sources lie in `folder`, as files or as folders with a `main.rs`.
fn programs(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(roms::in_repository(folder)).expect(folder);
    let names: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("rs".as_ref()) || path.join("main.rs").exists())
        .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned())
        .collect();
    assert!(!names.is_empty(), "{folder} has no examples");
    names
}

fn shows_an_effect(name: &str, rom: &Rom) {
    println!("{name}");
    let mut console = Console::boot(rom, Options::new());
    console.wait(60);
    console.take_audit();
    console.wait(240);
    let audit = console.audit();
    assert_eq!(audit.lag_frames, 0, "{name} lags");
    let screen = console.screen();
    assert!(screen.pixels().iter().any(|&pixel| pixel != screen.pixel(0, 0)), "{name} is blank");
    assert!(audit.margin.is_some(), "{name} writes to no line");
}

#[test]
fn slow_on_agb() {
    for name in programs("crates/rasterline/examples") {
        shows_an_effect(&name, &roms::example(&name));
    }
}

#[test]
fn slow_on_the_gba_crate() {
    for name in programs("crates/rasterline/examples/gba/src/bin") {
        shows_an_effect(&name, &roms::program(&name));
    }
}
