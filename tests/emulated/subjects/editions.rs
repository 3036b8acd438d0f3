//! The three images, and the conditions of a real cartridge.

use fastrand::Rng;
use rasterline_emulated::{CHANGE_FRAMES, Console, PLACES, roms};
use rasterline_runner::{Keys, Options, Screen};

use crate::cartridge::{heap_reach, mash, work_ram};

const WAITCNT: u32 = 0x0400_0204;
const EWRAM: usize = 256 * 1024;

fn image(name: &str) -> Vec<u8> {
    std::fs::read(roms::in_repository(format!("target/{name}.gba"))).unwrap()
}

/// Plays every variant of some scenes, and returns screens from each.
fn tour(console: &mut Console, places: &[(&str, usize)], patience: u32) -> Vec<Screen> {
    let mut screens = Vec::new();
    console.wait(patience);
    for (scene, variants) in places {
        for variant in 0..*variants {
            assert_eq!(console.scene_name(), Some(*scene));
            for keys in [
                Keys::NONE,
                Keys::RIGHT | Keys::A,
                Keys::DOWN | Keys::B,
                Keys::SELECT,
                Keys::SELECT | Keys::UP,
            ] {
                console.hold(keys);
                console.wait(40);
                screens.push(console.screen());
            }
            console.hold(Keys::NONE);
            console.wait(2);
            console.press(Keys::SELECT);
            console.press(if variant + 1 < *variants { Keys::START } else { Keys::R });
            console.wait(patience);
        }
    }
    screens
}

#[test]
fn slow_every_header_has_the_logo_the_title_the_code_and_the_complement() {
    for name in ["rasterline", "rasterline-slow-cart", "rasterline-multiboot"] {
        let image = image(name);
        assert_eq!(image[3], 0xEA, "it starts with a branch");
        assert_eq!(crc32fast::hash(&image[4..0xA0]), 0xD0BE_B55E, "the logo");
        assert_eq!(&image[0xA0..0xB3], b"RASTERLINE\0\0ZRLE00\x96");
        assert_eq!(image[0xA0..=0xBD].iter().fold(0x19_u8, |sum, &byte| sum.wrapping_add(byte)), 0);
    }
}

#[test]
fn slow_no_image_has_a_builders_path() {
    let checkout = roms::in_repository("").to_string_lossy().into_owned();
    for name in ["rasterline", "rasterline-slow-cart", "rasterline-multiboot"] {
        let text = String::from_utf8_lossy(&image(name)).into_owned();
        for path in [&checkout, ".cargo/", ".rustup/", "/home/", "/root/", "/Users/"] {
            assert!(!text.contains(path), "{name} has {path}");
        }
    }
}

#[test]
fn slow_after_a_dirty_boot_every_scene_gives_the_same_frames() {
    let [clean, dirty] = [false, true].map(|junk| {
        tour(
            &mut Console::boot(&roms::open("target/rasterline.gba"), Options::new().junk(junk)),
            &PLACES,
            CHANGE_FRAMES,
        )
    });
    assert_eq!(clean.iter().zip(&dirty).position(|(clean, dirty)| clean != dirty), None);
}

/// The console panics on a late write.
#[test]
fn slow_at_the_slowest_wait_states_no_write_is_late_on_either_back_end() {
    for dma in [false, true] {
        let mut console =
            Console::boot(&roms::cartridge(), Options::new().slow_cart(true).junk(true));
        console.wait(90);
        crate::panel::set(&mut console, 0, Keys::RIGHT, dma.into());
        tour(&mut console, &PLACES, 90);
        assert!(console.audit().lines_written.as_ref().is_some_and(|lines| *lines.end() >= 159));
    }
}

#[test]
fn slow_the_slow_cart_image_never_sets_fast_wait_states() {
    let mut console = Console::boot(&roms::open("target/rasterline-slow-cart.gba"), Options::new());
    for _ in 0..60 {
        console.frame_undrawn();
        assert_eq!(console.read_u16(WAITCNT), 0);
    }
    tour(&mut console, &PLACES, 90);
    assert_eq!(console.read_u16(WAITCNT), 0);
}

#[test]
fn slow_the_multiboot_image_fits_with_its_heap_and_plays_three_scenes() {
    let rom = roms::open("target/rasterline-multiboot.gba");
    let mut console = Console::boot(&rom, Options::new());
    console.wait(CHANGE_FRAMES);
    let at_boot = work_ram(&console);
    tour(&mut console, &[("floor", 1), ("plane", 1), ("wobble", 6)], 90);
    assert_eq!(console.scene_name(), Some("floor"));
    mash(&mut console, &mut Rng::with_seed(3), 30_000);
    let reach = heap_reach(&console, &at_boot);
    println!("{} bytes, and {reach} with the heap", image("rasterline-multiboot").len());
    assert!(rom.is_multiboot() && reach < EWRAM - 2048);
}
