//! The panel: its fixed rows, its meter, its plot, and that nothing disturbs its text.

use rasterline_assets::Image;
use rasterline_emulated::{Console, PLACES};
use rasterline_runner::{Keys, Options, Screen};

use crate::backdrop::art;

/// Opens the panel, presses `key` some times on a row, and closes it.
pub fn set(console: &mut Console, row: usize, key: Keys, times: usize) {
    console.press(Keys::SELECT);
    (0..row).for_each(|_| console.press(Keys::DOWN));
    (0..times).for_each(|_| console.press(key));
    console.press(Keys::SELECT);
}

fn open(scene: &str, variant: usize, options: Options) -> Console {
    let mut console = Console::scene(scene, variant, options);
    console.press(Keys::SELECT);
    console.wait(60);
    console
}

/// Reads the meter's figures, which end before the `%` at the right of their six tiles.
fn meter(screen: &Screen, font: &Image) -> u32 {
    let paper = screen.pixel(8, 15);
    let is_at = |glyph: u8, left: usize| {
        let (column, row) = (usize::from(glyph - 32) % 16 * 8, usize::from(glyph - 32) / 16 * 8);
        let ink = |x, y| font.colour(column + x, row + y).is_some();
        let width = (0..8).rfind(|&x| (0..8).any(|y| ink(x, y))).unwrap() + 2;
        let is_blank_before = (0..8).all(|y| screen.pixel(left - 1, 8 + y) == paper);
        is_blank_before
            && (0..width)
                .all(|x| (0..8).all(|y| ink(x, y) == (screen.pixel(left + x, 8 + y) != paper)))
    };
    let digits = (28..54).filter_map(|left| (0..10).find(|&digit| is_at(b'0' + digit, left)));
    digits.fold(0, |number, digit| 10 * number + u32::from(digit))
}

#[test]
fn slow_the_meter_is_within_2_points_of_the_runner() {
    let font = art("panel/font");
    for (scene, _) in PLACES {
        let mut console = open(scene, 0, Options::new());
        // By interrupt, by DMA, with effects off, and then with the music off too.
        for keys in [&[][..], &[Keys::RIGHT], &[Keys::RIGHT], &[Keys::DOWN, Keys::RIGHT]] {
            keys.iter().for_each(|&key| console.press(key));
            console.wait(50);
            let (mut metered, mut cycles) = (0, 0);
            for count in 0..176 {
                let frame = console.frame();
                // The meter shows the mean of 16 frames, for the 16 after them.
                cycles += if count < 160 { frame.cycles() } else { 0 };
                metered += if count >= 16 { meter(&console.screen(), &font) } else { 0 };
            }
            let (metered, runner) =
                (f64::from(metered) / 160.0, f64::from(cycles) / 160.0 / 2808.96);
            println!("{scene}: {metered:.1} against {runner:.1}");
            assert!((metered - runner).abs() <= 2.0, "{scene}: {metered} against {runner}");
        }
    }
}

#[test]
fn the_first_row_goes_from_interrupt_to_dma_to_off_and_lasts_across_scenes() {
    let mut console = Console::scene("wobble", 0, Options::new());
    set(&mut console, 1, Keys::RIGHT, 1);
    let mut states = Vec::new();
    for _ in 0..3 {
        console.change(Keys::R);
        console.change(Keys::L);
        let frame = console.frame();
        states.push((frame.lines_written.len() >= 159, frame.dma_cycles > 0));
        set(&mut console, 0, Keys::RIGHT, 1);
    }
    assert_eq!(states, [(true, false), (true, true), (false, false)]);
}

#[test]
fn music_plays_in_every_scene_until_it_is_switched_off() {
    let mut console = Console::scene("floor", 0, Options::new().audio(true));
    let loudest =
        |console: &mut Console| (0..30).flat_map(|_| console.frame_undrawn().audio.concat()).max();
    for (scene, _) in PLACES {
        console.go_to(scene, 0);
        assert!(loudest(&mut console) > Some(10), "{scene}");
    }
    set(&mut console, 1, Keys::RIGHT, 1);
    console.change(Keys::R);
    assert_eq!(loudest(&mut console), None);
    set(&mut console, 1, Keys::LEFT, 1);
    assert!(loudest(&mut console) > Some(10));
}

#[test]
fn switching_the_back_end_costs_no_frame() {
    for (scene, _) in PLACES {
        let mut console = open(scene, 0, Options::new());
        console.take_audit();
        [Keys::RIGHT, Keys::RIGHT, Keys::LEFT, Keys::LEFT]
            .into_iter()
            .for_each(|key| console.press(key));
        assert_eq!(console.audit().lag_frames, 0, "{scene}");
    }
}

#[test]
fn the_first_two_rows_look_the_same_over_every_effect() {
    let rows = |console: &Console| -> Vec<u16> {
        let screen = console.screen();
        (16..32).flat_map(|y| screen.line(y)[8..120].to_vec()).collect()
    };
    let expected = rows(&open("floor", 0, Options::new()));
    for (scene, variants) in PLACES {
        let mut console = Console::scene(scene, 0, Options::new());
        console.press(Keys::A | Keys::B);
        console.press(Keys::SELECT);
        for variant in 0..variants {
            for _ in 0..10 {
                console.wait(13);
                assert!(rows(&console) == expected, "{scene} {variant}");
            }
            console.change(Keys::START);
        }
    }
}

#[test]
fn the_plot_has_a_bar_beside_each_line_of_the_floor() {
    let mut console = Console::scene("floor", 0, Options::new());
    console.hold(Keys::RIGHT);
    console.wait(60);
    console.press(Keys::SELECT);
    console.wait(60);
    let screen = console.screen();
    let paper = screen.pixel(239, 0);
    let lengths: Vec<_> = (0..160)
        .map(|y| screen.line(y)[224..].iter().filter(|&&pixel| pixel != paper).count())
        .collect();
    assert_eq!(lengths[..96], [0; 96]);
    assert!(lengths[96..].is_sorted() && (lengths[96], lengths[159]) == (1, 16), "{lengths:?}");
}

/// The pixels of the row under the cursor, from video memory.
fn chosen_row(console: &Console) -> Vec<u8> {
    let map = 0x0600_0000 + 2048 * u32::from(console.read_u16(0x0400_0008) >> 8 & 31);
    let tile =
        |column: u32, row: u32| u32::from(console.read_u16(map + 64 * row + 2 * column) % 1024);
    // The cursor's tile follows those of the box's side and corner.
    let row = (2..7).max_by_key(|&row| tile(0, row)).unwrap();
    (1..15).flat_map(|column| console.read(0x0600_0000 + 32 * tile(column, row), 32)).collect()
}

/// Holds Left or Right until the row has stopped changing. A row that the scene itself keeps
/// changing is held for as long as the longest range takes.
fn hold_to_the_end(console: &mut Console, key: Keys) {
    console.hold(key);
    // The button starts to repeat after 20 frames, and then does so every 4.
    console.wait_undrawn(16);
    for _ in 0..36 {
        let before = chosen_row(console);
        console.wait_undrawn(12);
        if chosen_row(console) == before {
            break;
        }
    }
}

/// The console panics on a late write, too many sprites or a refused frame.
#[test]
fn slow_every_parameter_goes_to_both_its_ends() {
    let mut places = PLACES.map(|(scene, all)| [(scene, 0), (scene, all - 1)]).concat();
    places.dedup();
    for (scene, variant) in places {
        let mut console = open(scene, variant, Options::new());
        console.take_audit();
        console.press(Keys::DOWN);
        // Each row is left at one end while the rest are tried.
        for (order, step) in
            [([Keys::LEFT, Keys::RIGHT], Keys::DOWN), ([Keys::RIGHT, Keys::LEFT], Keys::UP)]
        {
            for tried in 0..11 {
                console.wait_undrawn(4);
                let before = chosen_row(&console);
                console.press(step);
                console.wait_undrawn(4);
                if chosen_row(&console) == before {
                    assert!(tried > 0, "{scene} {variant} has no parameter");
                    break;
                }
                for key in order {
                    console.press(key);
                    hold_to_the_end(&mut console, key);
                }
                console.hold(Keys::NONE);
            }
        }
        assert_eq!(console.audit().lag_frames, 0, "{scene} {variant}");
    }
}
