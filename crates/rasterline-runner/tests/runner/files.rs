//! Files that are wrong, and goldens as image editors save them.

use std::fs::{self, File};

use png::{BitDepth, ColorType};
use rasterline_runner::{Emulator, Goldens, Options, Screen};

use crate::{asm::*, workspace::Workspace};

#[test]
fn a_bad_rom_or_script_exits_with_2_from_every_command() {
    let folder = Workspace::with_rom(&key_display().image());
    let elf = key_display().elf();
    folder.write("empty.gba", "");
    folder.write("text.gba", "not a game\n".repeat(100));
    folder.write("short.gba", &key_display().image()[..100]);
    folder.write("cut.elf", &elf[..elf.len() / 2]);
    folder.write("x86.elf", [&elf[..18], &[3], &elf[19..]].concat());
    folder.write("linux.elf", Asm::at(0x1_0000).stop().elf());
    folder.write("huge.gba", key_display().image());
    File::options()
        .write(true)
        .open(folder.path("huge.gba"))
        .unwrap()
        .set_len((32 << 20) + 1)
        .unwrap();
    folder.write("bad.script", "wait 1\npress Z");

    for command in ["test", "audit", "profile", "shot", "record"] {
        for (file, cause) in [
            ("missing.gba", "os error 2"),
            ("empty.gba", "is empty"),
            ("text.gba", "neither a cartridge header"),
            ("short.gba", "100 bytes"),
            ("cut.elf", "cut short"),
            ("x86.elf", "another processor"),
            ("linux.elf", "does not fit"),
            ("huge.gba", "32 MiB"),
        ] {
            folder.run(&format!("{command} {file}"), 2, &[file, cause]);
        }
        folder.run(
            &format!("{command} game.gba --script bad.script"),
            2,
            &["bad.script: line 2: `z`"],
        );
        folder.run(&format!("{command} game.gba --script no.script"), 2, &["no.script"]);
    }
    folder.run("missing.gba", 2, &["missing.gba"]);
    folder.run("audit game.gba --frames 5 --skip 5", 2, &["leaves none"]);
    folder.run("shot game.gba --frames 2 -o game.gba/shot.png", 2, &["game.gba/shot.png"]);
}

#[test]
fn a_damaged_program_is_refused_or_runs_but_never_brings_the_runner_down() {
    let mut seed = 1_u32;
    let mut next = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        seed as usize >> 8
    };
    let mut ran = 0;
    for _ in 0..100 {
        let mut elf = tearing().elf();
        for _ in 0..12 {
            let place = next() % elf.len();
            elf[place] = next() as u8;
        }
        if let Ok(rom) = open(&elf) {
            assert_eq!(frames(&mut Emulator::new(&rom, Options::new()), 2)[1].number, 1);
            ran += 1;
        }
    }
    assert!((10..90).contains(&ran), "{ran}");
}

fn png(width: u32, colour: ColorType, depth: BitDepth, pixel: impl Fn(u8) -> Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 160);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(Vec::from_iter((0..=255).flat_map(|level: u8| [!level; 3])));
        encoder.set_trns(vec![0]);
    }
    let levels = (0..width * 160).map(|place| (place % width % 32 * 255 / 31) as u8);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&Vec::from_iter(levels.flat_map(pixel)))
        .unwrap();
    bytes
}

#[test]
fn a_golden_matches_in_every_kind_of_png() {
    let greys = Screen::from_fn(|x, _| x as u16 % 32 * 0x421);
    let folder = Workspace::with_rom(&[]);
    let check = |bytes: &[u8]| {
        folder.write("golden.png", bytes);
        Goldens::new(folder.path("failures")).check(&greys, folder.path("golden.png"))
    };
    let (eight, sixteen) = (BitDepth::Eight, BitDepth::Sixteen);
    check(&png(240, ColorType::Rgb, eight, |level| vec![level; 3])).unwrap();
    check(&png(240, ColorType::Rgba, eight, |level| vec![level, level, level, 255])).unwrap();
    check(&png(240, ColorType::Rgb, sixteen, |level| vec![level; 6])).unwrap();
    check(&png(240, ColorType::Indexed, eight, |level| vec![!level])).unwrap();
    check(&png(240, ColorType::Grayscale, eight, |level| vec![level])).unwrap();
    check(&png(240, ColorType::GrayscaleAlpha, sixteen, |level| vec![level, level, 255, 255]))
        .unwrap();

    let refused = |bytes: &[u8]| check(bytes).unwrap_err().to_string();
    let grey = |width| png(width, ColorType::Grayscale, eight, |level| vec![level]);
    assert!(refused(&grey(480)).contains("golden.png: it is 480×160"));
    assert!(refused(&grey(240)[..100]).contains("golden.png: not a readable PNG"));
}

#[test]
fn every_colour_survives_saving() {
    let screen = Screen::from_fn(|x, y| (y * 240 + x) as u16);
    let folder = Workspace::with_rom(&[]);
    screen.save(folder.path("new/all.png")).unwrap();
    assert_eq!(Screen::open(folder.path("new/all.png")).unwrap(), screen);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let folder = Workspace::with_rom(b"old");
    let result = rasterline_runner::replace_file(&folder.path("game.gba"), |file| {
        std::io::Write::write_all(file, b"half")?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    assert!(result.is_err());
    assert_eq!(fs::read(folder.path("game.gba")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}
