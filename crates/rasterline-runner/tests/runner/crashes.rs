//! The picture that a crash leaves.

use std::fs::{self, File};

use rasterline_runner::Screen;

use crate::{asm::*, workspace::Workspace};

const RED: u16 = 31;

/// Shows green for ten frames, and panics as agb does: the screen turns red between two log lines.
fn panics() -> Workspace {
    let mut asm = Asm::at(IWRAM);
    asm.poke16(PALETTE, 0x3E0).display(0).work(700_000).log(ERROR, "[failed]").work(4_000_000);
    asm.sleep_until(161).poke16(PALETTE, RED.into()).log(FATAL, "out of tiles").stop();
    Workspace::with_rom(&asm.elf())
}

#[track_caller]
fn assert_is_crash_screen(folder: &Workspace, name: &str) {
    assert_eq!(Screen::open(folder.path(name)).unwrap(), Screen::from_fn(|_, _| RED));
}

#[test]
fn a_script_leaves_it_among_the_failures_and_blesses_nothing() {
    let folder = panics();
    folder.write("tests/a.script", "wait 5\nshot early\nwait 200\nshot late");
    let texts = ["out of tiles", "crash: out/tests/a.crash.png"];
    folder.run("test game.gba --scripts tests --failures out --bless", 1, &texts);
    assert_is_crash_screen(&folder, "out/tests/a.crash.png");
    assert_eq!(fs::read_dir(folder.path("tests")).unwrap().count(), 1);
}

#[test]
fn an_agb_test_leaves_it_among_the_failures() {
    let folder = panics();
    folder.run("game.gba --failures out", 1, &["out of tiles", "crash: out/game.crash.png"]);
    assert_is_crash_screen(&folder, "out/game.crash.png");
}

#[test]
fn a_shot_gives_it_a_name_of_its_own() {
    let folder = panics();
    folder.write("out/title.png", "good");
    let printed = folder.run("shot game.gba -o out/title.png", 1, &["out/title.crash.png"]);
    assert_is_crash_screen(&folder, "out/title.crash.png");
    assert_eq!((&*printed, &*fs::read(folder.path("out/title.png")).unwrap()), ("", &b"good"[..]));

    folder.write("a.crash.png", "wait 99");
    folder.run("shot game.gba --script a.crash.png -o a.png", 1, &["would overwrite an input"]);
    assert_eq!(fs::read(folder.path("a.crash.png")).unwrap(), b"wait 99");
}

#[test]
fn a_recording_ends_on_it() {
    let folder = panics();
    folder.run("record game.gba", 1, &["game.gif"]);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let film = options.read_info(File::open(folder.path("game.gif")).unwrap()).unwrap();
    let pictures = Vec::from_iter(film.into_iter().map(Result::unwrap));
    let colours = Vec::from_iter(pictures.iter().map(|picture| &picture.buffer[..3]));
    assert_eq!(colours, [[0, 255, 0], [255, 0, 0]]);
    assert!(pictures[1].delay >= 200, "there is time to read it");
}

#[test]
fn a_recording_of_no_frames_is_not_written() {
    let folder = panics();
    folder.run("record game.gba --skip 200", 1, &["no GIF", "game.crash.png"]);
    assert!(!folder.path("game.gif").exists());
    assert_is_crash_screen(&folder, "game.crash.png");
    folder.write("game.gif", "good");
    folder.run("record game.gba --skip 200", 1, &[]);
    assert_eq!(fs::read(folder.path("game.gif")).unwrap(), b"good");
}
