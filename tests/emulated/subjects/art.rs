//! Converted art on the console, against what its files say.

use rasterline_assets::Image;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Keys, Options, Screen};

fn boot(keys: Keys) -> (Console, Image) {
    let mut console = Console::boot(&roms::program("art"), Options::new());
    console.hold(keys);
    console.wait(20);
    console.take_audit();
    (console, Image::open(roms::in_repository("tests/roms/gfx/pond.png")).unwrap())
}

/// The tile that shows in place of `id`, by the animations in `pond.tmx`.
fn tile_at(id: usize, frames: usize) -> usize {
    let milliseconds = frames * 280_896 * 1000 / (1 << 24);
    match (id, milliseconds % 310) {
        (..28, _) => (id + milliseconds / 100 % 2) % 28,
        (28, ..50) => 31,
        (28, 50..60) => 29,
        (29, _) if milliseconds >= 500 => 28,
        _ => 30,
    }
}

#[test]
fn a_streamed_map_plays_its_animations_in_16_and_in_256_colours() {
    let map = std::fs::read_to_string(roms::in_repository("tests/roms/gfx/pond.tmx")).unwrap();
    let csv = map.split("\"csv\">").nth(1).unwrap().split('<').next().unwrap();
    let gids: Vec<usize> = csv.split(',').map(|gid| gid.trim().parse().unwrap()).collect();
    for keys in [Keys::NONE, Keys::A] {
        let (mut console, sheet) = boot(keys);
        let shows = |screen: &Screen, frames: usize| {
            (0..240 * 160).map(|n| (n % 240, n / 240)).all(|(column, y)| {
                let x = column + frames;
                let gid = gids[y / 16 * 17 + x / 16 % 17];
                let id = tile_at((gid & 0xff) - 1, frames);
                let [dx, dy] =
                    [(x, 31), (y, 30)].map(|(at, bit)| (at % 16) ^ ((gid >> bit & 1) * 15));
                let colour = sheet.colour(id % 8 * 16 + dx, id / 8 * 16 + dy);
                screen.pixel(column, y) == colour.unwrap_or(0)
            })
        };
        let first = (1..=20).find(|&frames| shows(&console.screen(), frames)).expect("it shows");
        for frames in first + 1..300 {
            console.frame();
            assert!(shows(&console.screen(), frames), "frame {frames}");
        }
        assert_eq!(console.audit().lag_frames, 0);
    }
}

#[test]
fn a_picture_too_tall_for_a_map_shows_its_top_and_a_tag_plays_in_its_direction() {
    let (mut console, sheet) = boot(Keys::B);
    let screen = console.screen();
    for (x, y) in (0..128 * 160).map(|n| (n % 128, n / 128)) {
        assert_eq!(screen.pixel(x, y), sheet.colour(x, y % 64).unwrap_or(0), "({x}, {y})");
    }
    let mut colours = (0..10).map(|_| {
        console.frame();
        console.screen().pixel(200, 0)
    });
    let (red, green, blue) = (0x001f, 0x03e0, 0x7c00);
    assert!(colours.any(|colour| colour == blue));
    assert!(colours.take(5).eq([green, red, green, blue, green]));
}
