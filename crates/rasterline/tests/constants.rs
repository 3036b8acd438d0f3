//! Constant tables, on a table that is filled again and again.

use fastrand::Rng;
use rasterline::{ErrorKind, prelude::*};

const MAP: AffineLayer = AffineLayer::new(2, Affine::IDENTITY);

/// Whatever came before, a constant must give what `table` gives on a new table.
#[test]
fn a_constant_is_never_stale() {
    let offsets = &*Vec::from_iter(0..300).leak();
    let fades = &*Vec::from_iter((0..300).map(|n| Fade::new(n % 17))).leak();
    let rows = &*Vec::from_iter((0..300).map(|n| Affine::IDENTITY.lines_down(3 * n))).leak();
    let (mut random, mut choices, mut used) = (Rng::with_seed(9), [0; 10], LineTable::new());
    for step in 0..5000 {
        choices[random.usize(..choices.len())] = random.usize(..3);
        let [before, scroll, line, skip, length, shown, after, summed, ..] = choices;
        let (layer, line) = (Layer::new(1, (scroll as i32, 0)), [-9, 0, 30][line]);
        let (part, fade) = (skip..[90, 200, 300][length], Target::fade(Fade::NONE));
        let mut fresh = LineTable::new();
        used.clear();
        for (table, is_constant) in [(&mut used, true), (&mut fresh, false)] {
            match before {
                1 => Target::backdrop().drive(table, ALL_LINES, |_| Colour::WHITE),
                2 => layer.scroll_x().summed().drive(table, 20..70, |line| line % 7),
                _ => {}
            }
            macro_rules! show {
                ($target:expr, $values:expr) => {
                    match is_constant {
                        true => $target.constant(table, line, &$values[part.clone()]),
                        false => $target.table(table, line, &$values[part.clone()]),
                    }
                };
            }
            if shown != 0 {
                show!(layer.scroll_x(), offsets);
            }
            show!(fade, fades);
            if shown != 1 {
                show!(MAP.affine(), rows);
            }
            if after == 0 {
                layer.scroll_y().drive(table, ALL_LINES, |line| -line);
            }
            if summed == 0 {
                layer.scroll_x().summed().drive(table, 50..80, |line| line);
            }
            if summed == 1 {
                fade.overriding().drive(table, -9..[100, 160, 160][after], |_| Fade::FULL);
            }
            assert!(table.check().is_ok());
        }
        for line in ALL_LINES {
            let values = |table| {
                let scroll = layer.scroll_x().value(table, line);
                (scroll, fade.value(table, line), MAP.affine().value(table, line))
            };
            assert_eq!(values(&used), values(&fresh), "step {step}, line {line}");
        }
    }
}

#[test]
fn a_constant_block_takes_time_only_on_its_own_lines() {
    static COLOURS: [Colour; 32 * 100] = [Colour::WHITE; _];
    let beside = |lines| {
        let mut table = LineTable::new();
        ColourBlock::new(16..48).constant(&mut table, 20, &COLOURS);
        Wave::new(2, 32).on(lines).show(&mut table, Layer::new(0, (0, 0)).scroll_x());
        table.check().map_err(|error| error.kind())
    };
    assert_eq!([0..20, 120..160].map(beside), [Ok(()); 2]);
    assert_eq!([0..21, 119..160].map(beside), [Err(ErrorKind::LineTooHeavy); 2]);
}

#[test]
#[should_panic = "33 colours are not whole rows of 4"]
fn a_constant_block_needs_whole_rows() {
    ColourBlock::new(16..20).constant(&mut LineTable::new(), 0, &[Colour::WHITE; 33]);
}
