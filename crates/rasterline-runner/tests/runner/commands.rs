//! `audit`, `profile`, `shot` and `record`.

use std::{fs::File, io::BufReader};

use rasterline_runner::Screen;
use serde_json::{Value, json};

use crate::{asm::*, workspace::Workspace};

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The width and the pixels of an RGB file.
fn read_png(folder: &Workspace, name: &str) -> (usize, Vec<[u8; 3]>) {
    let file = BufReader::new(File::open(folder.path(name)).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap().width as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn the_audit_names_a_late_write() {
    let folder = Workspace::with_rom(&tearing().elf());
    let first = "frame 1, line 50, cycle 31: BG0HOFS = 0x0009, 32 cycles late";
    folder.run(
        "audit game.gba --frames 31",
        1,
        &[first, "in game::tear", "the worst of 30, in 30 frames from 1 to 30", "-32 cycles"],
    );

    let report = parse(&folder.run("audit game.gba --frames 31 --skip 2 --json", 1, &[]));
    assert_eq!((&report["ok"], &report["smallest_margin"]), (&json!(false), &json!(-32)));
    assert_eq!(report["late_writes"]["count"], 29);
    let write = &report["late_writes"]["first"][0];
    let fields = ["frame", "line", "register", "cycles_late", "function"].map(|name| &write[name]);
    assert_eq!(json!(fields), json!([2, 50, "BG0HOFS", 32, "game::tear"]));
}

#[test]
fn the_audit_passes_a_clean_rom_and_fails_a_crash() {
    let folder = Workspace::with_rom(&key_display().image());
    folder.run("audit game.gba --frames 9 --junk --slow-cart", 0, &["smallest margin:  82"]);

    let folder = Workspace::with_rom(&Asm::at(CARTRIDGE).log(FATAL, "oops").stop().image());
    folder.run("audit game.gba --skip 5", 1, &["crashed in frame 0: oops"]);
    folder.run("shot game.gba", 1, &["oops"]);
    assert!(!folder.path("game.png").exists());
}

#[test]
fn a_profile_has_cycles_functions_and_a_timeline() {
    let folder = Workspace::with_rom(&tearing().elf());
    folder.run("profile game.gba --frames 9 --skip 2", 0, &["0 lag frames", "6  game::tear"]);
    let report =
        parse(&folder.run("profile game.gba --frames 9 --skip 2 --json --timeline t.png", 0, &[]));
    assert_eq!(report["cpu"], json!({ "median": 96, "worst": 96 }));
    assert_eq!(report["functions"][0]["name"], "(BIOS)");
    assert_eq!(report["functions"][1], json!({ "name": "main", "cycles": 23 }));

    // The late write is red: 68 + 50 rows of 4 pixels down, and 31 cycles across.
    let (width, pixels) = read_png(&folder, "t.png");
    assert_eq!(pixels[(60 + 118 * 4) * width + 48 + 31], [255, 48, 64]);
}

#[test]
fn a_shot_is_the_last_frame() {
    let folder = Workspace::with_rom(&key_display().image());
    folder.write("in.script", "wait 3\nhold A 2\nhold B");
    let colour = |flags| {
        folder.run(&format!("shot game.gba --script in.script{flags}"), 0, &["game.png"]);
        Screen::open(folder.path("game.png")).unwrap().pixel(9, 9)
    };
    assert_eq!([colour(""), colour(" --frames 3"), colour(" --frames 9")], [0x3FE, 0x3FF, 0x3FD]);

    folder.run("shot game.gba --frames 3 --scale 2 -o out/big.png", 0, &[]);
    assert_eq!(read_png(&folder, "out/big.png"), (480, vec![[255, 255, 0]; 480 * 320]));
}

#[test]
fn a_recording_stores_only_what_changes_and_keeps_time() {
    // In the bitmap mode, pixel (10, 20) shows the buttons.
    let mut asm = Asm::at(CARTRIDGE);
    asm.display(0x403).set(4, KEYINPUT).set(5, VRAM + 2 * (20 * 240 + 10));
    asm.forever(|asm| asm.ldrh(6, 4).strh(6, 5).sleep_until(161));
    let folder = Workspace::with_rom(&asm.image());
    folder.write("in.script", "wait 63\nhold Right 30");
    folder.run("record game.gba --script in.script --skip 3 --every 3 --scale 2", 0, &["game.gif"]);

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(folder.path("game.gif")).unwrap()).unwrap();
    let pictures = Vec::from_iter(decoder.into_iter().map(Result::unwrap));
    let shapes =
        Vec::from_iter(pictures.iter().map(|p| (p.left, p.top, p.width, p.height, p.delay)));
    assert_eq!(shapes, [(0, 0, 480, 320, 100), (20, 40, 2, 2, 50)]);
    assert_eq!(pictures[0].buffer[4 * (40 * 480 + 19)..][..8], [0, 0, 0, 255, 255, 255, 0, 255]);
    assert_eq!(pictures[1].buffer[..4], [123, 255, 0, 255]);
}

#[test]
fn a_recording_shows_what_flickers_as_half_there() {
    let mut asm = Asm::at(CARTRIDGE);
    asm.display(0).forever(|asm| {
        asm.poke16(PALETTE, 30).sleep_until(161).poke16(PALETTE, 0).sleep_until(161)
    });
    let folder = Workspace::with_rom(&asm.image());
    let reds = |flags| {
        folder.run(&format!("record game.gba {flags}"), 0, &[]);
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let film = options.read_info(File::open(folder.path("game.gif")).unwrap()).unwrap();
        Vec::from_iter(film.into_iter().map(|picture| picture.unwrap().buffer[0] >> 3))
    };
    assert_eq!(["--frames 20", "--frames 20 --skip 2"].map(reds), [[15]; 2]);
    assert_eq!(["--frames 20 --every 2", "--frames 2"].map(reds), [[30]; 2]);
}
