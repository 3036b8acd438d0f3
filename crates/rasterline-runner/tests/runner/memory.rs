//! `expect memory` and `wait until`.

use rasterline_runner::Screen;

use crate::{asm::*, workspace::Workspace};

const TEST: &str = "test game.gba --scripts a.script";

/// Counts frames in `game::COUNT` and in the backdrop's colour, and logs `lap` in every eighth.
fn counter() -> Asm {
    let (mut asm, count) = (Asm::at(IWRAM), IWRAM + 0x800);
    asm.function("main")
        .poke32(count + 4, 0xFFFE_0180)
        .display(0)
        .set(4, count)
        .set(5, PALETTE)
        .set(6, 0);
    asm.forever(|asm| {
        // ADD r6, r6, #1; then TST r6, #7, and a branch over the log.
        let after =
            asm.word(0xE286_6001).strh(6, 4).strh(6, 5).word(0xE316_0007).here() + 4 * (1 + 5 * 9);
        asm.branch(0x1, after).log(INFO, "lap").sleep_until(161)
    });
    asm.nops((count - asm.here()) / 4).variable("_ZN4game5COUNT17h0123456789abcdefE", 4);
    asm.variable("mixed", 4).variable("twin", 4).variable("Twin", 4);
    asm
}

#[track_caller]
fn run(command: &str, script: &str, code: i32, texts: &[&str]) -> Workspace {
    let folder = Workspace::with_rom(&counter().elf());
    folder.write("a.script", script);
    folder.run(command, code, texts);
    folder
}

#[test]
fn memory_is_compared_by_symbol_or_address_at_each_width() {
    let lines = [
        "game::COUNT u16 == 5",
        "count U8>4 # any letter case, and no path",
        "0x03000800 u32 <= 0x5",
        "mixed u8 = 128",
        "mixed i8 == -128",
        "mixed u16 != 128",
        "mixed + 2 i16 < -1",
        "mixed+1 u16 == 0xFE01",
        "mixed i32 >= -0x2_0000",
        "Twin u8 == 0",
        "0x0E000000 u8 == 255",
    ];
    run(TEST, &format!("wait 6\nexpect memory {}", lines.join("\nexpect memory ")), 0, &[]);
    for sign in ["!=", "<", ">"] {
        let text = format!("line 2: `COUNT` is 5 (0x5), not {sign} 5");
        for command in [TEST, "audit game.gba --script a.script"] {
            run(command, &format!("wait 6\nexpect memory COUNT u8 {sign} 5"), 1, &[&text]);
        }
    }
}

#[test]
fn a_wrong_place_or_number_is_refused_before_the_run() {
    for (line, cause) in [
        ("expect memory lives u8 == 1", "no symbol `lives`"),
        ("wait until memory TWIN u8 == 1", "could be `twin` at 0x03000808 or `Twin`"),
        ("expect memory 0x03007FFE u32 == 1", "not in the console's memory"),
        ("expect memory mixed u8 == 256", "from 0 to 255"),
        ("expect memory mixed u64 == 1", "no width"),
        ("expect memory mixed == 1", "`memory` takes"),
        ("wait until lunch", "`wait until` takes"),
        ("wait until log lap within 0", "not a whole number"),
    ] {
        for command in [TEST, "audit game.gba --script a.script"] {
            run(command, &format!("wait 999999\n{line}"), 2, &["a.script: line 2", cause]);
        }
    }
    let folder = Workspace::with_rom(&key_display().image());
    folder.write("a.script", "wait 1\nexpect memory lives u8 == 1");
    folder.run(TEST, 2, &["give an ELF file, or an address"]);
}

#[test]
fn a_wait_ends_on_the_frame_that_meets_it() {
    let script =
        "wait until memory count u8 >= 20 within 21 frames\nexpect memory count u8 == 20\nshot a";
    let colour = |folder: Workspace, name| Screen::open(folder.path(name)).unwrap().pixel(0, 0);
    assert_eq!(colour(run(&format!("{TEST} --bless"), script, 0, &[]), "a.png"), 20);
    let script = "wait until memory count u8 == 20";
    assert_eq!(colour(run("shot game.gba --script a.script", script, 0, &[]), "game.png"), 20);
    run("audit game.gba --script a.script", script, 0, &["frames:           21 "]);
    run("audit game.gba --script a.script --skip 21", script, 1, &["leaves none of the 21"]);
    run(&format!("{TEST} --frames 21"), script, 0, &[]);
    run(&format!("{TEST} --frames 20"), script, 1, &["its 21 frames pass the limit"]);
}

#[test]
fn each_wait_for_a_log_line_takes_a_new_one() {
    let script = "wait 10\nwait until log LAP\nexpect memory count u8 == 10\n\
        wait until log \"lap\" within 9 # the second\nexpect memory count u8 == 16\nexpect log lap";
    run(TEST, script, 0, &[]);
}

#[test]
fn a_wait_that_reaches_its_limit_fails_every_command_and_ends_the_script() {
    let script = "wait until memory count u8 >= 20 within 20\nwait 999999\nshot a";
    let text = "line 1: gave up after 20 frames: `count` is 19 (0x13), not >= 20";
    for command in ["test --bless", "audit", "profile", "shot", "record"] {
        let folder = run(&format!("{command} game.gba --script a.script"), script, 1, &[text]);
        assert!(!folder.path("a.png").exists() && !folder.path("game.png").exists());
    }
    run(TEST, "wait until log never", 1, &["after 600 frames: `never` was not logged"]);
    run(TEST, "wait until log \"done within 5\"", 1, &["`done within 5` was not logged"]);
}
