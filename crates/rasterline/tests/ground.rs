//! The line-scroll ground against a model that never resets its position.

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::{Colour, Layer, LineTable, Target, effects::Ground, fixnum::Num};

const COLOURS: [[Colour; 2]; 1] = [[Colour::WHITE, Colour::BLACK]];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_line_is_that_of_an_unbounded_ground(
        horizon in 0..=158,
        distance in 256..1024,
        moves in prop::collection::vec([-90_000..90_000, -90_000..90_000], 1..12),
    ) {
        let periods = Vec::from_iter(12..116u16);
        let mut ground = Ground::new(&periods, [1, 2], &COLOURS);
        (ground.horizon, ground.distance) = (horizon, Num::from_raw(distance));
        for &[right, forward] in &moves {
            ground.slide(Num::from_raw(right));
            ground.travel(Num::from_raw(forward));
        }
        let [right, forward] = [0, 1].map(|axis| moves.iter().map(|step| f64::from(step[axis]) / 65536.0).sum::<f64>());
        let (mut table, layer) = (LineTable::new(), Layer::new(1, (136, -horizon)));
        ground.show(&mut table, layer);

        prop_assert!(horizon == 0 || layer.scroll_x().value(&table, horizon - 1).is_none());
        for line in horizon..160 {
            let row = line - horizon + layer.scroll_y().value(&table, line).unwrap();
            prop_assert!((f64::from(row) - f64::from(103 * (line - horizon)) / f64::from(159 - horizon)).abs() <= 0.5);

            let (period, offset) = (periods[row as usize], layer.scroll_x().value(&table, line).unwrap());
            let unbounded = (right * f64::from(period) + 0.5).floor() as i32;
            prop_assert_eq!(((unbounded - offset) % i32::from(period), offset), (0, ground.offset_at(line)));

            let squares = 2.0 * (forward + f64::from(distance) / 256.0 * 115.0 / f64::from(period));
            let colours = [1, 2].map(|entry| Target::background_colour(entry).value(&table, line).unwrap());
            let is_swapped = squares.floor().rem_euclid(2.0) == 1.0;
            prop_assert!(colours[0] != colours[1] && ((colours != COLOURS[0]) == is_swapped || (squares - squares.round()).abs() < 0.01));
        }
    }
}
