//! Gradients that change, and tints, against their formulas in floating point.

use fastrand::Rng;
use rasterline::prelude::*;

fn any_colour(random: &mut Rng) -> Colour {
    Colour::from_bits(random.u16(..))
}

fn any_stops(random: &mut Rng, most: usize) -> Vec<(i32, Colour)> {
    let mut line = random.i32(-120..100);
    let count = random.usize(1..=most);
    let mut next = || {
        line += random.i32(1..400 / count as i32);
        (line, any_colour(random))
    };
    (0..count).map(|_| next()).collect()
}

/// A channel's exact level on a line. Beyond the stops it is the nearest one's.
fn level(stops: &[(i32, Colour)], line: i32, channel: usize) -> f64 {
    let of = |stop: &(i32, Colour)| f64::from(stop.1.channels()[channel]);
    match (stops.iter().rfind(|stop| stop.0 <= line), stops.iter().find(|stop| stop.0 > line)) {
        (Some(above), Some(below)) => {
            let share = f64::from(line - above.0) / f64::from(below.0 - above.0);
            of(above) + (of(below) - of(above)) * share
        }
        (above, below) => of(above.or(below).unwrap()),
    }
}

#[test]
fn a_gradient_of_few_stops_or_many_rounds_its_exact_levels() {
    let mut random = Rng::with_seed(5);
    for case in 0..2000 {
        let stops = any_stops(&mut random, 12);
        let (gradient, gains) = match case % 2 {
            0 => (Gradient::new(&stops), [0.5, 0.5]),
            _ => (Gradient::dithered(&stops), [0.25, 0.75]),
        };
        let (mut frame, top) = (LineTable::new(), random.i32(-50..50));
        gradient.on(top..160).show(&mut frame, Target::backdrop());
        for line in ALL_LINES {
            let is_reached = line >= top.max(stops[0].0) && line <= stops[stops.len() - 1].0;
            let rounded =
                |channel| (level(&stops, line, channel) + gains[line as usize % 2] + 1e-9) as i32;
            let expected = is_reached.then(|| Colour::rgb(rounded(0), rounded(1), rounded(2)));
            assert_eq!(Target::backdrop().value(&frame, line), expected, "{stops:?}, line {line}");
            assert_eq!(gradient.on(top..160).colour_at(line), expected);
        }
    }
}

#[test]
fn the_longest_gradient_does_not_overflow() {
    let long =
        Gradient::dithered(&[(-10_000, Colour::rgb(31, 0, 31)), (10_000, Colour::rgb(0, 31, 31))]);
    assert_eq!(long.colour_at(0), Some(Colour::rgb(15, 15, 31)));
    assert_eq!(long.colour_at(1), Some(Colour::rgb(16, 16, 31)));
}

#[test]
fn a_fade_between_gradients_follows_the_mix_of_their_levels() {
    let mut random = Rng::with_seed(6);
    for _ in 0..500 {
        let [from, to] = [(); 2].map(|()| any_stops(&mut random, 12));
        let (ends, share) =
            ([&from, &to].map(|stops| Gradient::dithered(stops)), random.i32(0..=32));
        let mixed = ends[0].mix(&ends[1], Num::from_raw(8 * share));
        for line in ALL_LINES {
            let [first, last] = ends.map(|end| end.colour_at(line));
            let Some(colour) = mixed.colour_at(line) else {
                assert_eq!([first, last], [None; 2]);
                continue;
            };
            match share {
                0 => assert!(first.is_none_or(|first| first == colour)),
                32 => assert!(last.is_none_or(|last| last == colour)),
                _ => {}
            }
            for channel in 0..3 {
                let [from, to] = [&from, &to].map(|stops| level(stops, line, channel));
                let exact = from + (to - from) * f64::from(share) / 32.0;
                // It is rounded twice, each time by up to three quarters of a level.
                assert!((f64::from(colour.channels()[channel]) - exact).abs() <= 1.5);
            }
        }
    }
}

#[test]
fn a_tint_gives_the_nearest_level_to_its_formula() {
    let mut random = Rng::with_seed(7);
    for _ in 0..20_000 {
        let [colour, light, haze] = [(); 3].map(|()| any_colour(&mut random));
        let share = random.i32(-20..280);
        let tinted = PaletteTint::new(light).hazy(haze, Num::from_raw(share)).colour(colour);
        for channel in 0..3 {
            let [level, light, haze, tinted] =
                [colour, light, haze, tinted].map(|colour| f64::from(colour.channels()[channel]));
            let lit = level * light / 31.0;
            let exact = lit + (haze - lit) * f64::from(share.clamp(0, 256)) / 256.0;
            assert!((tinted - exact).abs() <= 0.505, "{tinted} for {exact}");
        }
        assert_eq!(PaletteTint::NONE.colour(colour), colour);
    }
}

#[test]
fn a_haze_that_fades_in_keeps_its_own_colour() {
    let mist = PaletteTint::NONE.hazy(Colour::WHITE, num!(0.5));
    assert_eq!(PaletteTint::NONE.mix(&mist, num!(0.5)), mist.hazy(Colour::WHITE, num!(0.25)));
    assert_eq!(mist.mix(&PaletteTint::NONE, num!(1)).colour(Colour::BLACK), Colour::BLACK);
}
