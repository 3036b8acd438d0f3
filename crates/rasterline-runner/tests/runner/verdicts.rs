//! Runs that must not pass, runs that may, and what the report says of them.

use std::fs;

use rasterline_runner::Screen;
use serde_json::{Value, json};

use crate::{asm::*, workspace::Workspace};

const TEST: &str = "test game.gba --scripts a.script";

fn with_script(rom: &Asm, script: &str) -> Workspace {
    let folder = Workspace::with_rom(&rom.elf());
    folder.write("a.script", script);
    folder
}

fn report(folder: &Workspace, flags: &str, code: i32) -> Value {
    serde_json::from_str(&folder.run(&format!("audit game.gba --json {flags}"), code, &[])).unwrap()
}

#[test]
fn a_panic_fails_before_its_fatal_line_and_is_not_blessed() {
    for (level, first_sign) in [(ERROR, "[failed]"), (INFO, "Stack trace: crash#AB12v1")] {
        let mut asm = Asm::at(IWRAM);
        asm.display(0).log(level, first_sign).work(4_000_000).log(FATAL, "out of tiles").stop();
        let folder = with_script(&asm, "wait 2\nshot end");
        let cause = ["crashed in frame 1: out of tiles"];
        folder.run(&format!("{TEST} --bless --no-audit --no-complaints"), 1, &cause);
        for command in ["audit", "profile", "shot", "record"] {
            folder.run(&format!("{command} game.gba --frames 2"), 1, &cause);
        }
        assert_eq!(report(&folder, "--frames 2", 1)["crash"]["text"], "out of tiles");
        assert!(!folder.path("end.png").exists() && !folder.path("game.png").exists());
    }
    let mut asm = Asm::at(IWRAM);
    asm.display(0).log(INFO, "[failed]").log(ERROR, "the jump [failed]").stop();
    with_script(&asm, "wait 3").run(TEST, 0, &[]);
}

#[test]
fn a_long_panic_is_reported_whole() {
    // agb sends all but the last piece of a message as lines of their own, of 256 bytes.
    let pieces = ["a", "b"].map(|letter| letter.repeat(256));
    let mut asm = Asm::at(CARTRIDGE);
    asm.display(0).log(INFO, &"x".repeat(256)).log(INFO, "earlier");
    asm.log(INFO, &pieces[0]).work(60_000).log(INFO, &pieces[1]).log(FATAL, "c").stop();
    let (folder, whole) = (with_script(&asm, "wait 9"), pieces.concat() + "c");
    assert_eq!(report(&folder, "--frames 9", 1)["crash"]["text"], whole);
    for command in [TEST, "test game.gba", "shot game.gba"] {
        folder.run(command, 1, &[&format!(": {whole}")]);
    }
}

#[test]
fn a_run_that_checks_nothing_fails() {
    let folder = with_script(&key_display(), "wait 5");
    folder.run(&format!("{TEST} --audit-from 4"), 0, &[]);
    folder.run(&format!("{TEST} --audit-from 5"), 2, &["a.script: --audit-from 5 leaves none"]);

    let mut finishes = Asm::at(IWRAM);
    finishes.log(INFO, "Tests finished successfully").stop();
    with_script(&finishes, "").run("game.gba --audit --audit-from 5", 1, &["no frame to audit"]);

    let folder = with_script(&finishes, "wait 5\nshot white");
    folder.run(&format!("{TEST} --bless"), 1, &["never showed a picture"]);
    assert!(!folder.path("white.png").exists());
    folder.run("audit game.gba --frames 5", 1, &["never showed a picture"]);
    assert_eq!(report(&folder, "--frames 5", 1)["ok"], false);
    // A test of logic alone needs no picture.
    with_script(&finishes, "wait 5\nexpect log finished").run(TEST, 0, &[]);
}

#[test]
fn several_scripts_all_run() {
    let folder = with_script(&key_display(), "wait 3");
    folder.write("b.script", "wait 3\nexpect log never");
    folder.write("more/a.script", "wait 3");
    folder.run(&format!("{TEST} b.script"), 1, &["1 passed; 1 failed"]);
    folder.run(&format!("{TEST} --scripts b.script more a.script"), 1, &["2 passed; 1 failed"]);
    folder.run(&format!("{TEST} more b.script more::"), 0, &["more::a ... ok", "2 filtered out"]);
    folder.run(&format!("{TEST} typo.script"), 2, &["typo.script"]);
    folder.run(&format!("{TEST} typo"), 2, &["error: no script's name matches `typo`"]);
    folder.run("test game.gba b.script", 1, &["0 passed; 1 failed"]);
    folder.run(&format!("{TEST} one two"), 2, &["only one can be a filter"]);
}

#[test]
fn the_audit_checks_a_scripts_expectations() {
    let folder = with_script(&key_display(), "wait 3\nexpect log one\nshot a\nexpect log two");
    let unmet = "a.script: line 4: `two` was not logged";
    folder.run("audit game.gba --script a.script", 1, &[unmet, "only `test` compares"]);
    assert_eq!(report(&folder, "--script a.script", 1)["unmet_expectations"], json!([unmet]));
    folder.run("audit game.gba --script a.script --frames 2", 0, &["ends before an `expect`"]);
    folder.run("shot game.gba --script a.script", 0, &["only `test` and `audit` check"]);
}

#[test]
fn an_expected_log_may_hold_a_number_sign() {
    let mut asm = Asm::at(IWRAM);
    asm.log(INFO, "lap #2, gate # 7").display(0).stop();
    for (text, code) in [
        ("lap #2", 0),
        ("lap #3", 1),
        ("lap #2 # the second", 0),
        ("lap #any", 0),
        ("lap#2", 1),
        ("\"gate # 7\" #why", 0),
        ("\"gate # 8\"", 1),
    ] {
        with_script(&asm, &format!("wait 3\nexpect log {text}")).run(TEST, code, &[]);
    }
}

#[test]
fn a_script_or_a_flag_turns_off_the_audit_or_the_complaints() {
    let mut complains = Asm::at(IWRAM);
    complains.display(0).forever(|asm| asm.poke32(0x0400_004C, 0x1_0022).sleep_until(161));
    for (rom, own, other) in
        [(tearing(), "audit", "complaints"), (complains, "complaints", "audit")]
    {
        let run = |script: String, flags: String, code| {
            with_script(&rom, &script).run(&format!("{TEST}{flags}"), code, &[]);
        };
        run("wait 5".into(), format!(" --no-{own}"), 0);
        run("wait 5".into(), format!(" --no-{other}"), 1);
        run(format!("{own} off\nwait 5"), String::new(), 0);
        run(format!("{other} off\nwait 5"), String::new(), 1);
        run(format!("{own} off\nwait 5\n{own} on\nwait 1"), String::new(), 1);
    }
}

/// Copies over a palette in the first picture; then, if `goes_on`, tears in each later one.
fn rough_start(goes_on: bool) -> Asm {
    let mut asm = Asm::at(IWRAM);
    asm.stripes()
        .display(BG0)
        .sleep_until(20)
        .dma(3, IWRAM + 0xC0, PALETTE, 0x8000_0040)
        .sleep_until(161);
    if goes_on {
        asm.forever(|asm| asm.sleep_until(50).poke16(BG0HOFS, 1).nops(99).poke16(BG0HOFS, 0));
    }
    asm.stop();
    asm
}

#[test]
fn findings_are_grouped_with_what_recurs_first() {
    let folder = with_script(&rough_start(true), "");
    let text = folder.run("audit game.gba --frames 12", 1, &[]);
    let lines = Vec::from_iter(text.lines());
    assert!(lines[0].contains("BG0HOFS = 0x0001") && lines[2].contains("BG0HOFS = 0x0000"));
    assert_eq!(lines[1], "  the worst of 10, in 10 frames from 2 to 11");
    assert!(lines[4].contains("BG_PALETTE[1]") && lines[5].ends_with("all in that frame"));
    assert!(lines[6].starts_with("frames:") && !text.contains("start-up"), "{text}");

    let findings = &report(&folder, "--frames 12", 1)["late_writes"]["findings"];
    let fields = ["count", "frames", "first_frame", "last_frame"].map(|name| &findings[0][name]);
    assert_eq!((json!(fields), &findings[2]["worst"]["dma"]), (json!([10, 10, 2, 11]), &json!(3)));
}

#[test]
fn faults_at_start_up_name_the_flag_that_skips_them_after_a_reset_too() {
    let folder = with_script(&rough_start(false), "wait 9");
    folder.run("audit game.gba --frames 9", 1, &["at start-up: --skip 2"]);
    folder.run(TEST, 1, &["at start-up: --audit-from 2"]);
    folder.write("a.script", "wait 9\nreset\nwait 9");
    folder.run("audit game.gba --script a.script --skip 2", 0, &["frames:           14"]);
    folder.run(&format!("{TEST} --audit-from 2"), 0, &[]);
}

#[test]
fn cycles_have_a_ceiling() {
    let folder = with_script(&tearing(), "audit off\nwait 3\nwait 5\nexpect cycles 96");
    folder.run(TEST, 0, &[]);
    folder.write("a.script", "audit off\nwait 3\nwait 5\nexpect cycles 95");
    folder.run(TEST, 1, &["line 4: frame 3 took 96 cycles, over the 95 allowed"]);
}

#[test]
fn an_expectation_that_the_boot_fails_says_how_to_leave_the_boot_out() {
    let mut asm = Asm::at(IWRAM);
    asm.work(150_000).display(0).forever(|asm| asm.sleep_until(50).work(100).sleep_until(161));
    let check = |script: &str, code| with_script(&asm, script).run(TEST, code, &[]);
    for (expectation, wait) in [("cycles 20000", "wait 3"), ("no lag", "wait 2")] {
        for before in ["", "wait 200\nreset\n"] {
            let text = check(&format!("{before}wait 60\nexpect {expectation}"), 1);
            assert!(text.contains("start-up") && text.contains(&format!("`{wait}`")), "{text}");
        }
        check(&format!("{wait}\nwait 57\nexpect {expectation}"), 0);
    }
    let text = check("wait 60\nexpect cycles 100", 1);
    assert!(text.contains("start-up") && text.contains("frame 59 fails too"), "{text}");
    assert!(!check("wait 30\nwait 30\nexpect cycles 100", 1).contains("start-up"));
}

#[test]
fn a_frozen_picture_is_not_moving() {
    let check = |steps: &str, code, text| {
        with_script(&key_display(), &format!("wait 3\n{steps}")).run(TEST, code, &[text]);
    };
    check("wait 9\nexpect moving", 1, "line 3: the picture stood still for 9 of 9 frames");
    check("press A 20 times\nexpect moving\nexpect moving every 2", 0, "");
    check("press A 20 times\nexpect moving every frame", 1, "stood still for 1 of 80");
    check("hold A 30\nexpect moving", 0, "");
    check("hold A 31\nexpect moving", 1, "stood still for 30 of 31");
}

#[test]
fn a_reset_boots_again_and_the_log_can_be_printed() {
    let folder = with_script(&key_display(), "wait 2\npress A\nreset\nwait 2\nexpect log scene");
    folder.run(&format!("{TEST} --log"), 0, &["a: frame 0: Scene: One\na: frame 6: Scene: One"]);
    let json = folder.run("audit game.gba --script a.script --log --json", 0, &["frame 6: Scene"]);
    assert!(serde_json::from_str::<Value>(&json).is_ok());
}

#[test]
fn a_bios_file_is_used_or_refused() {
    let folder = with_script(&logs_on_our_bios(), "wait 2\nexpect log ours");
    folder.write("bios.bin", bios());
    folder.run(TEST, 1, &["`ours` was not logged"]);
    folder.run(&format!("{TEST} --bios bios.bin"), 0, &[]);
    folder.run("audit game.gba --script a.script --bios bios.bin", 0, &[]);

    folder.write("large.bin", [bios(), vec![0; 0x4000]].concat());
    for (file, cause) in [("large.bin", "16384"), ("a.script", "vectors"), ("no.bin", "os error")] {
        folder.run(&format!("audit game.gba --bios {file}"), 2, &[file, cause]);
    }
}

#[test]
fn a_script_that_fails_blesses_nothing() {
    let good = Screen::from_fn(|x, _| x as u16);
    for (rom, rest) in [
        (key_display(), "expect log never"),
        (key_display(), "shot b\nhold A 2\nshot b"),
        (tearing(), ""),
    ] {
        let folder = with_script(&rom, &format!("wait 3\nshot a\n{rest}"));
        good.save(folder.path("a.png")).unwrap();
        folder.run(&format!("{TEST} --bless"), 1, &[]);
        assert_eq!(Screen::open(folder.path("a.png")).unwrap(), good);
    }
}

#[test]
fn a_shot_finds_its_golden_in_any_letter_case() {
    let folder = with_script(&key_display(), "wait 3\nshot Title");
    Screen::from_fn(|_, _| 0).save(folder.path("Title.png")).unwrap();
    folder.run(&format!("{TEST} --bless"), 0, &[]);
    folder.run(TEST, 0, &[]);
    assert_eq!(Screen::open(folder.path("Title.png")).unwrap().pixel(0, 0), 0x3FF);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}
