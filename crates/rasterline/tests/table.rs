//! The line table: composition, errors and limits.

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::{ALL_LINES, Affine, AffineLayer, Colour, ErrorKind, Layer, LineTable, Target};

fn colours(table: &mut LineTable, count: u8, lines: std::ops::Range<i32>) {
    for entry in 0..count {
        Target::background_colour(3 * entry).drive(table, lines.clone(), |_| Colour::WHITE);
    }
}

#[test]
fn a_conflict_names_the_register_the_line_and_both_effects() {
    let (mut table, scroll) = (LineTable::new(), Layer::new(2, (0, 0)).scroll_y());
    let first = line!() + 1;
    scroll.hold(&mut table, 10..50, 1);
    scroll.hold(&mut table, 50..90, 2);
    assert!(table.check().is_ok());
    scroll.hold(&mut table, 0..30, 3);
    let error = table.check().unwrap_err();
    assert_eq!(
        (error.kind(), error.register(), error.line()),
        (ErrorKind::Conflict, scroll.register(), 10)
    );
    let text = error.to_string();
    for part in
        ["BG2VOFS", "line 10", &format!("table.rs:{first}"), &format!("table.rs:{}", first + 3)]
    {
        assert!(text.contains(part), "{text}");
    }
    table.clear();
    assert!(table.check().is_ok());
}

#[test]
fn a_line_takes_16_halfwords_or_an_affine_layer_and_12() {
    for (affine, most) in [(false, 16), (true, 12)] {
        let check = |count| {
            let mut table = LineTable::new();
            if affine {
                AffineLayer::new(2, Affine::IDENTITY)
                    .affine()
                    .drive(&mut table, ALL_LINES, |_| Affine::IDENTITY);
            }
            colours(&mut table, count, 40..160);
            table.check().map_err(|error| (error.kind(), error.register(), error.line()))
        };
        assert_eq!(check(most), Ok(()));
        let last = Target::background_colour(3 * most).register();
        assert_eq!(check(most + 1), Err((ErrorKind::LineTooHeavy, last, 40)));
    }
}

#[test]
fn putting_the_games_value_back_counts_toward_a_line() {
    let mut table = LineTable::new();
    colours(&mut table, 16, 0..80);
    Target::sprite_colour(1).hold(&mut table, 80..160, Colour::WHITE);
    assert_eq!(
        table.check().map_err(|error| (error.kind(), error.line())),
        Err((ErrorKind::LineTooHeavy, 80))
    );
}

#[test]
fn a_frame_takes_32_claims() {
    let mut table = LineTable::new();
    for band in 0..33 {
        assert!(table.check().is_ok());
        Target::background_colour(band as u8).hold(
            &mut table,
            4 * band..4 * band + 4,
            Colour::WHITE,
        );
    }
    assert_eq!(table.check().unwrap_err().kind(), ErrorKind::TableFull);
}

#[test]
fn lines_off_the_screen_are_ignored() {
    let (mut table, scroll) = (LineTable::new(), Layer::new(0, (0, 0)).scroll_x());
    scroll.hold(&mut table, i32::MIN..0, 1);
    scroll.hold(&mut table, 160..i32::MAX, 1);
    assert_eq!(table.columns().count(), 0);
    scroll.table(&mut table, -2, &[5, 6, 7]);
    assert_eq!([-1, 0, 1].map(|line| scroll.value(&table, line)), [None, Some(7), None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_12_claims_on_different_registers_fit(claims in prop::collection::vec((0..160, 1..160, any::<bool>()), 12)) {
        let mut table = LineTable::new();
        for ((start, length, held), entry) in claims.into_iter().zip(0..) {
            let (target, lines) = (Target::background_colour(entry), start..start + length);
            if held {
                target.hold(&mut table, lines, Colour::WHITE);
            } else {
                target.drive(&mut table, lines, |_| Colour::WHITE);
            }
        }
        prop_assert!(table.check().is_ok());
    }

    #[test]
    fn claims_conflict_exactly_when_they_share_a_line_and_neither_is_summed(
        claims in prop::collection::vec((0..160, 1..60, -99..99, prop::bool::weighted(0.7)), 1..8),
        game in any::<i32>(),
    ) {
        let (mut table, scroll) = (LineTable::new(), Layer::new(1, (game, 0)).scroll_x());
        for &(start, length, slope, summed) in &claims {
            let target = if summed { scroll.summed() } else { scroll };
            target.drive(&mut table, start..start + length, |line| slope * line / 8);
        }
        let on = |line: i32| claims.iter().filter(move |claim| (claim.0..claim.0 + claim.1).contains(&line));
        let conflict = ALL_LINES.into_iter().any(|line| on(line).filter(|claim| !claim.3).count() > 1);
        prop_assert_eq!(table.check().is_err(), conflict);
        for line in ALL_LINES.filter(|_| !conflict) {
            prop_assert_eq!(scroll.value(&table, line), on(line).map(|claim| claim.2 * line / 8).reduce(|a, b| a + b));
        }
    }
}
