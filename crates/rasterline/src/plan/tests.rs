//! Plays random plans as a back end would, on both, and compares each line with what was claimed.

extern crate std;

use std::{boxed::Box, vec::Vec};

use fastrand::Rng;

use super::{
    Backend, Plan,
    budget::{FREE_FOR_DMA, ROOM},
};
use crate::{
    Affine, AffineLayer, Alpha, Blend, Colour, Fade, Layer, Layers, LineTable, Register, Target,
    Value,
    table::{RESTING_ROW, flag},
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
    table.store.is_engines = true;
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

/// A register's value on each line, as the table reads it back.
fn claimed(table: &LineTable, register: Register, resting: u16) -> Vec<u16> {
    let value_at = |line| match table.claim_at(register, line) {
        Some(claim) => table.store.halfwords(claim.place)[claim.lines.cell_of(line)],
        None => resting,
    };
    (0..160).map(value_at).collect()
}

/// The same, by what the handler writes before each line.
fn by_handler(table: &LineTable, register: Register, resting: u16) -> Vec<u16> {
    let mut value = resting;
    let value_at = |line| {
        let mut written = table.written_on(line).filter(|claim| claim.register == register);
        if let Some(claim) = written.next() {
            let has_ended = line == claim.lines.end();
            value = if has_ended { resting } else { table.store.halfwords(claim.place)[line] };
        }
        assert!(written.next().is_none(), "{register} is written twice for line {line}");
        value
    };
    (0..160).map(value_at).collect()
}

#[test]
fn both_back_ends_give_each_line_its_claims_value() {
    // How many frames had a burst of no register, of one, and so on.
    let (mut random, mut bursts) = (Rng::with_seed(11), [0; 5]);
    for time in (0..4).cycle().take(10_000) {
        let (seed, mut plan) = (random.u64(..), Plan::NONE);
        let mut table = random_table(&mut Rng::with_seed(seed), time);
        let Ok(()) = table.check() else { continue };
        let firsts = table.claims().iter().filter(|claim| claim.previous == 0);
        let expected = Vec::from_iter(firsts.map(|claim| {
            let cells = table.store.halfwords(claim.place);
            let resting = if claim.is(flag::READABLE) { GAMES } else { cells[RESTING_ROW] };
            (*claim, resting, claimed(&table, claim.register, resting))
        }));
        plan.make(&mut table, Backend::Dma).unwrap();
        for (claim, resting, values) in expected {
            assert_eq!(by_handler(&table, claim.register, resting), values, "seed {seed}");
            if plan.burst.carries(&claim) {
                let place = plan.burst.places[usize::from(claim.register.0 - plan.burst.first.0)];
                assert!(!claim.is(flag::READABLE) && place == claim.place);
                let (cells, lines) = (table.store.halfwords(place), plan.burst.lines.all());
                let is_read = |line| plan.burst.registers == 1 || lines.contains(&line);
                let by_dma = (0..=160).map(|line| cells[if is_read(line) { line } else { 160 }]);
                assert!(by_dma.eq(values.into_iter().chain([resting])), "seed {seed}");
            }
        }
        let mut carried = (0..plan.burst.registers).map(|at| plan.burst.first.plus(at.into()));
        assert!(carried.all(|register| table.latest_on(register).is_some()), "seed {seed}");
        let stolen =
            if plan.burst.registers == 0 { 0 } else { (plan.burst.cycles() - FREE_FOR_DMA).max(0) };
        assert!(
            (1..160).all(|line| table.load_of(table.written_on(line)).cycles() + stolen <= ROOM)
        );
        bursts[usize::from(plan.burst.registers)] += 1;
    }
    assert!([0, 1, 2, 4].iter().all(|&registers| bursts[registers] > 10), "{bursts:?}");
}

#[test]
fn claims_that_meet_or_overlap_in_any_order_are_written_as_their_sum() {
    let (mut random, scroll) = (Rng::with_seed(5), Layer::new(0, SCROLL).scroll_x());
    for _ in 0..5000 {
        let (mut table, mut expected) = (Box::new(LineTable::new()), [SCROLL.0; 160]);
        for _ in 0..random.u8(2..7) {
            let top = 20 * random.i32(0..8);
            let lines = top..(top + 20 * random.i32(1..4)).min(160);
            let (level, from) = (random.i32(1..50), top + random.i32(0..20));
            let varying = [top..top + 1, from..from + 9, lines.clone()][random.usize(..3)].clone();
            let value_at = |line: i32| level + line.clamp(varying.start, varying.end - 1);
            let overrides = random.u8(..4) == 0;
            let target = if overrides { scroll.overriding() } else { scroll.summed() };
            target.write_varying(&mut *table, lines.clone(), varying.clone(), |mut cells| {
                cells.fill_with(value_at)
            });
            for line in lines {
                let cell = &mut expected[line as usize];
                *cell = value_at(line) + if overrides { SCROLL.0 } else { *cell };
            }
        }
        assert!(table.check().is_ok());
        assert_eq!(
            by_handler(&table, scroll.register(), SCROLL.0 as u16),
            expected.map(|cell| cell as u16)
        );
    }
}

#[test]
fn dma_takes_the_column_that_streams_most_and_never_a_colour() {
    let [layer, other] = [0, 2].map(|index| Layer::new(index, SCROLL));
    for (lines, first) in [(20, other.scroll_y()), (120, layer.scroll_x())] {
        let (mut plan, mut table) = (Plan::NONE, Box::new(LineTable::new()));
        Target::backdrop().drive(&mut *table, 0..130, |line| Colour::rgb(line, 0, 0));
        layer.scroll_x().drive(&mut *table, 0..lines, |line| line);
        other.scroll_y().drive(&mut *table, 50..160, |line| line);
        plan.make(&mut table, Backend::Dma).unwrap();
        assert_eq!((plan.burst.registers, plan.burst.first), (1, first.register()));
    }
}

#[test]
fn a_table_without_iwram_for_affine_rows_has_less_time_for_others() {
    let most_beside_affine = |is_engines: bool| {
        let mut table = Box::new(LineTable::new());
        table.store.is_engines = is_engines;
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
fn the_heaviest_row_is_that_of_a_count_on_every_line() {
    for seed in 0..500 {
        let table = random_table(&mut Rng::with_seed(seed), 0);
        let rows = (1..160).map(|line| table.load_of(table.written_on(line)).cycles());
        let counted = rows.max().filter(|&cycles| cycles <= ROOM);
        assert_eq!(super::check::heaviest_row(&table).ok(), counted, "seed {seed}");
    }
}
