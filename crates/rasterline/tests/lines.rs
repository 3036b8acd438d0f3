//! The public loops against plain models, and the effects that are little more than a loop.

use std::f64::consts::TAU;

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::effects::{
    Backdrop, Band, Distortion, Drift, FadeBand, Ground, PaletteCycle, Parallax, Wobble,
};
use rasterline::fixnum::{Num, num, vec2};
use rasterline::lines::{Cells, Ramp, quick_sin};
use rasterline::{ALL_LINES, Blend, Colour, Fade, Layer, Layers, LineTable, Target};

fn layer() -> Layer {
    Layer::new(1, (32_700, -20))
}

/// The offsets that a claim on lines −2 to 4 ends with, when it starts as −3, 5, 0, 9, −8.
fn after(change: impl FnOnce(&mut Cells<i32>)) -> [i16; 5] {
    let (mut table, mut offsets) = (LineTable::new(), [0; 5]);
    layer().scroll_x().write(&mut table, -2..5, |mut cells| {
        assert_eq!(cells.lines(), 0..5);
        cells.copy(&[-3_i16, 5, 0, 9, -8, 77]);
        change(&mut cells);
    });
    assert!(layer().scroll_x().read(&table, 0, &mut offsets));
    offsets
}

#[test]
fn each_loop_works_on_offsets_whatever_the_game_s_scroll() {
    assert_eq!(after(|cells| cells.add(&[1, 2, 3, 400, 5])), [-2, 7, 3, 409, -3]);
    assert_eq!(after(|cells| cells.clamp(-4, 6)), [-3, 5, 0, 6, -4]);
    assert_eq!(after(|cells| cells.alternate()), [-3, -5, 0, -9, -8]);
    assert_eq!(after(|cells| cells.part(3..99).alternate()), [-3, 5, 0, -9, -8]);
    assert_eq!(after(|cells| cells.scale(&[1, -1, 3, -3, 300], num!(0.5))), [1, 0, 2, -1, 150]);
    assert_eq!(after(|cells| cells.look_up(&[4_i16, -6], &[1, 0, -9, 2, 999])), [-6, 4, 4, -6, -6]);
    let ramp = Ramp::<8>::new(2, num!(0), num!(-1.5));
    assert_eq!(after(|cells| cells.part(1..4).ramp(ramp)), [-3, 1, 0, -2, -8]);
    assert_eq!(after(|cells| cells.fill_stripes::<2>(|line| line + 1)), [1, 1, 3, 3, -8]);
}

#[test]
fn lines_without_a_cell_are_ignored() {
    let stray = |cells: &mut Cells<i32>| {
        for line in [i32::MIN, -1, 5, i32::MAX] {
            cells.set(line, 1);
            cells.part(line..line.saturating_add(1)).fill(1);
        }
    };
    assert_eq!(after(stray), after(|_| ()));
}

#[test]
fn a_colour_written_directly_reads_back() {
    let (mut table, colours) = (LineTable::new(), [Colour::BLACK, Colour::WHITE]);
    Target::backdrop().write(&mut table, 8..10, |mut cells| cells.look_up(&colours, &[1, 0]));
    let read = [8, 9, 10].map(|line| Target::backdrop().value(&table, line));
    assert_eq!(read, [Some(Colour::WHITE), Some(Colour::BLACK), None]);
}

#[test]
fn quick_sines_are_within_four_thousandths() {
    for phase in (0..=u32::MAX).step_by(99_991) {
        let exact = (f64::from(phase) / 2f64.powi(32) * TAU).sin();
        assert!((f64::from(quick_sin(phase).to_raw()) / 16384.0 - exact).abs() < 0.004);
    }
}

#[test]
fn a_ground_s_rows_are_bresenham_s_at_every_size() {
    let (periods, mut table): (Vec<u16>, _) = ((1..=256).collect(), LineTable::new());
    for (rows, horizon) in (2..=256).flat_map(|rows| (0..159).map(move |horizon| (rows, horizon))) {
        let mut ground = Ground::new(&periods[..rows as usize], [1, 2], &[]);
        ground.horizon = horizon;
        table.clear();
        ground.show(&mut table, layer());
        let (mut offsets, last) = ([0; 160], 159 - horizon);
        layer().scroll_y().read(&table, 0, &mut offsets);
        for line in horizon..160 {
            let row = ((line - horizon) * (rows - 1) + last / 2) / last;
            assert_eq!(layer().scroll().y + line + i32::from(offsets[line as usize]), row);
        }
    }
}

#[test]
fn a_flat_fade_has_its_level_on_every_line() {
    let (mut table, level) = (LineTable::new(), Fade::new(5));
    FadeBand::new(Blend::darken(Layers::ALL), level, level).on(-9..70).show(&mut table);
    let read = [0, 69, 70].map(|line| Target::fade(Fade::NONE).value(&table, line));
    assert_eq!(read, [Some(level), Some(level), None]);
}

#[test]
fn a_palette_cycle_turns_both_ways() {
    let colours = [1, 2, 3, 4].map(Colour::from_bits);
    let bits = |cycle: &PaletteCycle| cycle.entries().map(|(_, c)| c.bits()).collect::<Vec<_>>();
    let mut cycle = PaletteCycle::new(252, &colours, 8);
    assert!(cycle.entries().map(|(entry, _)| entry).eq(252..=255));
    cycle.advance(7);
    assert_eq!(bits(&cycle), [1, 2, 3, 4]);
    cycle.advance(1);
    assert_eq!(bits(&cycle), [2, 3, 4, 1]);
    cycle.speed = -cycle.speed;
    cycle.advance(16);
    assert_eq!(bits(&cycle), [4, 1, 2, 3]);
}

#[test]
fn speeds_are_by_the_frame() {
    let mut parallax = Parallax::new([Band::new(0..9, num!(1))]);
    parallax.speed = num!(-0.75);
    (0..8).for_each(|_| parallax.advance(1));
    assert_eq!(parallax.position, -6);

    let mut wobble = Wobble::GENTLE;
    wobble.speed = num!(0.015625);
    wobble.advance(16);
    assert_eq!(wobble.phase, num!(0.25));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn backdrop(kind in 0..3usize, amplitude in 0..40, phase in 0..0x1_0000, squeeze in -90_000..90_000, top in -20..150, frames in 0..200i32) {
        let distortion = [Distortion::Horizontal, Distortion::Interlaced, Distortion::Vertical][kind];
        let mut swirl = Backdrop::new(distortion, amplitude, 64).on(top..top + 120);
        (swirl.phase, swirl.squeeze) = (Num::from_raw(phase), Num::from_raw(squeeze));
        swirl.drift = Drift { amplitude: num!(0.25), step: Num::from_raw(3), squeeze: Num::from_raw(-50) };
        swirl.advance(frames as u32);
        let mut table = LineTable::new();
        swirl.show(&mut table, layer());
        for line in ALL_LINES {
            let [x, y] = [layer().scroll_x(), layer().scroll_y()].map(|scroll| scroll.value(&table, line).unwrap_or(0));
            prop_assert_eq!(vec2(x, y), swirl.offset_at(line));
            let turns = f64::from(phase + 512 * frames + (1024 + 3 * frames) * line) / 65536.0;
            let s = (f64::from(amplitude) + f64::from(frames) / 4.0) * (turns * TAU).sin();
            let (got, exact) = match distortion {
                Distortion::Interlaced if line % 2 == 1 => (x, -s),
                Distortion::Vertical => (y, s + f64::from((squeeze - 50 * frames) * line) / 65536.0),
                _ => (x, s),
            };
            prop_assert!(!(top..top + 120).contains(&line) || (f64::from(got) - exact).abs() < 0.8);
        }
    }

    #[test]
    fn a_wobble_on_some_lines_is_that_part_of_the_whole(stripe in 1..=4u8, band in 0..30u8, phase in 0..0x1_0000, top in -9..160, count in 0..170) {
        let mut whole = Wobble::RIPPLE;
        (whole.stripe, whole.band_height, whole.phase) = (stripe, band, Num::from_raw(phase));
        let (part, mut table) = (whole.on(top..top + count), LineTable::new());
        part.show(&mut table, layer());
        for line in ALL_LINES {
            let shown = layer().scroll_x().value(&table, line).zip(layer().scroll_y().value(&table, line));
            prop_assert_eq!(shown.map(Into::into), (top..top + count).contains(&line).then(|| whole.offset_at(line)));
        }
    }
}
