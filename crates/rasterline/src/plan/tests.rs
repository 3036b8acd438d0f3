//! Plays random plans as a back end would, on both, and compares each line with the claims.

extern crate std;

use std::{boxed::Box, vec::Vec};

use fastrand::Rng;

use super::{Backend, FastRows, Plan, Run, cut};
use crate::{
    Affine, AffineLayer, Alpha, Blend, Colour, Fade, Layer, Layers, LineTable, Target, Value,
    table::{Place, RESTING_ROW},
};

/// What a readable register holds where no claim has it.
const GAMES: u16 = 0x0BAD;

/// The game's scroll of every background.
const SCROLL: (i32, i32) = (100, 200);

/// Claims that tend to be on adjacent registers and on the same lines, as DMA likes them. Each step of
/// `time` moves each by a few lines.
fn random_table(random: &mut Rng, time: i32) -> Box<LineTable> {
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
    (0..random.u8(..5)).for_each(|layer| table.note_scroll_y(layer, SCROLL.1 as u16));
    let (most, stride) = (random.u8(2..=20), random.u8(1..=2));
    for _ in 0..random.u8(1..=most) {
        if random.u8(..3) == 0 {
            lines[0] = random.i32(-20..170) + time * random.i32(-9..=9);
            lines[1] = lines[0] + random.i32(0..150) + time * random.i32(-9..=9);
        }
        next = if random.u8(..4) == 0 { random.u8(..31) } else { (next + stride) % 31 };
        let layer = Layer::new(next / 2 % 4, SCROLL);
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
    let rows: &[u16] = bytemuck::cast_slice(plan.burst_rows(table));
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
            let row = &rows[line * usize::from(burst.columns)..];
            value = row[lane];
            if burst.bridge != 0 {
                assert_eq!(
                    table.noted(burst.first.plus(burst.bridge.into())),
                    Some(SCROLL.1 as u16)
                );
                assert_eq!(table.claims_on(burst.first.plus(burst.bridge.into())).count(), 0);
                assert_eq!(row[usize::from(burst.bridge)], SCROLL.1 as u16);
            }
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
    let (mut random, mut plans) = (Rng::with_seed(11), [(); 2].map(|()| Box::new(Plan::NONE)));
    plans[1].fast_rows.offer(Some(|| Box::leak(Box::new([0; FastRows::WORDS]))));
    // How many bursts had one column, several, a bridge or fast rows; on all lines or on some.
    let mut bursts = [[0; 2]; 4];
    for round in 0..5000 {
        let (seed, plan) = (random.u64(..), &mut plans[round % 2]);
        for (time, backend) in
            (0..).zip([Backend::Interrupt, Backend::Dma, Backend::Dma, Backend::Dma])
        {
            let mut table = random_table(&mut Rng::with_seed(seed), time);
            let verdict = table.refusal().and_then(|()| plan.make(&table, backend, cut)).map(drop);
            assert_eq!(verdict, table.check());
            if verdict.is_err() {
                continue;
            }
            assert!(plan.is_for(&table, backend));
            let columns = (0..table.claims().len()).filter(|&index| table.claims()[index].opens());
            let expected: Vec<_> = columns
                .map(|column| (column, claimed(&table, column), resting(&table, column)))
                .collect();
            plan.complete(&mut table);
            for (column, values, games) in expected {
                assert_eq!(played(&table, plan, column), values, "seed {seed}, column {column}");
                assert_eq!(resting(&table, column), games, "VBlank puts it back: seed {seed}");
            }
            let burst = &plan.burst;
            assert!(burst.set == 0 || backend == Backend::Dma);
            let is_fast = burst.columns > 1 && burst.place == Place::NONE;
            let kinds = [burst.columns == 1, burst.columns > 1, burst.bridge != 0, is_fast];
            for (counts, is_so) in bursts.iter_mut().zip(kinds) {
                counts[usize::from(burst.lines().len() < 160)] += usize::from(is_so);
            }
        }
    }
    assert!(bursts.as_flattened().iter().all(|&count| count > 10), "{bursts:?}");
}

#[test]
fn dma_turns_to_a_column_that_has_outgrown_its_own() {
    let (mut plan, mut table) = (Box::new(Plan::NONE), Box::new(LineTable::new()));
    let scroll = Layer::new(0, SCROLL).scroll_x();
    for lines in 4..160 {
        table.clear();
        Target::backdrop().drive(&mut *table, 0..20, |line| Colour::rgb(line, 0, 0));
        scroll.drive(&mut *table, 0..lines, |line| line);
        plan.make(&table, Backend::Dma, cut).unwrap();
        assert!(lines <= 56 || plan.burst.first == scroll.register(), "on {lines} lines");
    }
}

#[test]
fn a_table_without_iwram_for_affine_rows_has_less_time_for_others() {
    let most_beside_affine = |is_engines: bool| {
        let mut table = Box::new(LineTable::new());
        if is_engines {
            table.store.allow_iwram(false);
        }
        AffineLayer::new(2, Affine::IDENTITY)
            .affine()
            .drive(&mut *table, 0..160, |_| Affine::IDENTITY);
        let fits = |entry: &u8| {
            Target::background_colour(*entry).hold(&mut *table, 50..60, Colour::WHITE);
            assert_eq!(table.check().is_ok(), table.check_anywhere().is_ok());
            table.check().is_ok()
        };
        (0..16).take_while(fits).count()
    };
    // Nothing here has allowed the affine columns, as `Raster::sparing_iwram` does not.
    assert_eq!([false, true].map(most_beside_affine), [12, 8]);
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
