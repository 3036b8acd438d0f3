//! Sprites by line and the multiplexer: a model of OAM for the random test, and whole pictures.

use std::collections::BTreeMap;

use rasterline::LineTable;
use rasterline_emulated::{Console, roms};
use rasterline_runner::{Frame, Options};

use crate::scenarios::{
    shuffle::{Step, affine},
    sprites::{CROWD, ENTRIES, MATRIX, On},
};

/// How a frame's OAM differs from a step of the `shuffle` ROM, with its effects or `paused`.
pub fn oam_fault(step: Step, paused: bool, frame: &Frame) -> Option<String> {
    (0..160)
        .find_map(|line| line_fault(step, paused, frame, line))
        .or_else(|| crowd_fault(step, paused, frame))
}

/// mGBA has on each line what a console shows on the next.
fn line_fault(step: Step, paused: bool, frame: &Frame, line: i32) -> Option<String> {
    let terms = |m: rasterline::Matrix| [m.a, m.b, m.c, m.d].map(|term| term.to_raw() as u16);
    let mut sprites = [0, 1].map(|index| step.sprite(index)).map(|(look, at)| look.attributes(at));
    let mut matrix = terms(step.sprite_matrix());
    let is_on = |lines: &std::ops::Range<i32>| !paused && line < 159 && lines.contains(&(line + 1));
    for claim in step.sprite_claims().filter(|claim| is_on(&claim.lines)) {
        let offset = claim.offset(line + 1);
        let add = |bits: &mut u16, low: u32, width: u32| {
            let number = i32::from(*bits >> low) % (1 << width);
            let change = (number + offset).rem_euclid(1 << width) - number;
            *bits = (i32::from(*bits) + (change << low)) as u16;
        };
        match claim.on {
            On::Y(index) => add(&mut sprites[index][0], 0, 8),
            On::X(index) => add(&mut sprites[index][1], 0, 9),
            On::Tile(index) => add(&mut sprites[index][2], 0, 10),
            On::Palette(index) => add(&mut sprites[index][2], 12, 4),
            On::Term(term) => add(&mut matrix[term], 0, 16),
            On::Matrix => matrix = terms(affine(offset).matrix),
        }
    }
    let oam = &frame.lines[line as usize].oam;
    let actual = (
        ENTRIES.map(|entry| [0, 1, 2].map(|at| oam[4 * usize::from(entry) + at])),
        [3, 7, 11, 15].map(|at| oam[16 * usize::from(MATRIX) + at]),
    );
    let claims = || Vec::from_iter(step.sprite_claims());
    (actual != (sprites, matrix))
        .then(|| format!("line {line}: {actual:x?}, not {:x?}: {:?}", (sprites, matrix), claims()))
}

/// On how many lines the frame draws each sprite of the entries from `first` on.
fn lines_drawn(frame: &Frame, first: u8) -> BTreeMap<[u16; 3], i32> {
    let mut drawn = BTreeMap::new();
    for (line, state) in (0u8..).zip(&frame.lines) {
        for &[y, x, tile, _] in &state.oam.as_chunks().0[first.into()..] {
            if y & 0x200 == 0 && line.wrapping_sub(y as u8) < 8 << (x >> 14) {
                *drawn.entry([y, x, tile]).or_default() += 1;
            }
        }
    }
    drawn
}

fn crowd_fault(step: Step, paused: bool, frame: &Frame) -> Option<String> {
    // After a pause the entries keep their last sprites until the next commit.
    if paused {
        return None;
    }
    let (mut drawn, looks, mut missing) = (lines_drawn(frame, CROWD.start), step.looks(), 0);
    for (x, y, look) in step.crowd().into_iter().flatten() {
        let lines = (y + looks[look].size().1).min(160) - y.max(0);
        match drawn.remove(&looks[look].attributes((x, y))) {
            Some(shown) if shown != lines => return Some(format!("({x}, {y}) has {shown} lines")),
            shown => missing += usize::from(shown.is_none()),
        }
    }
    let left_out = step.show_sprites(&mut Box::new(LineTable::new()));
    (missing != left_out || !drawn.is_empty())
        .then(|| format!("{missing} are missing, {left_out} were counted, and {drawn:x?} stray"))
}

#[test]
fn slow_the_benchmark_shows_512_moving_sprites() {
    let mut console = Console::boot(&roms::program("swarm"), Options::new().lines(true));
    console.wait(60);
    for _ in 0..600 {
        let (before, frame) = (console.screen(), console.frame());
        assert_eq!(lines_drawn(&frame, 0).values().sum::<i32>(), 512 * 8);
        assert!(!frame.lagged && !frame.sprites_lag_a_line && console.screen() != before);
    }
}

#[test]
fn slow_on_the_gba_crate_the_picture_is_the_models() {
    let mut console = Console::boot(&roms::program("gba-sprites"), Options::new());
    console.wait(30);
    let model = |time: usize, x: usize, y: usize| {
        // mGBA shows each line's lean one line higher.
        let lean = if y < 95 { (y as isize + 1 - 80) / 2 } else { 0 };
        let in_block = (64..96).contains(&y) && (104..136).contains(&(x as isize - lean));
        let down = (y + 11 - (time + x / 12) % 8) % 11;
        let in_square = (2..10).contains(&(x % 12)) && down < 8 && y >= down;
        [(in_block, 0x131F), (in_square, 0x7E88)]
            .iter()
            .find(|shape| shape.0)
            .map_or(0, |shape| shape.1)
    };
    let times = (0..16).map(|_| {
        console.frame();
        let screen = console.screen();
        let fits = |&time: &usize| {
            screen
                .pixels()
                .iter()
                .enumerate()
                .all(|(at, &pixel)| pixel == model(time, at % 240, at / 240))
        };
        (0..8).find(fits).expect("the picture is one of the model's")
    });
    assert!(Vec::from_iter(times).windows(2).all(|pair| pair[1] == (pair[0] + 1) % 8));
}

#[test]
fn slow_a_bitmap_takes_an_origin_by_line_and_green_swap() {
    let mut console = Console::boot(&roms::program("gba-bitmap"), Options::new().lines(true));
    console.wait(60);
    let bitmap = |x: i32, y: i32| {
        if (0..240).contains(&x) { (x >> 3 | ((x ^ y) & 31) << 5 | y >> 3 << 10) as u16 } else { 0 }
    };
    let (mut swapped_lines, mut shifts) = (0, std::collections::BTreeSet::new());
    for _ in 0..176 {
        let (frame, screen) = (console.frame(), console.screen());
        for (y, line) in (0..).zip(&frame.lines) {
            let (swapped, shift) = (line.register(0x0400_0002) & 1, line.origins[0][0] >> 8);
            let row = if y < 100 { y } else { 199 - y };
            assert!(y >= 100 || shift == 0);
            for x in 0..240 {
                let green = bitmap((x ^ i32::from(swapped)) + shift, row) & 0x03E0;
                let expected = bitmap(x + shift, row) & !0x03E0 | green;
                assert_eq!(screen.pixel(x as usize, y as usize), expected, "({x}, {y})");
            }
            swapped_lines += swapped;
            shifts.insert(shift);
        }
    }
    assert_eq!((swapped_lines, Vec::from_iter(shifts)), (16 * 160, Vec::from_iter(-5..=5)));
}
