//! The stock effects' tables against floating-point models of their documented formulas.

use std::f64::consts::TAU;

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::effects::{
    Band, FadeBand, Gradient, MosaicBand, Parallax, Reflection, Shimmer, Spotlight, Wave,
};
use rasterline::fixnum::Num;
use rasterline::{
    ALL_LINES, Angle, Blend, Colour, Fade, Layer, Layers, LineTable, Mosaic, Span, Target, Window,
    maths,
};

fn turns(angle: Angle) -> f64 {
    f64::from(angle.to_raw()) / 65536.0
}

fn sine(turns: f64) -> f64 {
    (turns * TAU).sin()
}

fn layer() -> Layer {
    Layer::new(1, (300, -20))
}

fn angle() -> impl Strategy<Value = Angle> {
    (0..0x1_0000).prop_map(Num::from_raw)
}

#[test]
fn sines_are_within_a_ten_thousandth() {
    for angle in (0..0x1_0000).map(Angle::from_raw) {
        assert!(
            (f64::from(maths::sin(angle).to_raw()) / 16384.0 - sine(turns(angle))).abs() < 1e-4
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn wave(quarters in 0..=400, phase in angle(), step in angle(), top in -20..160, frames in any::<u32>()) {
        let mut wave = Wave::new(Num::from_raw(quarters * 64), 1).on(top..top + 90);
        (wave.phase, wave.step) = (phase, step);
        wave.advance(frames);
        let mut table = LineTable::new();
        wave.show(&mut table, layer().scroll_x());
        for line in ALL_LINES {
            let offset = layer().scroll_x().value(&table, line);
            prop_assert_eq!(offset, (top..top + 90).contains(&line).then(|| wave.offset_at(line)));
            let t = turns(phase) + f64::from(frames) / 64.0 + turns(step) * f64::from(line);
            prop_assert!(offset.is_none_or(|offset| (f64::from(offset) - f64::from(quarters) / 4.0 * sine(t)).abs() < 0.82));
        }
    }

    #[test]
    fn shimmer(amplitude in 0..=64, phase in angle(), step in angle(), top in 0..150i32, count in 1..160i32) {
        let mut haze = Shimmer::new(amplitude).on(top..top + count);
        (haze.phase, haze.step) = (phase, step);
        let mut table = LineTable::new();
        haze.show(&mut table, layer().scroll_y());
        for line in top..(top + count).min(160) {
            let (along, e) = (turns(step) * f64::from(line), f64::from(line - top + 1) / f64::from(count));
            let t = turns(phase) + along;
            let exact = f64::from(amplitude) * e * (5.0 * sine(t) + 3.0 * sine(t + 2.0 * turns(phase) + 0.75 * along)) / 8.0;
            prop_assert_eq!(layer().scroll_y().value(&table, line), Some(haze.offset_at(line)));
            prop_assert!((f64::from(haze.offset_at(line)) - exact).abs() < 0.75);
        }
    }

    #[test]
    fn reflection(surface in 0..=160i32, amplitude in 0..=64, phase in angle(), sway in (0..160i32, 1..80i32)) {
        let mut water = Reflection::new(surface, amplitude);
        water.phase = phase;
        let (mut table, above) = (LineTable::new(), Wave::new(9, 20).on(sway.0..(sway.0 + sway.1).min(surface)));
        above.show(&mut table, layer().scroll_x());
        water.show(&mut table, &[layer()]);
        prop_assert!(table.check().is_ok());
        for line in surface..160 {
            let (d, mirrored) = (f64::from(line - surface), 2 * surface - 1 - line);
            let ripple = f64::from(amplitude) * (d + 16.0) / 96.0 * sine(turns(phase) - 12.0 * d / (d + 32.0));
            let x = layer().scroll_x().value(&table, line).unwrap() - above.offset_at(mirrored);
            prop_assert!(x == water.offset_at(line).x && (f64::from(x) - ripple).abs() < 1.0);
            prop_assert_eq!(layer().scroll_y().value(&table, line), Some(mirrored - line));
        }
    }

    #[test]
    fn a_ripple_adds_to_parallax(position in -9000..9000, rates in [0..512, 0..512]) {
        let mut bands = Parallax::new([Band::new(0..50, Num::from_raw(rates[0])), Band::new(50..120, Num::from_raw(rates[1]))]);
        bands.position = position;
        let (mut table, ripple, scroll) = (LineTable::new(), Wave::new(3, 16).on(30..160), layer().scroll_x());
        bands.show(&mut table, scroll);
        ripple.show(&mut table, scroll.summed());
        for (line, rate) in ALL_LINES.map(|line| (line, match line { ..50 => rates[0], 50..120 => rates[1], _ => 0 })) {
            let exact = (f64::from(position) * f64::from(rate) / 256.0).floor() as i32;
            prop_assert_eq!(scroll.value(&table, line), Some(exact + ripple.offset_at(line)));
        }
    }

    #[test]
    fn gradient(top in -50..100, length in 1..200, ends in [0..0x8000u16, 0..0x8000u16]) {
        let [from, to] = ends.map(Colour::from_bits);
        let mut table = LineTable::new();
        Gradient::new(&[(top, from), (top + length, to)]).show(&mut table, Target::backdrop());
        for line in ALL_LINES {
            let colour = Target::backdrop().value(&table, line);
            prop_assert_eq!(colour.is_some(), (top..=top + length).contains(&line));
            for channel in (0..3).filter(|_| colour.is_some()) {
                let [from, to, level] = [from, to, colour.unwrap()].map(|colour| f64::from(colour.channels()[channel]));
                prop_assert!((from + (to - from) * f64::from(line - top) / f64::from(length) - level).abs() <= 0.5001);
            }
        }
    }

    #[test]
    fn fade_and_mosaic(top in -20..150, count in 2..160, from in 1..=16, to in 1..=16) {
        let (mut table, lines) = (LineTable::new(), top..top + count);
        FadeBand::new(Blend::darken(Layers::ALL), Fade::new(from), Fade::new(to)).on(lines.clone()).show(&mut table);
        MosaicBand::new(from, to).on(lines.clone()).show(&mut table, layer());
        for line in ALL_LINES.filter(|line| lines.contains(line)) {
            let level = Target::fade(Fade::NONE).value(&table, line).unwrap().sixteenths();
            let exact = f64::from(from) + f64::from((to - from) * (line - top)) / f64::from(count - 1);
            prop_assert!((f64::from(level) - exact).abs() <= 0.501);
            prop_assert_eq!(Target::mosaic(Mosaic::NONE).value(&table, line), Some(Mosaic::backgrounds(level, 1)));
        }
    }

    #[test]
    fn spotlight(x in -150..400, y in -150..300, radius in 0..260) {
        let mut table = LineTable::new();
        Spotlight::new((x, y), radius).show(&mut table, Window::W1);
        for line in ALL_LINES {
            let (left, right) = Target::window_columns(Window::W1, Span::EMPTY).value(&table, line).unwrap_or(Span::EMPTY).bounds();
            let inside = |&column: &i32| (f64::from(column - x) + 0.5).hypot(f64::from(line - y) + 0.5) <= radius.into();
            prop_assert!((left..right).eq((0..240).filter(inside)), "line {line}");
        }
    }
}
