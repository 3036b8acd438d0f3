//! The line table: composition, errors and limits.

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::{
    ALL_LINES, Affine, AffineLayer, Colour, ColourBlock, ErrorKind, Layer, LineTable, Look,
    Multiplexer, Target, Window, effects::Spotlight,
};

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

#[test]
fn each_error_names_its_limit_the_amount_and_a_way_out() {
    let text = |show: &dyn Fn(&mut LineTable)| {
        let mut table = LineTable::new();
        show(&mut table);
        table.check().unwrap_err().to_string()
    };
    let scroll = Layer::new(0, (0, 0)).scroll_x();
    let by_line = |table: &mut LineTable, first: usize, lines| {
        ColourBlock::new(first..first + 32).drive(table, lines, |_, _| ())
    };
    for (text, parts) in [
        (
            text(&|table| (0..2).for_each(|_| colours(table, 1, 0..9))),
            ["allows 1 claim", "for 2.", "lines apart"],
        ),
        (
            text(&|table| (0..2).for_each(|_| scroll.hold(table, 0..9, 1))),
            ["allows 1 claim", "for 2.", "summed()"],
        ),
        (
            text(&|table| {
                [20, 30].into_iter().for_each(|y| Spotlight::new((9, y), 9).show(table, Window::W0))
            }),
            ["allows 1 claim", "for 2.", "the other window"],
        ),
        (
            text(&|table| {
                by_line(table, 0, 5..9);
                scroll.drive(table, 0..9, |line| line);
            }),
            ["with a block of colours allows 0 halfwords", "for 1.", "off the line"],
        ),
        (
            text(&|table| colours(table, 19, 5..9)),
            ["allows 16 halfwords", "for 19.", "ColourBlock"],
        ),
        (text(&|table| colours(table, 35, 0..160)), ["allows 32 claims", "for 35.", "one `drive`"]),
        (
            text(&|table| [0, 32].into_iter().for_each(|first| by_line(table, first, 5..9))),
            ["allows 83 cycles", "for 166.", "fewer"],
        ),
        (
            text(&|table| [0, 32].into_iter().for_each(|first| by_line(table, first, 0..160))),
            ["allows 14904 bytes", "for 20736.", "fewer"],
        ),
    ] {
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_commit_and_a_check_anywhere_give_one_account_of_a_heavy_line() {
    let mut table = LineTable::new();
    AffineLayer::new(2, Affine::IDENTITY).affine().drive(&mut table, 40..160, |_| Affine::IDENTITY);
    Multiplexer::<8>::new(&[Look::from_attributes([0; 3])]).show(&mut table);
    ColourBlock::new(16..32).from_line(&mut table, 100, &[Colour::WHITE; 16]);
    Target::backdrop().drive(&mut table, ALL_LINES, |_| Colour::BLACK);
    for error in [table.check(), table.check_anywhere()].map(Result::unwrap_err) {
        let account =
            "with an affine layer and a block of colours and a multiplexer allows 0 halfwords";
        assert!(error.to_string().contains(account), "{error}");
    }
}

#[test]
fn a_block_has_its_entries_to_itself_whichever_comes_first() {
    for (entry, clashes) in [(15, false), (16, true), (17, true), (31, true), (32, false)] {
        let block = |table: &mut LineTable| {
            ColourBlock::new(16..32).from_line(table, 200, &[Colour::WHITE; 16])
        };
        let single = |table: &mut LineTable| {
            Target::background_colour(entry).hold(table, 0..9, Colour::WHITE)
        };
        for order in [[&block as &dyn Fn(&mut _), &single], [&single, &block]] {
            let mut table = LineTable::new();
            order.iter().for_each(|show| show(&mut table));
            let verdict = table.check().map_err(|error| (error.kind(), error.register()));
            let conflict = (ErrorKind::Conflict, Target::background_colour(entry).register());
            assert_eq!(verdict.err(), clashes.then_some(conflict));
        }
    }
}

#[test]
fn a_block_is_spread_further_beside_other_effects() {
    let spread = |others| {
        let (mut table, block) = (LineTable::new(), ColourBlock::new(128..224));
        colours(&mut table, others, 0..160);
        block.from_line(&mut table, 50, &[Colour::WHITE; 96]);
        (block.spread(&table), table.check().is_ok(), table.check_anywhere().is_ok())
    };
    let fits = |lines| (lines, true, true);
    assert_eq!(
        [0, 2, 4, 12, 13].map(spread),
        [fits(3), fits(4), fits(5), fits(48), (0, false, false)]
    );
}

#[test]
fn asking_about_anywhere_counts_effects_that_are_off_the_screen() {
    let verdict = |count| {
        let mut table = LineTable::new();
        colours(&mut table, count, 200..210);
        table.check_anywhere().map_err(|error| error.kind())
    };
    assert_eq!(
        [16, 17, 33].map(verdict),
        [Ok(()), Err(ErrorKind::LineTooHeavy), Err(ErrorKind::TableFull)]
    );

    let mut table = LineTable::new();
    colours(&mut table, 1, 0..10);
    Target::backdrop().hold(&mut table, -20..-10, Colour::WHITE);
    assert_eq!(table.check_anywhere().unwrap_err().kind(), ErrorKind::Conflict);
}

#[test]
fn asking_about_anywhere_finds_a_clash_with_a_block_while_the_colour_is_off_the_screen() {
    for entry in [15, 16, 21, 31, 32] {
        let mut table = LineTable::new();
        Target::background_colour(entry).hold(&mut table, 200..210, Colour::WHITE);
        ColourBlock::new(16..32).from_line(&mut table, 50, &[Colour::WHITE; 16]);
        let clash = (16..32).contains(&entry).then_some(ErrorKind::Conflict);
        assert_eq!(table.check_anywhere().err().map(|error| error.kind()), clash, "{entry}");
    }
}

#[test]
fn asking_about_anywhere_counts_the_memory_of_lines_that_are_off_the_screen() {
    let show = |colours: usize, lines: std::ops::Range<i32>| {
        let mut table = LineTable::new();
        Multiplexer::<1024>::new(&[Look::from_attributes([0; 3])]).at_most(4).show(&mut table);
        ColourBlock::new(32..32 + colours).drive(&mut table, lines.clone(), |_, _| ());
        Target::backdrop().drive(&mut table, lines, |_| Colour::WHITE);
        table
    };
    let kind = |verdict: Result<(), rasterline::Error>| verdict.map_err(|error| error.kind());
    let verdicts = [2, 4, 6, 8, 10, 12].map(|colours| {
        let whole = kind(show(colours, ALL_LINES).check());
        for lines in [200..210, 150..200] {
            assert_eq!(kind(show(colours, lines).check_anywhere()).is_ok(), whole.is_ok());
        }
        whole
    });
    assert!(verdicts.contains(&Ok(())) && verdicts.contains(&Err(ErrorKind::TableFull)));
}

/// Claims on registers of their own: so many affine layers, perhaps a block, and then colours.
fn place(layers: u8, block: bool, claims: &[(i32, i32, bool)]) -> Box<LineTable> {
    let mut table = Box::new(LineTable::new());
    for (&(start, length, held), entry) in claims.iter().zip(0..) {
        let (target, lines) = (Target::background_colour(entry), start..start + length);
        if entry < layers {
            AffineLayer::new(2 + entry, Affine::IDENTITY)
                .affine()
                .drive(&mut table, lines, |_| Affine::IDENTITY);
        } else if block && entry == layers {
            ColourBlock::new(256..320).from_line(&mut table, start, &[Colour::WHITE; 64]);
        } else if held {
            target.hold(&mut table, lines, Colour::WHITE);
        } else {
            target.drive(&mut table, lines, |_| Colour::WHITE);
        }
    }
    table
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn claims_on_one_scroll_add_up_or_conflict_line_by_line(
        // Each group: whether it is summed, how its bands go in, and they.
        groups in prop::collection::vec(
            (prop::bool::weighted(0.8), 0..4_usize, prop::collection::vec((-2..17, 0..5, -99..99), 1..5)),
            1..6,
        ),
        is_sorted in any::<bool>(),
    ) {
        let (mut table, plain) = (LineTable::new(), Layer::new(1, (77, 0)).scroll_x());
        let (mut sums, mut unsummed) = ([None; 160], [0; 160]);
        for (is_summed, way, mut bands) in groups {
            if is_sorted {
                bands.sort();
            }
            let bands = bands.iter().map(|&(top, height, value)| (10 * top..10 * (top + height), value));
            let scroll = if is_summed { plain.summed() } else { plain };
            match way {
                0 => scroll.hold_each(&mut table, bands.clone()),
                1 => bands.clone().for_each(|(lines, value)| scroll.hold(&mut table, lines, value)),
                2 => bands.clone().for_each(|(lines, value)| scroll.drive(&mut table, lines, |line| value + line)),
                _ => bands.clone().for_each(|(lines, value)| {
                    scroll.write_varying(&mut table, lines, 43..95, |mut cells| cells.fill_with(|line| value + line.clamp(43, 94)));
                }),
            }
            for (lines, value) in bands {
                for line in lines.filter(|line| ALL_LINES.contains(line)) {
                    *sums[line as usize].get_or_insert(0) += value + [0, 0, line, line.clamp(43, 94)][way];
                    unsummed[line as usize] += i32::from(!is_summed);
                }
            }
        }
        prop_assert_eq!(table.check().is_ok(), unsummed.iter().all(|&count| count < 2));
        if table.check().is_ok() {
            prop_assert_eq!(Vec::from_iter(ALL_LINES.map(|line| plain.value(&table, line))), sums);
        }
    }

    #[test]
    fn any_32_claims_are_accepted_exactly_if_their_lines_fit(
        layers in 0..=2u8,
        claims in prop::collection::vec((0..160, 1..90, any::<bool>()), 32),
    ) {
        let fits = |line: i32| {
            let writes = |index: usize| {
                let (start, length, held) = claims[index];
                let streams = !held || index < layers.into();
                line == start || line == start + length || streams && (start..start + length).contains(&line)
            };
            let limit = match [0, 1].map(|layer| layer < layers.into() && writes(layer)) {
                [false, false] => 16,
                [true, false] => 12,
                [false, true] => 8,
                [true, true] => 2,
            };
            (layers.into()..32).filter(|&index| writes(index)).count() <= limit
        };
        prop_assert_eq!(place(layers, false, &claims).check().is_ok(), (1..160).all(fits));
    }

    #[test]
    fn effects_that_fit_anywhere_fit_wherever_they_go_and_others_not_where_they_meet(
        layers in 0..=2u8,
        block: bool,
        claims in prop::collection::vec((-60..200, 0..90, any::<bool>()), 2..19),
    ) {
        let anywhere = place(layers, block, &claims).check_anywhere().is_ok();
        let met: Vec<_> = claims.iter().map(|&(.., held)| (50, 50, held)).collect();
        prop_assert_eq!(place(layers, block, &met).check().is_ok(), anywhere);
        prop_assert!(!anywhere || place(layers, block, &claims).check().is_ok());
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

#[test]
fn a_windows_bottom_edge_is_always_one_that_the_beam_meets() {
    use rasterline::{Span, Window};

    let lines = Target::window_lines(Window::W1, Span::new(10, 240));
    assert_eq!(lines, Target::window_lines(Window::W1, Span::new(10, 160)));
    let columns = Target::window_columns(Window::W1, Span::EMPTY);
    for (span, kept) in [((40, 227), (40, 227)), ((40, 228), (40, 160)), ((200, 240), (0, 0))] {
        let (mut table, value) = (LineTable::new(), Span::new(span.0, span.1));
        for target in [lines, columns] {
            target.hold(&mut table, 0..10, value);
            target.drive(&mut table, 10..20, |_| value);
            target.table(&mut table, 20, &[value; 10]);
            target.write(&mut table, 30..40, |mut cells| cells.fill_with(|_| value));
        }
        for line in 0..40 {
            let bounds =
                [lines, columns].map(|target| target.value(&table, line).unwrap().bounds());
            assert_eq!(bounds, [kept, span]);
        }
    }
}
