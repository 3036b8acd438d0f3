//! agb's own kinds of map under effects, against their picture's file.

use rasterline_assets::Image;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Keys, Options};

/// Compares some of the ROM's frames with the picture, which `wrap` carries on past its edges. That
/// gets a coordinate, the camera's, and the picture's side.
fn shows_the_picture(keys: Keys, frames: usize, wrap: fn(i32, i32, i32) -> i32) -> Console {
    let picture = Image::open(roms::in_repository("tests/roms/gfx/quilt.png")).unwrap();
    let mut console = Console::boot(&roms::program("maps"), Options::new());
    console.hold(keys);
    for _ in 0..frames {
        // A commit is logged in the VBlank before its picture.
        let logged = console.log().len();
        while console.log().len() == logged {
            console.frame();
        }
        let numbers = console.log()[logged].split(' ').map(|number| number.parse().unwrap());
        let [left, top, reach_x, reach_y]: [i32; 4] = Vec::from_iter(numbers).try_into().unwrap();
        let sway =
            |reach: i32, line: i32| [-reach, reach, reach / 2, -reach / 4][line as usize % 4];
        let screen = console.screen();
        // The first picture's layer is switched on too late for the top lines.
        for (x, y) in (0..240 * 160).map(|n| (n % 240, n / 240)).filter(|_| logged > 0) {
            let column = wrap(left + x + sway(reach_x, y), left, 240) as usize;
            let row = wrap(top + y + sway(reach_y, y + y / 4), top, 160) as usize;
            let pixel = screen.pixel(x as usize, y as usize);
            assert_eq!(Some(pixel), picture.colour(column, row), "({x}, {y}) at ({left}, {top})");
        }
    }
    console
}

#[test]
fn a_frame_shows_agbs_infinite_map_at_its_own_scroll() {
    shows_the_picture(Keys::NONE, 30, |at, _, side| at.rem_euclid(side));
}

#[test]
fn a_scrolled_map_has_no_holes_within_its_margin() {
    let wrap =
        |at: i32, camera, side| (if at < 0 && camera >= 0 { -1 - at } else { at }).rem_euclid(side);
    for keys in [Keys::B, Keys::UP] {
        shows_the_picture(Keys::A | keys, 60, wrap);
    }
    let console = shows_the_picture(Keys::A, 150, wrap);
    let map = 0x0600_0000 + 2048 * u32::from(console.read_u16(0x0400_0008) >> 8 & 31);
    let entries = console.read(map, 4096).chunks(2).filter(|entry| entry != &[0, 0]).count();
    assert!((34 * 24..=35 * 25).contains(&entries), "{entries} cells hold a tile");
}

#[test]
fn a_mirrored_fill_has_no_holes() {
    let mirror = |at: i32, _, side: i32| if at < 0 { -1 - at } else { at.min(2 * side - 1 - at) };
    for keys in [Keys::NONE, Keys::UP] {
        shows_the_picture(Keys::START | keys, 3, mirror);
    }
}
