//! The protocol of agb's test harness.

use rasterline_runner::Screen;

use crate::{asm::*, workspace::Workspace};

/// A ROM with the tests `game::first`, of 1,010 cycles, and `game::second`, which is `body`.
fn suite(body: impl FnOnce(&mut Asm) -> &mut Asm) -> Workspace {
    let clock = 0x04FF_F800;
    let mut asm = Asm::at(IWRAM);
    asm.log(INFO, "Running 2 tests").log(INFO, "game::first...");
    asm.poke16(clock, 0).nops(1000).poke16(clock, 0).log(INFO, "[ok]");
    body(asm.log(INFO, "game::second...").poke16(clock, 0));
    asm.poke16(clock, 0).log(INFO, "[ok]").log(INFO, "Tests finished successfully").stop();
    Workspace::with_rom(&asm.elf())
}

#[test]
fn tests_pass_with_their_cycle_counts() {
    let folder = suite(|asm| asm.work(140_448));
    let lines = [
        "Running 2 tests\ngame::first...[ok: 1010c ≈ 0s ≈ 0% frame]\n",
        "game::second...[ok: 561804c ≈ 0.03s ≈ 200% frame]\nTests finished successfully\n",
    ];
    folder.run("test game.gba", 0, &lines);
    folder.run("game.gba --nocapture", 0, &lines);
    folder.run("game.gba --audit", 0, &lines);
    assert_eq!(folder.run("game.gba --list", 0, &[]), "game::first: test\ngame::second: test\n");
    folder.run("game.gba second", 0, &["Running 2 tests\ngame::second..."]);
}

#[test]
fn a_missing_picture_is_written_and_fails_once() {
    let folder = suite(|asm| {
        asm.poke16(PALETTE, 31).display(0).sleep_until(161).log(INFO, "image:gfx/red.png");
        // What is drawn after the request must not count.
        asm.poke16(PALETTE, 0).sleep_until(161)
    });
    folder.run("game.gba", 1, &["gfx/red.png was missing", "[fail: ", "Tests failed"]);
    assert_eq!(Screen::open(folder.path("gfx/red.png")).unwrap(), Screen::from_fn(|_, _| 31));
    folder.run("game.gba", 0, &[]);

    Screen::from_fn(|_, y| if y == 9 { 0 } else { 31 }).save(folder.path("gfx/red.png")).unwrap();
    folder.run("game.gba", 1, &["differs on line 9", "[fail: "]);
    folder.run("game.gba first", 0, &[]);
    folder.run("game.gba --bless", 0, &[]);
    folder.run("game.gba", 0, &[]);
}

#[test]
fn a_panic_a_crash_or_a_loop_fails_with_the_last_log_lines() {
    let panics = suite(|asm| asm.log(INFO, "so far").log(FATAL, "panicked at here").stop());
    panics.run(
        "game.gba",
        1,
        &["game::second failed", "last log lines:", "  so far\n  panicked at"],
    );

    // BX r2, into nothing.
    let crashes = suite(|asm| asm.set(2, 0x1000_0000).word(0xE12F_FF12));
    crashes.run("game.gba", 1, &["Jumped to invalid address"]);

    let loops = suite(|asm| asm.log(INFO, "stuck").stop());
    loops.run(
        "game.gba --frames 5",
        1,
        &["game::second had not finished after 5 frames", "  stuck"],
    );
}

#[test]
fn the_default_limit_ends_a_rom_that_sleeps_or_restarts_for_ever() {
    suite(|asm| asm.enable(0, 0).halt()).run("game.gba", 1, &["not finished after 3601 frames"]);
    let restarts = suite(|asm| asm.log(INFO, "[ok]").sleep_until(0).branch(0xE, IWRAM));
    restarts.run("game.gba none", 1, &["not finished after 3601 frames"]);
}

#[test]
fn late_writes_fail_only_when_asked() {
    let folder = suite(|asm| asm.stripes().display(BG0).sleep_until(9).poke16(BG0HOFS, 1));
    folder.run("game.gba", 0, &[]);
    folder.run("game.gba --audit", 1, &["line 9", "BG0HOFS"]);
}

#[test]
fn a_test_that_panics_blesses_nothing() {
    let folder = suite(|asm| asm.log(INFO, "image:good.png").log(FATAL, "oops"));
    let good = Screen::from_fn(|x, _| x as u16);
    good.save(folder.path("good.png")).unwrap();
    folder.run("game.gba --bless", 1, &["oops"]);
    assert_eq!(Screen::open(folder.path("good.png")).unwrap(), good);
}
