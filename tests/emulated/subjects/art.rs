//! Converted art on the console, against what its files say.

use rasterline_assets::Image;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Emulator, Keys, Options, Screen};

fn boot(keys: Keys) -> (Console, Image) {
    let mut console = Console::boot(&roms::program("art"), Options::new());
    console.hold(keys);
    console.wait(20);
    console.take_audit();
    (console, picture("pond"))
}

fn picture(name: &str) -> Image {
    Image::open(roms::in_repository(format!("tests/roms/gfx/{name}.png"))).unwrap()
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
fn sprites_show_their_own_palettes_or_256_colours_and_tags_play_as_saved() {
    let (mut console, pond) = boot(Keys::B);
    let (gems, orbs) = (picture("gems"), picture("orbs"));
    // Whether the screen has, at `left`, the square of `side` px whose corner is at `from`.
    let shows = |screen: &Screen, left: usize, side: usize, sheet: &Image, from: (usize, usize)| {
        (0..side * side).map(|n| (n % side, n / side)).all(|(x, y)| {
            screen.pixel(left + x, y) == sheet.colour(from.0 + x, from.1 + y).unwrap_or(0)
        })
    };
    let has_gem =
        |screen: &Screen, left, n: usize| shows(screen, left, 16, &gems, (0, n % 20 * 16));
    let (red, green, blue) = (0x001f, 0x03e0, 0x7c00);
    let first = (0..20).find(|&n| has_gem(&console.screen(), 104, n)).expect("a gem shows");
    // The gems have 20 palettes, so the hardware's banks are reused as they go round.
    for step in first..first + 100 {
        let screen = console.screen();
        assert!(has_gem(&screen, 104, step) && has_gem(&screen, 120, step + 7), "step {step}");
        assert!(shows(&screen, 8, 32, &orbs, (step % 2 * 32, 0)), "step {step}");
        assert!(shows(&screen, 40, 64, &pond, (0, 0)), "step {step}");
        assert_eq!(screen.pixel(0, 0), [blue, green, red, green][step % 4], "step {step}");
        // Its frames differ only in their palette. It runs there, back and there again, and stops.
        let flare = [red, green, blue, green, red, green, blue];
        assert_eq!(screen.pixel(136, 0), flare[(step % 20).min(6)], "step {step}");
        console.frame();
    }
}

#[test]
fn a_picture_that_a_background_cannot_show_is_refused_with_the_reason() {
    for (keys, reason) in
        [(Keys::L, "is 32x640 px"), (Keys::R, "is 32x640 px"), (Keys::START, "other tiles")]
    {
        let mut gba = Emulator::new(&roms::program("art"), Options::new());
        gba.hold(keys);
        let is_clear = |text: &str| text.contains(reason) && text.contains("bin/art.rs");
        let mut frames = (0..600).map(|_| gba.run_frame_undrawn());
        assert!(
            frames.any(|frame| frame.crash().is_some_and(|log| is_clear(&log.text))),
            "{keys:?}"
        );
    }
}

#[test]
fn a_streamed_picture_scrolls_through_all_its_rows() {
    let (mut console, sheet) = boot(Keys::UP);
    let shows = |screen: &Screen, top: usize| {
        let mut places = (0..240 * 160).map(|n| (n % 240, n / 240));
        places.all(|(x, y)| screen.pixel(x, y) == sheet.colour(x % 32, (top + y) % 64).unwrap_or(0))
    };
    let first = (0..64).find(|&top| shows(&console.screen(), top)).expect("it shows");
    for step in 1..=20 {
        console.wait(9);
        assert!(shows(&console.screen(), first + 36 * step), "step {step}");
    }
}

#[test]
fn a_wide_road_does_not_wrap_back_into_view() {
    let (console, _) = boot(Keys::SELECT);
    let (screen, tarmac) = (console.screen(), picture("avenue").colour(208, 0).unwrap());
    for y in 120..160 {
        let is_road = Vec::from_iter((0..240).map(|x| screen.pixel(x, y) == tarmac));
        let stretches = is_road.chunk_by(|a, b| a == b).filter(|run| run[0]).count();
        assert_eq!(stretches, 1, "line {y}");
    }
    // The viewer stops 192 px from the middle of a road of 400.
    assert_eq!([125, 130].map(|x| screen.pixel(x, 159) == tarmac), [true, false]);
}
