//! Plays random plans as a back end would, on both, and compares each line with the claims.

extern crate std;

use std::{boxed::Box, vec::Vec};

use fastrand::Rng;

use super::{Backend, Plan, Run, cut};
use crate::{
    Alpha, Blend, Colour, Fade, Layer, Layers, LineTable, Target, Value, table::RESTING_ROW,
};

/// What a readable register holds where no claim has it.
const GAMES: u16 = 0x0BAD;

/// Claims that tend to be on adjacent registers and on the same lines, as DMA likes them.
fn random_table(random: &mut Rng) -> Box<LineTable> {
    fn put<V: Value>(
        table: &mut LineTable,
        random: &mut Rng,
        lines: [i32; 2],
        target: Target<V>,
        make: fn(i32) -> V,
    ) {
        let (lines, first, from) = (lines[0]..lines[1], random.i32(..), random.i32(-5..160));
        let value_at = |line: i32| make(first.wrapping_add(line * 3));
        match random.u8(..5) {
            0 => target.hold(table, lines, value_at(0)),
            1 => target.write_varying(table, lines, from..from + 20, |mut cells| {
                cells.fill_with(value_at)
            }),
            _ => target.drive(table, lines, value_at),
        }
    }
    let (mut table, mut lines, mut next) = (Box::new(LineTable::new()), [0, 160], 0);
    for _ in 0..random.u8(1..=20) {
        if random.u8(..3) == 0 {
            lines[0] = random.i32(-20..170);
            lines[1] = lines[0] + random.i32(0..150);
        }
        next = if random.u8(..4) == 0 { random.u8(..31) } else { (next + 1) % 31 };
        let layer = Layer::new(next / 2 % 4, (100, 200));
        match next {
            0..8 if next % 2 == 0 => {
                put(&mut table, random, lines, layer.scroll_x().summed(), |n| n)
            }
            0..8 => put(&mut table, random, lines, layer.scroll_y().summed(), |n| n),
            8 => put(&mut table, random, lines, Target::blend(), |n| {
                Blend::darken([Layers::BG0, Layers::BG1][n as usize & 1])
            }),
            9 => put(&mut table, random, lines, Target::alpha(), |n| Alpha::new(n & 15, 3)),
            10 => put(&mut table, random, lines, Target::fade(Fade::FULL), |n| Fade::new(n & 15)),
            _ => put(&mut table, random, lines, Target::background_colour(next), |n| {
                Colour::from_bits(n as u16)
            }),
        }
    }
    table
}

fn resting(table: &LineTable, column: usize) -> u16 {
    let claim = &table.claims()[column];
    if claim.register().is_readable() {
        GAMES
    } else {
        table.store.halfwords(claim.place())[RESTING_ROW]
    }
}

/// A column's value on each line, by the claims alone.
fn claimed(table: &LineTable, column: usize) -> Vec<u16> {
    let value_at = |line| match table.claim_at(table.claims()[column].register(), line) {
        Some(claim) => table.store.halfwords(claim.place())[claim.row_of(line)],
        None => resting(table, column),
    };
    (0..160).map(value_at).collect()
}

/// The same, by what the burst and then the handler write in each HBlank.
fn played(table: &LineTable, plan: &Plan, column: usize) -> Vec<u16> {
    let (claim, bit, burst) = (&table.claims()[column], 1 << column, &plan.burst);
    let cells = table.store.halfwords(claim.place());
    let on_top = table.claim_at(claim.register(), 0).is_some();
    let mut values = std::vec![if on_top { cells[0] } else { resting(table, column) }];
    let (mut runs, mut streamed) = (plan.runs().iter().peekable(), 0);
    let mut bursting = burst.lines().start == 0;
    for line in 1..160 {
        let run = runs
            .next_if(|run| run.line() == line)
            .copied()
            .unwrap_or(Run { streamed, ..Run::EMPTY });
        streamed = run.streamed;
        bursting |= run.head & Run::STARTS_BURST != 0;
        let mut value = values[line - 1];
        if bursting && burst.set & bit != 0 {
            let lane = usize::from(claim.register().0 - burst.first.0);
            value = table.store.halfwords(burst.place)[line * usize::from(burst.columns) + lane];
        }
        bursting &= run.head & Run::ENDS_BURST == 0;
        let ours = run.streamed & !burst.set | (run.held | run.rested) & !burst.edges();
        assert!(plan.columns.load(table.claims(), ours).fits(plan.room()), "line {line} is late");
        if ours & bit != 0 {
            value = if run.rested & bit != 0 { resting(table, column) } else { cells[line] };
        }
        values.push(value);
    }
    values
}

#[test]
fn both_back_ends_give_each_line_its_claims_value() {
    let (mut random, mut plan) = (Rng::with_seed(11), Box::new(Plan::NONE));
    // How many bursts had one column or several, on all lines or on some.
    let mut bursts = [[0; 2]; 2];
    for _ in 0..8000 {
        let seed = random.u64(..);
        for backend in [Backend::Interrupt, Backend::Dma] {
            let mut table = random_table(&mut Rng::with_seed(seed));
            let verdict = table.refusal().and_then(|()| plan.make(&table, backend, cut)).map(drop);
            assert_eq!(verdict, table.check());
            if verdict.is_err() {
                continue;
            }
            assert!(plan.is_for(&table, backend));
            let columns = (0..table.claims().len()).filter(|&index| table.claims()[index].opens);
            let expected: Vec<_> =
                columns.map(|column| (column, claimed(&table, column))).collect();
            plan.complete(&mut table);
            for (column, values) in expected {
                assert_eq!(played(&table, &plan, column), values, "seed {seed}, column {column}");
            }
            if plan.burst.set != 0 {
                assert_eq!(backend, Backend::Dma);
                bursts[usize::from(plan.burst.columns > 1)]
                    [usize::from(plan.burst.lines().len() < 160)] += 1;
            }
        }
    }
    assert!(bursts.as_flattened().iter().all(|&count| count > 10), "{bursts:?}");
}

#[test]
fn a_plan_is_for_no_table_of_another_shape() {
    let table = |top, value| {
        let mut table = Box::new(LineTable::new());
        Target::backdrop().hold(&mut table, top..100, Colour::from_bits(value));
        table
    };
    let mut plan = Box::new(Plan::NONE);
    plan.make(&table(10, 1), Backend::Dma, cut).unwrap();
    assert!(plan.is_for(&table(10, 2), Backend::Dma));
    assert!(!plan.is_for(&table(11, 1), Backend::Dma));
    assert!(!plan.is_for(&table(10, 1), Backend::Interrupt));
    assert!(!plan.is_for(&LineTable::new(), Backend::Dma));
}
