//! Streamed affine maps and viewports, in test ROMs and in the grand tour and the duel.

use std::collections::HashSet;

use fastrand::Rng;
use rasterline_assets::{Image, TiledMap};
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Frame, Keys, LineState, Options, Screen};

use crate::backdrop::{Backdrop, art, channels};
use crate::panel;
use crate::scenarios::course::{SIZE, block, colour};

const VRAM: u32 = 0x0600_0000;

fn boot(program: &str, keys: Keys) -> Console {
    let mut console = Console::boot(&roms::program(program), watching());
    console.hold(keys);
    console.wait(30);
    console.take_audit();
    console
}

fn watching() -> Options {
    Options::new().lines(true).vram(true)
}

/// The ground's weight on a line, in 16ths.
fn weight(line: &LineState) -> i32 {
    (line.register(0x0400_0052) & 31).into()
}

/// The pixel of the map that a line has in column `x`.
fn texel(line: &LineState, x: i32) -> [i32; 2] {
    let steps = [0x0400_0020, 0x0400_0024].map(|step| i32::from(line.register(step) as i16));
    [0, 1].map(|axis| (line.origins[0][axis] + x * steps[axis]) >> 8)
}

/// Asserts that wherever the ground shows, video memory has the colour that `model` gives that
/// pixel of the map, and that the frame wrote none of those entries. Returns how many it wrote.
#[track_caller]
fn assert_streamed(
    console: &Console,
    frame: &Frame,
    model: impl Fn([i32; 2]) -> Option<u16>,
) -> usize {
    let byte = |address: u32| console.read_u16(address & !1).to_le_bytes()[address as usize & 1];
    let map = VRAM + 2048 * u32::from(frame.lines[0].register(0x0400_000C) >> 8 & 31);
    let written: HashSet<_> = frame.vram_writes.iter().map(|write| write.address).collect();
    for line in frame.lines.iter().filter(|line| weight(line) > 0) {
        let mut last = 0;
        for [x, y] in (0..240).map(|x| texel(line, x)) {
            let entry = map + ((y >> 3 & 127) * 128 + (x >> 3 & 127)) as u32;
            if std::mem::replace(&mut last, entry) != entry {
                let place = || format!("frame {}: ({x}, {y})", frame.number);
                assert!(!written.contains(&(entry & !1)), "{} is written as it shows", place());
                let index =
                    byte(VRAM + 64 * u32::from(byte(entry)) + ((y & 7) * 8 + (x & 7)) as u32);
                let shown = (index != 0).then(|| line.palette[usize::from(index)]);
                assert_eq!(shown, model([x, y]), "{} has the wrong tile", place());
            }
        }
    }
    written.iter().filter(|address| (map..map + 0x4000).contains(address)).count()
}

#[test]
fn through_sharp_turns_at_16_px_a_frame_no_tile_is_wrong_or_written_as_it_shows() {
    for (keys, least_sight) in [(Keys::NONE, 430.0), (Keys::A, 430.0), (Keys::B, 385.0)] {
        let mut console = boot("stream", keys);
        let model = |place: [i32; 2]| {
            let [x, y] = [0, 1].map(|axis| place[axis].rem_euclid(16 * SIZE[axis] as i32));
            let is_on_map = keys != Keys::A || [x, y] == place;
            let [x, y] = [x, y].map(|at| at as usize / 8);
            is_on_map.then(|| colour(4 * block(x / 2, y / 2) + 1 + y % 2 * 2 + x % 2))
        };
        for _ in 0..500 {
            let frame = console.frame_undrawn();
            assert_streamed(&console, &frame, model);
            // A line is 240 ÷ 165 times as wide as it is far.
            let line = frame.lines.iter().find(|line| weight(line) > 0).unwrap();
            let ([x0, y0], [x1, y1]) = (texel(line, 0), texel(line, 240));
            assert!(f64::from(x1 - x0).hypot((y1 - y0).into()) * 165.0 / 240.0 > least_sight);
        }
        assert_eq!(console.audit().lag_frames, 0);
    }
}

/// Whether a figure of the standings has its top left corner there.
fn shows_figure(screen: &Screen, figures: &Image, figure: usize, corner: (usize, usize)) -> bool {
    (0..16).flat_map(|y| (4..12).map(move |x| (x, y))).all(|(x, y)| {
        let shown = screen.pixel(corner.0 + x, corner.1 + y);
        figures.colour(16 * figure + x, y).is_none_or(|ink| ink == shown)
    })
}

#[test]
fn slow_the_grand_tour_shows_its_tiled_file_for_a_lap_at_top_speed() {
    let course = TiledMap::open(roms::in_repository("gfx/plane/tour/course.tmx")).unwrap();
    let (course, air) = (course.image().unwrap(), art("plane/tour/air"));
    let model = |[x, y]: [i32; 2]| course.colour(x as usize % 4096, y as usize % 4096);
    let mut console = Console::scene("plane", 2, watching());
    panel::set(&mut console, 2, Keys::RIGHT, 8);
    console.hold(Keys::A);
    let mut written = 0;
    for count in 0..2000 {
        let frame = console.frame();
        written += assert_streamed(&console, &frame, model);
        if count % 50 == 49 {
            // The horizon is on line 45, and the skyline ends 12 lines below that.
            let backdrop = Backdrop::of(&console);
            for (y, line) in frame.lines.iter().enumerate().skip(58) {
                let air = channels(air.colour(0, 160 + y - 45).unwrap());
                let is_right = |x, shown| {
                    let (ground, weight) = (channels(model(texel(line, x)).unwrap()), weight(line));
                    let blend = |c: usize| (ground[c] * weight + air[c] * (16 - weight)) / 16;
                    (0..3).all(|c| (blend(c) - channels(shown)[c]).abs() <= 1)
                };
                assert!(backdrop.all(y as i32, is_right), "frame {}, line {y}", frame.number);
            }
        }
    }
    assert!(written > 100_000 && console.audit().lag_frames == 0);
    assert!(shows_figure(&console.screen(), &art("plane/kart/figures"), 2, (36, 5)), "lap 2");
}

#[test]
fn slow_the_rails_hold_a_wild_driver_and_the_craft_then_finds_its_way_round() {
    let course = TiledMap::open(roms::in_repository("gfx/plane/tour/course.tmx")).unwrap();
    let (mut console, mut random) = (Console::scene("plane", 2, watching()), Rng::with_seed(2));
    for _ in 0..40 {
        let slide = [Keys::NONE, Keys::NONE, Keys::B][random.usize(..3)];
        console.hold([Keys::LEFT, Keys::RIGHT, Keys::NONE][random.usize(..3)] | Keys::A | slide);
        for _ in 0..random.u32(5..70) {
            // The craft hovers over the middle of line 146, to within a pixel.
            let [x, y] = texel(&console.frame_undrawn().lines[146], 120);
            let is_free = |(dx, dy): (i32, i32)| {
                !course.blocks((x + dx) as usize / 16, (y + dy) as usize / 16)
            };
            assert!([(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().any(is_free), "({x}, {y})");
        }
    }
    console.hold(Keys::A);
    let figures = art("plane/kart/figures");
    assert!((0..40).any(|_| {
        console.wait(100);
        shows_figure(&console.screen(), &figures, 2, (36, 5))
    }));
}

#[test]
fn two_viewports_in_one_pose_match_and_their_objects_are_cut_at_the_edges() {
    let [mut split, mut whole, mut deep] =
        [Keys::NONE, Keys::A, Keys::B].map(|keys| boot("viewports", keys));
    let is_object = |pixel: u16| (1..32).contains(&pixel);
    let mut crossings = [0; 2];
    for _ in 0..600 {
        let (number, ..) = (split.frame().number, whole.frame(), deep.frame());
        let (split, whole, deep) = (split.screen(), whole.screen(), deep.screen());
        for y in 0..80 {
            assert_eq!(split.line(y), deep.line(y), "frame {number}, line {y}, in 256 colours");
            assert_eq!(split.line(y), split.line(80 + y), "frame {number}, line {y}");
        }
        // An enlarged object at an edge may be a line higher, and lose a line.
        for (y, x) in (1..79).flat_map(|y| (0..240).map(move |x| (y, x))) {
            let shown = is_object(split.pixel(x, y));
            let agrees = [40, 41].iter().any(|top| is_object(whole.pixel(x, top + y)) == shown);
            assert!(agrees, "frame {number}: ({x}, {y})");
        }
        for (count, y) in crossings.iter_mut().zip([0, 79]) {
            *count += u32::from(split.line(y).iter().any(|&pixel| is_object(pixel)));
        }
    }
    assert!(crossings.iter().all(|&count| count > 50), "{crossings:?}");
}

#[test]
fn slow_each_half_of_the_duel_shows_the_island_under_its_own_sky_and_both_karts_drive_laps() {
    let course = TiledMap::open(roms::in_repository("gfx/plane/kart/course.tmx")).unwrap();
    let (course, air, sky) =
        (course.image().unwrap(), art("plane/kart/air"), art("plane/kart/sky"));
    let mut console = Console::scene("plane", 3, watching());
    console.wait(250);
    for _ in 0..40 {
        console.wait(49);
        let (frame, backdrop) = (console.frame(), Backdrop::of(&console));
        for (top, lines) in [0, 80].into_iter().zip(frame.lines.chunks(80)) {
            // The horizon is on line 26 of each half. The sky goes round twice.
            let [across, down] =
                [0x0400_0020, 0x0400_0024].map(|step| f64::from(lines[30].register(step) as i16));
            let turn = down.atan2(across) / std::f64::consts::TAU * 1024.0;
            for (y, line) in lines.iter().enumerate() {
                let air = air.colour(0, 160 + y - 26).unwrap();
                let colour_at = |x: i32, slip: i32| {
                    let [u, v] = texel(line, x).map(|at| at as usize);
                    let column = (turn as i32 + slip + x - 120).rem_euclid(512) as usize;
                    let ground = course.colour(u, v).filter(|_| y > 26);
                    sky.colour(column, y + 95 - 26).or(ground).unwrap_or(air)
                };
                let is_hazy = y > 26 && weight(line) < 16;
                let fits = |slip| backdrop.shows(top + y as i32, |x| Some(colour_at(x, slip)));
                assert!(
                    is_hazy || (-2..=2).any(fits),
                    "frame {}, line {y} from {top}",
                    frame.number
                );
            }
        }
    }
    let (screen, figures) = (console.screen(), art("plane/kart/figures"));
    assert!([60, 140].iter().all(|&y| shows_figure(&screen, &figures, 2, (36, y))), "lap 2");
    assert_eq!(console.audit().lag_frames, 0);
}
