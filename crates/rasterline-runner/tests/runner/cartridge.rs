//! The cartridge's save and clock.

use std::fs;

use rasterline_runner::{Emulator, Options, Save};

use crate::{asm::*, workspace::Workspace};

const SAVE: u32 = 0x0E00_0000;
const CLOCK_PINS: u32 = 0x0800_00C4;

/// Adds 1 to the first byte of SRAM: LDRB, ADD, STRB.
fn counts_boots() -> Workspace {
    let mut asm = Asm::at(CARTRIDGE);
    asm.set(0, SAVE).word(0xE5D0_1000).word(0xE281_1001).word(0xE5C0_1000).display(0);
    let folder = Workspace::with_rom(&asm.log(INFO, "Tests finished successfully").stop().image());
    folder.write("old.sav", [7; 32 << 10]);
    folder.write("a.script", "wait 3\nexpect memory 0x0E000000 u8 == 8\nreset\nwait 3");
    folder
}

#[test]
fn a_save_is_read_and_only_its_copy_is_written() {
    let folder = counts_boots();
    for (command, boots) in [
        ("test", 1),
        ("test --scripts a.script", 2),
        ("audit --frames 99", 1),
        ("profile", 1),
        ("shot", 1),
        ("record --script a.script", 2),
    ] {
        folder.run(&format!("{command} game.gba --save old.sav --save-out new.sav"), 0, &[]);
        let mut expected = vec![7; 32 << 10];
        assert!(fs::read(folder.path("old.sav")).unwrap() == expected);
        expected[0] += boots;
        assert!(fs::read(folder.path("new.sav")).unwrap() == expected, "{command}");
        fs::remove_file(folder.path("new.sav")).unwrap();
    }
    folder.run("shot game.gba --frames 3 --save-out new.sav", 0, &[]);
    assert_eq!(fs::read(folder.path("new.sav")).unwrap()[..2], [0, 0xFF]);
}

#[test]
fn a_save_that_is_wrong_or_would_be_lost_is_refused() {
    let folder = counts_boots();
    folder.write("b.script", "wait 3");
    folder.write("no-save.gba", key_display().image());
    for (arguments, cause) in [
        ("audit game.gba --save old.sav --save-out ./old.sav", "would overwrite an input"),
        ("game.gba --save old.sav --save-out old.sav", "would overwrite an input"),
        ("test game.gba --scripts a.script --save-out a.script", "would overwrite an input"),
        ("shot game.gba --save-out game.png", "names the same file"),
        ("audit game.gba --save a.script", "a.script: not a GBA save"),
        ("audit game.gba --save missing.sav", "missing.sav"),
        ("test game.gba --scripts . --save-out new.sav", "one script, and 2 would run"),
        ("audit no-save.gba --frames 3 --save-out new.sav", "used no save memory"),
    ] {
        folder.run(arguments, 2, &[cause]);
    }
    folder.run("audit no-save.gba --frames 3 --save-out new.sav", 2, &["smallest margin"]);
    folder.run("test game.gba --scripts a.script --save-out old.sav", 1, &[]);
    assert!(fs::read(folder.path("old.sav")).unwrap() == [7; 32 << 10]);
}

#[test]
fn a_flash_save_keeps_both_banks_and_drops_mgbas_record_of_the_clock() {
    let mut asm = Asm::at(CARTRIDGE);
    // Choose bank 1, and then write a byte.
    for (command, offset, value) in [(0xB0, 0, 1), (0xA0, 5, 0x12)] {
        asm.poke8(SAVE + 0x5555, 0xAA).poke8(SAVE + 0x2AAA, 0x55).poke8(SAVE + 0x5555, command);
        asm.poke8(SAVE + offset, value);
    }
    let mut bytes = Vec::from_iter((0..(128 << 10) + 16).map(|at: u32| (at % 251) as u8));
    let rom = open(&asm.stop().image()).unwrap().with_save(&Save::from_bytes(&bytes).unwrap());
    let mut gba = Emulator::new(&rom, Options::new());
    assert_eq!(gba.read(SAVE + 1, 2), [1, 2], "a look must not make it SRAM");
    frames(&mut gba, 40);
    bytes[0x1_0005] = 0x12;
    assert!(gba.save().unwrap().bytes() == &bytes[..128 << 10]);
}

/// In frame `when`, reads the clock's seven bytes, and leaves each bit in a halfword of EWRAM.
fn reads_the_clock(when: u32) -> Vec<u8> {
    let mut asm = Asm::at(CARTRIDGE);
    // Leave room for the clock's registers.
    asm.nops(4);
    // The pins are the serial clock (1), data (2) and chip select (4). SUBS r4, r4, #1.
    let top = asm.display(0).set(4, when).here();
    asm.sleep_until(161).word(0xE254_4001).branch(0x1, top);
    asm.poke16(CLOCK_PINS + 4, 1)
        .poke16(CLOCK_PINS + 2, 7)
        .poke16(CLOCK_PINS, 1)
        .poke16(CLOCK_PINS, 5);
    for bit in (0..8).rev().map(|n| 0x65 >> n & 1) {
        asm.poke16(CLOCK_PINS, 4 | bit << 1).poke16(CLOCK_PINS, 5 | bit << 1);
    }
    asm.poke16(CLOCK_PINS + 2, 5);
    for bit in 0..56 {
        asm.poke16(CLOCK_PINS, 4)
            .poke16(CLOCK_PINS, 5)
            .ldrh(2, 0)
            .set(0, EWRAM + 2 * bit)
            .strh(2, 0);
    }
    asm.stop().image()
}

#[test]
fn the_clock_starts_at_a_fixed_time_in_any_time_zone_and_runs_with_the_frames() {
    for (flag, when, bytes) in [
        ("", 1, [0x25, 0x01, 0x01, 3, 0x12, 0x00, 0x00]),
        (" --clock 2031-12-31T23:59:58", 1, [0x31, 0x12, 0x31, 3, 0x23, 0x59, 0x58]),
        (" --clock 2031-12-31T23:59:58", 130, [0x32, 0x01, 0x01, 4, 0x00, 0x00, 0x00]),
    ] {
        let folder = Workspace::with_rom(&reads_the_clock(when));
        let pins = (0..56)
            .map(|bit| (EWRAM + 2 * bit, 4 | (bytes[bit as usize / 8] >> (bit % 8) & 1) << 1));
        let lines =
            String::from_iter(pins.map(|(at, pins)| format!("expect memory {at} u16 == {pins}\n")));
        folder.write("a.script", format!("wait 140\n{lines}"));
        let output = folder
            .command(&format!("test game.gba --scripts a.script{flag}"))
            .env("TZ", "XXX-9")
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
    for time in ["1999-12-31T23:59:59", "2100-01-01T00:00:00", "2025-02-30T00:00:00", "noon"] {
        counts_boots().run(&format!("shot game.gba --clock {time}"), 2, &["from 2000 to 2099"]);
    }
}
