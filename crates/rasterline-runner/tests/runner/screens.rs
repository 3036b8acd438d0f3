//! Screenshot tests: `rasterline test --scripts`.

use std::fs;

use rasterline_runner::Screen;

use crate::{asm::*, workspace::Workspace};

const TEST: &str = "test game.gba --scripts screens";

fn with_script(rom: &Asm, script: &str) -> Workspace {
    let folder = Workspace::with_rom(&rom.elf());
    folder.write("screens/one/idle.script", script);
    folder
}

#[test]
fn goldens_are_blessed_and_then_compared() {
    let folder = with_script(&key_display(), "wait 3\nshot Idle\nhold A 2\nshot pressed");
    folder.run(TEST, 1, &["line 2", "idle.png", "line 4", "pressed.png"]);
    assert!(!folder.path("screens/one/idle.png").exists());
    folder.run(&format!("{TEST} --bless"), 0, &[]);
    folder.run(TEST, 0, &["test one::idle ... ok"]);
    assert_eq!(Screen::open(folder.path("screens/one/pressed.png")).unwrap().pixel(0, 0), 0x3FE);

    let golden =
        Screen::from_fn(|x, y| if x == 5 && [3, 7, 8, 9].contains(&y) { 0 } else { 0x3FF });
    golden.save(folder.path("screens/one/idle.png")).unwrap();
    folder.run(TEST, 1, &["differs on lines 3, 7-9", "idle.difference.png"]);
    let picture = |kind| {
        Screen::open(folder.path(&format!("target/screen-failures/one/idle.{kind}.png"))).unwrap()
    };
    assert_eq!((picture("expected"), picture("actual")), (golden, Screen::from_fn(|_, _| 0x3FF)));
    assert_eq!(
        picture("difference").pixels().iter().filter(|&&colour| colour == 0x7C1F).count(),
        4
    );

    folder.run(&format!("{TEST} --bless"), 0, &[]);
    folder.run(TEST, 0, &[]);
    assert_eq!(fs::read_dir(folder.path("screens/one")).unwrap().count(), 3);
}

#[test]
fn shots_that_share_a_golden_must_agree_when_blessed() {
    let folder = with_script(&key_display(), "wait 3\nshot same");
    folder.write("screens/one/other.script", "hold B 3\nshot same");
    folder.run(&format!("{TEST} --bless"), 1, &["an earlier shot blessed it"]);
}

#[test]
fn tests_are_listed_and_filtered_as_cargo_does() {
    let folder = with_script(&key_display(), "wait 2");
    folder.write("screens/one/idle-more.script", "wait 2");
    folder.write("screens/two/BAD.SCRIPT", "wait 1\nexpect log never");
    folder.write("screens/two/._bad.script", "\0\0");
    let list = folder.run(&format!("{TEST} --list"), 0, &[]);
    assert_eq!(list, "one::idle-more: test\none::idle: test\ntwo::BAD: test\n");
    folder.run(TEST, 1, &["2 passed; 1 failed"]);
    folder.run(&format!("{TEST} idle"), 0, &["2 passed", "1 filtered out"]);
    folder.run(&format!("{TEST} one::idle --exact"), 0, &["1 passed"]);
    folder.run(&format!("{TEST} --skip two"), 0, &["2 passed"]);
    folder.run(&format!("{TEST}/one/idle.script"), 0, &["test idle ... ok"]);

    folder.write("none/notes.txt", "");
    folder.run("test game.gba --scripts none", 2, &["none: there is no *.script"]);
}

#[test]
fn expectations_pass_and_fail() {
    let mut asm = Asm::at(IWRAM);
    asm.log(INFO, "Scene:  One").display(0).dma(0, IWRAM, BG0HOFS, 0xA340_0001);
    asm.poll(0).sleep_until(160).work(100_000).stop();
    let check = |script, code, text| with_script(&asm, script).run(TEST, code, &[text]);
    check("wait 3\nwait 5\nexpect lines 160\nexpect no lag\nexpect log scene: ONE", 0, "1 passed");
    check("wait 3\nexpect lines 0-160", 0, "1 passed");
    check("wait 3\nwait 5\nexpect lines 159", 1, "line 3: 160 lines were written a frame, not 159");
    check("wait 3\nexpect lines 160", 1, "0-160 lines were written");
    check("wait 5\nexpect no lag", 1, "line 2: 1 of 5 frames lagged");
    check("wait 3\npress A\nexpect log scene", 1, "line 3: `scene` was not logged");
}

#[test]
fn a_late_write_an_mgba_error_or_a_panic_fails_a_test() {
    with_script(&tearing(), "wait 3").run(TEST, 1, &["frame 1, line 50", "game::tear"]);

    let folder = with_script(Asm::at(IWRAM).poke16(0x0400_004E, 1).display(0).stop(), "wait 3");
    folder.run(TEST, 1, &["mGBA: Invalid video register"]);
    folder.run(&format!("{TEST} --audit-from 1"), 0, &[]);
    folder.run(&format!("{TEST} --audit-from 1 --frames 2"), 1, &["limit of 2"]);

    let mut asm = Asm::at(IWRAM);
    let folder =
        with_script(asm.log(INFO, "before").log(FATAL, "oops").stop(), "wait 9999999\nshot a");
    folder.run(
        &format!("{TEST} --bless --audit-from 9"),
        1,
        &["crashed in frame 0: oops", "before"],
    );
    assert!(!folder.path("screens/one/a.png").exists());
}
