//! The road against a floating-point model, which casts a ray for each line.

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::art::{RoadCourse, RoadObject, RoadStep};
use rasterline::fixnum::{Num, num};
use rasterline::{Colour, Layer, LineTable, Target, effects::Road};

/// The middle of the road: steps ahead, pixels right of the viewer, and pixels below the eye.
type Place = [f64; 3];

struct Model {
    horizon: f64,
    /// At the viewer, and at the end of each step.
    places: Vec<Place>,
}

fn real(number: Num<i32, 8>) -> f64 {
    f64::from(number.to_raw()) / 256.0
}

impl Model {
    fn of(road: &Road) -> Self {
        let (steps, position) = (road.course.steps(), real(road.position));
        let (mut place, mut drift) = ([0.0, -real(road.x), f64::from(160 - road.horizon)], 0.0);
        let mut places = vec![place];
        for n in 0..48 {
            let step = steps[(position as usize + n) % steps.len()];
            let length = if n == 0 { 1.0 - position.fract() } else { 1.0 };
            drift += real(step.curve()) * length;
            place = [
                place[0] + length,
                place[1] + drift * length,
                place[2] - real(step.slope()) * length,
            ];
            places.push(place);
        }
        Self { horizon: road.horizon.into(), places }
    }

    /// The column, the line and the scale.
    fn project(&self, [ahead, right, below]: Place) -> [f64; 3] {
        let scale = 4.0 / (4.0 + ahead);
        [120.0 + right * scale, self.horizon + below * scale, scale]
    }

    /// Where the ray through a height on the screen first meets the road.
    fn cast(&self, y: f64) -> Option<Place> {
        let clearance = |place: Place| place[2] - (y - self.horizon) * (4.0 + place[0]) / 4.0;
        let pair = self.places.windows(2).find(|pair| clearance(pair[1]) <= 0.0)?;
        Some(mix(pair, clearance(pair[0]) / (clearance(pair[0]) - clearance(pair[1]))))
    }

    fn at(&self, ahead: f64) -> Option<Place> {
        if ahead < 0.0 {
            return Some([ahead, self.places[0][1], self.places[0][2]]);
        }
        let pair = self.places.windows(2).find(|pair| pair[1][0] > ahead)?;
        Some(mix(pair, (ahead - pair[0][0]) / (pair[1][0] - pair[0][0])))
    }
}

fn mix(pair: &[Place], part: f64) -> Place {
    [0, 1, 2].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * part)
}

/// Steps with abrupt joins, up to the limits of curve and slope.
fn steps() -> impl Strategy<Value = Vec<RoadStep>> {
    prop::collection::vec((10..30_usize, -2048..=2048, -4096..=4096), 5..8).prop_map(|segments| {
        let steps = segments.into_iter().map(|(length, curve, slope)| {
            vec![RoadStep::new(Num::from_raw(curve), Num::from_raw(slope)); length]
        });
        steps.flatten().collect()
    })
}

fn road_on<'a>(course: RoadCourse<'a>, (position, x, horizon): (i32, i32, i32)) -> Road<'a> {
    let mut road = Road::new(course);
    (road.position, road.x) = (course.wrap(Num::from_raw(position)), Num::from_raw(x));
    road.horizon = horizon;
    road
}

/// Whether a value is within `slack` of the span of some others.
fn is_among(value: f64, others: impl Iterator<Item = f64> + Clone, slack: f64) -> bool {
    others.clone().any(|low| low - slack <= value)
        && others.clone().any(|high| value <= high + slack)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_line_shows_what_its_ray_meets(
        steps in steps(),
        viewer in (0..200_000, -65_536..=65_536, 0..=144),
    ) {
        let mut road = road_on(RoadCourse::new(&steps, &[]), viewer);
        let (model, position, view) = (Model::of(&road), road.position, road.view());
        let (mut table, layer, entry) = (LineTable::new(), Layer::new(1, (0, 0)), Target::background_colour(1));
        view.show(&mut table, layer);
        view.paint(&mut table, entry, &[0, 128].map(|first| std::array::from_fn(|row| Colour::from_bits(first + row as u16))));
        view.show_crests(&mut table, layer, 0);
        prop_assert!(table.check().is_ok());

        for line in 0..160_i32 {
            let row = (line + layer.scroll_y().value(&table, line).unwrap()).rem_euclid(512);
            // A ray that grazes a crest may go either way.
            let rays = [0.1, 0.5, 0.9].map(|down| model.cast(f64::from(line) + down));
            if line < view.top() {
                prop_assert!(row >= 256 && rays[0].is_none(), "line {line}");
                continue;
            }
            prop_assert!(row < 256 && rays[2].is_some(), "line {line}");
            prop_assert_eq!(entry.value(&table, line), Some(Colour::from_bits(row as u16)));
            let middle = 120 - layer.scroll_x().value(&table, line).unwrap();
            prop_assert_eq!(Some(middle), view.middle_at(line));
            let [Some(far), _, Some(near)] = rays else { continue };
            let along = (0..=16).filter_map(|n| model.at(near[0] + (far[0] - near[0]) * f64::from(n) / 16.0));
            let seen = along.clone().map(|place| model.project(place));
            prop_assert!(is_among(f64::from(row % 128 + 1), seen.clone().map(|at| at[2] * 128.0), 0.6), "line {line}");
            let is_gone = middle == -136 && seen.clone().any(|at| (at[0] - 120.0).abs() > 255.0);
            prop_assert!(is_gone || is_among(middle.into(), seen.map(|at| at[0]), 1.5), "line {line}");
            // The viewer's position counts to a 64th of a step.
            let [first, last] = [near[0] - 0.02, far[0] + 0.02].map(|ahead| (real(position) + ahead) as usize);
            prop_assert!((first..=last).any(|step| step % steps.len() % 2 == row as usize / 128), "line {line}");
        }
    }

    #[test]
    fn a_viewport_shows_the_foot_of_the_whole_screen_s_picture_whatever_the_game_s_scroll(
        steps in steps(),
        viewer in (0..200_000, -65_536..=65_536, 0..=144),
        (start, height) in (0..=80, 0..=80),
        scroll in (-600..600, -600..600),
    ) {
        let mut whole = road_on(RoadCourse::new(&steps, &[]), viewer);
        let (mut part, lift) = (whole.clone(), 160 - start - height);
        part = part.on(start..start + height);
        part.horizon = whole.horizon - lift;
        let [theirs, ours] = [(&mut whole, (0, 0)), (&mut part, scroll)].map(|(road, scroll)| {
            let (mut table, layer, view) = (LineTable::new(), Layer::new(1, scroll), road.view());
            view.show(&mut table, layer);
            view.show_crests(&mut table, layer, 0);
            view.paint(&mut table, Target::backdrop(), &[[Colour::WHITE; 128]; 2]);
            let mut priorities = [0; 160];
            let control = table.columns().find(|column| column.register() == layer.control().register());
            control.inspect(|column| column.read_levels(&mut priorities));
            Vec::from_iter((0..160).map(|line| {
                let [x, y] = [layer.scroll_x(), layer.scroll_y()].map(|target| target.value(&table, line));
                let row = y.map(|y| (line + y + scroll.1).rem_euclid(512).min(256));
                (x.map(|x| x + scroll.0), row, priorities[line as usize], Target::backdrop().value(&table, line))
            }))
        });
        for (line, shown) in (0..).zip(ours) {
            let expected = (start..start + height).contains(&line).then(|| theirs[(line + lift) as usize]);
            prop_assert_eq!(shown, expected.unwrap_or_default(), "line {}", line);
        }
    }

    #[test]
    fn objects_stand_on_the_road_in_order_and_behind_their_crests(
        steps in steps(),
        viewer in (0..200_000, -65_536..=65_536, 0..=144),
        cars in prop::collection::vec((-200_000..200_000, -300..300_i16), 0..12),
    ) {
        let trees = Vec::from_iter((0..steps.len() as u16).step_by(3).map(|step| RoadObject::new(step, -200, 0)));
        let mut cars = Vec::from_iter(cars.iter().map(|&(position, x)| RoadObject { position: Num::from_raw(position), x, kind: 1 }));
        let mut road = road_on(RoadCourse::new(&steps, &trees), viewer);
        let (model, position, view) = (Model::of(&road), road.position, road.view());
        let ahead = |object: &RoadObject| real(object.position - position + 2).rem_euclid(steps.len() as f64) - 2.0;
        let in_reach = trees.iter().chain(&cars).filter(|object| model.at(ahead(object)).is_some()).count();

        let seen = Vec::from_iter(view.objects(&mut cars));
        prop_assert_eq!(seen.len(), in_reach);
        prop_assert!(seen.is_sorted_by_key(|seen| ahead(&seen.object)) && seen.is_sorted_by_key(|seen| seen.crests));
        for (index, sighting) in seen.iter().enumerate() {
            prop_assert_eq!(view.sight(sighting.object), Some(*sighting));
            let mut place = model.at(ahead(&sighting.object)).unwrap();
            place[1] += f64::from(sighting.object.x);
            let [x, y, scale] = model.project(place);
            prop_assert!((f64::from(sighting.foot.x) - x).abs() <= 1.0 + (x - 120.0).abs() / 200.0);
            prop_assert!((f64::from(sighting.foot.y) - y).abs() <= 0.6 + scale * scale / 2.0 && (real(sighting.scale) - scale).abs() < 0.003 + scale / 200.0);
            // A foot that nearer road hides by some lines has a crest before it, and each crest a dip.
            let is_hidden = y < 160.0 && model.cast(y - 3.0).is_some_and(|hit| hit[0] < place[0] - 0.1);
            prop_assert!(sighting.crests > 0 || !is_hidden, "object {index}");
            let before = model.places.iter().take_while(|before| before[0] <= place[0].max(0.0) + 1.0);
            let has_dip = !before.map(|&before| -model.project(before)[1]).is_sorted();
            prop_assert!(sighting.crests == 0 || has_dip || view.top() == 0, "object {index}");
        }
    }
}

#[test]
fn the_viewer_wraps_both_ways_and_turns_with_the_bends() {
    let bend = [RoadStep::new(num!(-1), num!(0)); 100];
    let mut road = Road::new(RoadCourse::new(&bend, &[]));
    (0..202).for_each(|_| road.travel(num!(0.5)));
    assert_eq!((road.position, road.heading), (num!(1), num!(-404)));
    road.travel(num!(-2));
    assert_eq!((road.position, road.heading), (num!(99), num!(-396)));
}

#[test]
fn crests_count_toward_every_limit_while_the_road_is_level() {
    let level = [RoadStep::default(); 100];
    let fits = |colours: u8, bands: i32| {
        let (mut table, layer) = (LineTable::new(), Layer::new(1, (0, 0)));
        Road::new(RoadCourse::new(&level, &[])).view().show_crests(&mut table, layer, 0);
        for entry in 0..colours {
            let bands = (0..bands).map(|line| (line..line + 1, Colour::WHITE));
            Target::background_colour(entry).hold_each(&mut table, bands);
        }
        table.check_anywhere().is_ok()
    };
    assert_eq!([fits(15, 1), fits(16, 1), fits(1, 29), fits(1, 30)], [true, false, true, false]);
}

#[test]
fn any_parameters_give_a_frame() {
    let extremes = [i32::MIN, -1, 0, i32::MAX];
    for (extreme, end) in extremes.into_iter().flat_map(|a| extremes.map(|b| (a, b))) {
        let number = Num::from_raw(extreme);
        let steps = [RoadStep::new(number, number); 100];
        let mut road = road_on(RoadCourse::new(&steps, &[]), (extreme, extreme, extreme));
        (road.position, road.stripe) = (number, extreme as u16);
        road = road.on(end.wrapping_neg().wrapping_sub(1)..end);
        let (view, mut table) = (road.view(), LineTable::new());
        view.show(&mut table, Layer::new(1, (0, 0)));
        view.objects(&mut [RoadObject { position: number, x: i16::MIN, kind: 0 }]).for_each(drop);
        road.travel(number);
        assert!(table.check().is_ok() && (0..100).contains(&road.position.floor()));
    }
}
