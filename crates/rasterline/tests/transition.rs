//! Each transition against a floating-point model, and beside the game's windows and blending.

use std::f64::consts::TAU;

use proptest::{prelude::*, test_runner::RngSeed};
use rasterline::{Control, Display, ErrorKind, Pane, Setup, art::Mask, prelude::*};

/// Two ears on a head that ends in a chin.
static CAT: Mask = Mask {
    runs: [&[[0, 2, 1], [0, 3, 2], [0, 10, 8], [2, 8, 9], [4, 6, 10]], &[[8, 10, 1], [7, 10, 2]]],
    centre: (5, 5),
    solid: 3,
};
/// Every pixel of this one can be seen from its centre, which is not so of the cat's ears.
static CROSS: Mask =
    Mask { runs: [&[[3, 7, 3], [0, 10, 7], [3, 7, 10]], &[]], centre: (5, 5), solid: 2 };

const SHAPED: [Transition; 11] = [
    Transition::IRIS,
    Transition::DIAMOND,
    Transition::BOX,
    Transition::CLOCK,
    Transition::WIPE,
    Transition::WAVY_WIPE,
    Transition::TOOTHED_WIPE,
    Transition::BLINDS,
    Transition::FALLING_BLINDS,
    Transition::SLICES,
    Transition::SWITCH_OFF,
];
const FADING: [Transition; 3] = [Transition::FADE, Transition::RIPPLE, Transition::PIXELATE];

fn layer() -> Layer {
    Layer::new(1, (30, 7))
}

fn at(mut transition: Transition, progress: f64) -> Transition {
    transition.progress = Num::from_raw((progress * 65536.0).round() as i32);
    transition
}

fn shown(transition: &Transition) -> Box<LineTable> {
    let mut table = Box::new(LineTable::new());
    // Beside a claim on its window, an opening gives every line a cell, which can be read back. The
    // emulated tests check the picture without one against that.
    if transition.progress > num!(0) {
        for window in [Window::W0, Window::W1] {
            Target::window_columns(window, Span::EMPTY).hold(&mut *table, 0..1, Span::EMPTY);
        }
    }
    transition.show(&mut *table, &[layer()]);
    table.check().unwrap();
    table
}

fn spans(table: &LineTable, window: Window) -> [Span; 160] {
    let mut spans = [Span::EMPTY; _];
    Target::window_columns(window, Span::EMPTY).read(table, &mut spans);
    spans
}

fn holds(span: Span, x: i32) -> bool {
    (span.bounds().0..span.bounds().1).contains(&x)
}

fn pixels() -> impl Iterator<Item = (i32, i32)> {
    ALL_LINES.flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

/// Whether each pixel is in an opening.
fn open(transition: &Transition) -> Vec<bool> {
    let table = shown(transition);
    let windows = [Window::W0, Window::W1].map(|window| spans(&table, window));
    pixels().map(|(x, y)| windows.iter().any(|spans| holds(spans[y as usize], x))).collect()
}

/// `inside` gives how far a point is inside the opening, in pixels. Within `slack` of the edge, a
/// pixel may go either way.
#[track_caller]
fn assert_opening(transition: &Transition, slack: f64, inside: impl Fn(f64, f64) -> f64) {
    for ((x, y), is_open) in pixels().zip(open(transition)) {
        let depth = inside(f64::from(x) + 0.5, f64::from(y) + 0.5);
        assert!(depth.abs() <= slack || (depth > 0.0) == is_open, "({x}, {y}) is {depth} inside");
    }
}

fn centred(mut transition: Transition, centre: (i32, i32), progress: f64) -> Transition {
    transition.centre = centre.into();
    at(transition, progress)
}

fn centre() -> impl Strategy<Value = (i32, i32)> {
    prop_oneof![(0..240, 0..160), (-512..512, -512..512)]
}

/// The centre, and how far the screen reaches from it.
fn measures((x, y): (i32, i32)) -> [f64; 4] {
    [x, y, x.max(240 - x), y.max(160 - y)].map(f64::from)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::with_cases(48) })]

    #[test]
    fn iris_diamond_and_box_shrink_evenly_to_any_point(centre in centre(), p in 0.001..1.0) {
        let ([cx, cy, across, down], left) = (measures(centre), 1.0 - p);
        assert_opening(&centred(Transition::IRIS, centre, p), 2.0, |x, y| {
            across.hypot(down) * left - (x - cx).hypot(y - cy)
        });
        assert_opening(&centred(Transition::DIAMOND, centre, p), 1.0, |x, y| {
            (across + down) * left - (x - cx).abs() - (y - cy).abs()
        });
        let within = |at: f64, centre: f64, size: f64| {
            (at - centre + centre.max(0.0) * left).min(centre + (size - centre).max(0.0) * left - at)
        };
        assert_opening(&centred(Transition::BOX, centre, p), 1.0, |x, y| {
            within(x, cx, 240.0).min(within(y, cy, 160.0))
        });
    }

    #[test]
    fn the_clock_covers_a_sector(centre in centre(), p in 0.001..1.0) {
        let [cx, cy, ..] = measures(centre);
        assert_opening(&centred(Transition::CLOCK, centre, p), 1.0, |x, y| {
            ((x - cx).atan2(cy - y).rem_euclid(TAU) - p * TAU) * (x - cx).hypot(y - cy)
        });
    }

    #[test]
    fn wipes_cross_at_any_angle(angle in prop_oneof![0..65536, (0..8).prop_map(|it| it * 8192)], p in 0.001..1.0) {
        let (sin, cos) = (f64::from(angle) / 65536.0 * TAU).sin_cos();
        type Bend = fn(f64) -> f64;
        let edges: [(_, f64, Bend); 3] = [
            (Transition::WIPE, 0.0, |_| 0.0),
            (Transition::WAVY_WIPE, 12.0, |line| (line / 40.0 * TAU).sin()),
            (Transition::TOOTHED_WIPE, 16.0, |line| line % 16.0 / 8.0 - 1.0),
        ];
        for (mut wipe, depth, bend) in edges {
            wipe.angle = Angle::from_raw(angle);
            let reach = (120.0 + depth) * cos.abs() + 80.0 * sin.abs();
            assert_opening(&at(wipe, p), 2.5, |x, y| {
                (x - 120.0 - depth * bend(y.floor())) * cos + (y - 80.0) * sin - reach * (2.0 * p - 1.0)
            });
        }
    }

    #[test]
    fn blinds_close_from_the_top_of_each_band(band in 1..=160, stagger in 0..20, p in 0.001..1.0) {
        let mut blinds = at(Transition::BLINDS, p);
        (blinds.band, blinds.stagger) = (band, stagger);
        let (band, stagger) = (f64::from(band), f64::from(stagger));
        let closed = p * (band + stagger * (159.0 / band).floor());
        assert_opening(&blinds, 0.51, |_, y| y % band - closed + stagger * (y / band).floor());
    }

    #[test]
    fn slices_take_the_picture_with_them(band in 1..=160, p in 0.001..1.0) {
        let mut slices = at(Transition::SLICES, p);
        slices.band = band;
        let way = |line: i32| if line / band % 2 == 0 { 1.0 } else { -1.0 };
        assert_opening(&slices, 0.51, |x, y| 120.0 - (x + way(y as i32) * 240.0 * p - 120.0).abs());
        let table = shown(&slices);
        for line in ALL_LINES {
            let offset = f64::from(layer().scroll_x().value(&table, line).unwrap());
            assert!((offset - way(line) * 240.0 * p).abs() < 1.01);
        }
    }

    #[test]
    fn a_mask_is_its_picture_scaled(centre in centre(), p in 0.001..0.95_f64) {
        let [cx, cy, across, down] = measures(centre);
        let scale = (across.max(down) + 2.0) / 3.0 * (1.0 - p).powi(2);
        let is_set = |x: f64, y: f64| {
            let (x, y) = ((x - cx) / scale + 5.0, (y - cy) / scale + 5.0);
            y >= 0.0 && CAT.runs.iter().any(|stack| {
                let rectangle = stack.iter().find(|rectangle| y < rectangle[2].into());
                rectangle.is_some_and(|it| (it[0].into()..it[1].into()).contains(&x))
            })
        };
        assert_opening(&centred(Transition::mask(&CAT), centre, p), 0.0, |x, y| {
            let near = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (0.0, 0.0)];
            let set = near.iter().filter(|(dx, dy)| is_set(x + dx, y + dy)).count();
            if set == 0 { -1.0 } else { f64::from(set == near.len()) }
        });
    }

    #[test]
    fn switching_off_squeezes_the_whole_picture_into_the_opening(p in 0.001..1.0_f64) {
        let eased = |gone: f64| (1.0 - gone.clamp(0.0, 1.0)).powi(2);
        let (across, down) = (120.0 * eased(2.0 * p - 1.0), 1.0 + 79.0 * eased(2.0 * p));
        let off = at(Transition::SWITCH_OFF, p);
        assert_opening(&off, 1.0, |x, y| (across - (x - 120.0).abs()).min(down - (y - 80.0).abs()));
        let table = shown(&off);
        let rows: Vec<_> =
            ALL_LINES.filter_map(|line| Some(line + layer().scroll_y().value(&table, line)?)).collect();
        assert!((rows.len() as f64 - 2.0 * down).abs() <= 2.2);
        for (index, &row) in rows.iter().enumerate() {
            let exact = (index as f64 + 0.5) * 160.0 / rows.len() as f64;
            assert!((f64::from(row) + 0.5 - exact).abs() < 0.51);
        }
    }

    #[test]
    fn ripple_and_pixelate_grow_under_a_fade(p in 0.0625..1.0) {
        let [fade, ripple, pixelate] = FADING.map(|kind| shown(&at(kind, p)));
        for table in [&fade, &ripple, &pixelate] {
            assert_eq!(Target::blend().value(table, 80), Some(Blend::darken(Layers::ALL)));
            let fade = Target::fade(Fade::NONE).value(table, 80).unwrap().sixteenths();
            assert!((f64::from(fade) + 0.5 - 16.0 * p).abs() < 0.51);
        }
        for line in ALL_LINES {
            let exact = 32.0 * p * ((2.0 * p + f64::from(line) / 40.0) * TAU).sin();
            assert!((f64::from(layer().scroll_x().value(&ripple, line).unwrap()) - exact).abs() < 1.5);
        }
        let size = Target::mosaic(Mosaic::NONE).value(&pixelate, 0).unwrap().bits() & 15;
        assert!((f64::from(size) + 0.5 - 15.0 * p).abs() < 0.51);
    }
}

#[test]
fn every_shape_goes_from_all_to_nothing_and_never_uncovers() {
    for (index, kind) in SHAPED.into_iter().chain([Transition::mask(&CROSS)]).enumerate() {
        for (centre, angle) in
            [((120, 80), 0), ((3, 150), 9000), ((-90, 400), 16384), ((500, 9), 45000)]
        {
            let mut transition = centred(kind, centre, 1.0 / 65536.0);
            transition.angle = Angle::from_raw(angle);
            let mut before = open(&transition);
            assert!(
                before.iter().all(|&is_open| is_open),
                "kind {index} at {centre:?} starts with a jump"
            );
            transition.cover();
            while !transition.is_done() {
                transition.advance(1);
                let now = open(&transition);
                let uncovers = now.iter().zip(&before).any(|(now, before)| now > before);
                assert!(!uncovers, "kind {index} uncovers: {transition:?}");
                before = now;
            }
            assert!(!before.contains(&true), "kind {index} at {centre:?} ends open");
        }
    }
}

#[test]
fn at_rest_it_claims_nothing() {
    for kind in SHAPED.into_iter().chain(FADING) {
        assert!(kind.is_done() && !kind.is_covered());
        assert_eq!(shown(&kind).columns().count(), 0);
    }
}

#[test]
fn it_takes_exactly_its_duration_each_way() {
    for duration in [1, 7, 32, 1000, 16384] {
        let mut fade = Transition::FADE;
        fade.duration = duration;
        for start in [Transition::cover, Transition::uncover] {
            start(&mut fade);
            (1..duration).for_each(|_| fade.advance(1));
            assert!(!fade.is_done());
            fade.advance(1);
            assert!(fade.is_done());
        }
        fade.cover();
        fade.advance(u32::MAX);
        assert!(fade.is_covered());
    }
}

#[test]
fn fields_far_out_of_range_do_not_overflow() {
    for mut kind in SHAPED.into_iter().chain(FADING).chain([Transition::mask(&CAT)]) {
        for far in [i32::MIN, 0, i32::MAX] {
            (kind.centre, kind.angle) = (vec2(far, far), Angle::from_raw(far));
            (kind.band, kind.depth, kind.stagger) = (far, far, far);
            for progress in [0.07, 0.5, 30000.0] {
                assert!(shown(&at(kind, progress).on(i32::MIN..i32::MAX)).columns().count() >= 4);
            }
        }
    }
}

#[test]
fn lines_that_it_is_not_on_stay_open() {
    for kind in SHAPED {
        let (part, whole) = (open(&at(kind, 0.6).on(16..150)), open(&at(kind, 0.6)));
        for (((_, y), part), whole) in pixels().zip(part).zip(whole) {
            assert_eq!(part, whole || !(16..150).contains(&y));
        }
    }
}

fn with_window(window: Window, area: Option<[Span; 2]>) -> Setup {
    let mut setup = Setup { outside: Layers::BG1, ..Setup::NONE };
    setup.windows[window as usize] = Some(Pane { shows: Layers::BG2 | Layers::SPRITES, area });
    setup
}

#[test]
fn the_games_window_is_cut_to_the_opening() {
    let (iris, spot) = (at(Transition::IRIS, 0.6), Spotlight::new((70, 60), 40));
    let opening = spans(&shown(&iris), Window::W0);
    for window in [Window::W0, Window::W1] {
        for area in [None, Some([Span::new(20, 100), Span::new(50, 90)])] {
            let mut table = LineTable::new();
            let games =
                match area {
                    Some([columns, lines]) => std::array::from_fn(|y| {
                        if holds(lines, y as i32) { columns } else { Span::EMPTY }
                    }),
                    None => {
                        spot.show(&mut table, window);
                        spans(&table, window)
                    }
                };
            iris.show_over(&mut table, &with_window(window, area), &[]);
            table.check().unwrap();
            assert_eq!(spans(&table, Window::W1), opening);
            let cut = spans(&table, Window::W0);
            for (x, y) in pixels().map(|(x, y)| (x, y as usize)) {
                assert_eq!(holds(cut[y], x), holds(games[y], x) && holds(opening[y], x));
            }
            let inside = Target::inside_windows().value(&table, 80);
            assert_eq!(inside, Some([Layers::BG2 | Layers::SPRITES, Layers::BG1]));
        }
    }
}

#[test]
fn what_cannot_be_shared_is_refused_with_the_reason_and_the_line() {
    let blending = Setup { blend: Blend::alpha(Layers::BG1, Layers::BG2), ..Setup::NONE };
    let window = with_window(Window::W0, None);
    let both = Setup { windows: [window.windows[0]; 2], ..window };
    let red = Cover::Backdrop(Colour::rgb(31, 0, 0));
    for (kind, cover, setup, words) in [
        (Transition::IRIS, Cover::White, blending, "Use `Cover::Backdrop`"),
        (Transition::FADE, Cover::Black, blending, "a fade takes blending"),
        (Transition::FADE, red, Setup::NONE, "cannot fade to the backdrop"),
        (Transition::IRIS, Cover::Black, both, "more than two"),
        (Transition::CLOCK, Cover::Black, window, "more than two"),
        (Transition::IRIS, Cover::Black, window, "cannot be read"),
    ] {
        for progress in [0.001, 0.7, 1.0] {
            let (mut transition, mut table) = (at(kind, progress), LineTable::new());
            transition.cover = cover;
            transition.show_over(&mut table, &setup, &[]);
            let error = table.check().unwrap_err().to_string();
            assert!(error.contains(words) && error.contains(file!()), "{error}");
        }
    }
}

#[test]
fn the_backdrop_is_no_cover_while_it_has_a_gradient() {
    let (mut iris, mut table) = (at(Transition::IRIS, 0.5), LineTable::new());
    iris.cover = Cover::Backdrop(Colour::WHITE);
    Gradient::new(&[(0, Colour::BLACK), (90, Colour::WHITE)]).show(&mut table, Target::backdrop());
    iris.show(&mut table, &[]);
    assert!(table.check().unwrap_err().to_string().contains("colours the backdrop too"));
}

#[test]
fn the_other_covers_leave_blending_to_the_game() {
    let setup = Setup { blend: Blend::alpha(Layers::BG1, Layers::BG2), ..Setup::NONE };
    for (cover, outside) in
        [(Cover::Backdrop(Colour::WHITE), Layers::NONE), (Cover::Background(layer()), Layers::BG1)]
    {
        let (mut iris, mut table) = (at(Transition::IRIS, 0.5), LineTable::new());
        iris.cover = cover;
        iris.show_over(&mut table, &setup, &[]);
        table.check().unwrap();
        assert!(!Target::blend().is_claimed(&table));
        assert_eq!(Target::outside_windows().value(&table, 0).unwrap()[0], outside);
        assert_eq!(
            Target::inside_windows().value(&table, 0).unwrap()[0],
            Layers::ALL.without(outside)
        );
    }
}

#[test]
fn slices_add_to_the_games_own_wave() {
    let (mut table, wave) = (LineTable::new(), Wave::new(5, 16).on(100..140));
    wave.show(&mut table, layer().scroll_x());
    at(Transition::SLICES, 0.25).show(&mut table, &[layer()]);
    table.check().unwrap();
    assert_eq!(layer().scroll_x().value(&table, 104), Some(wave.offset_at(104) - 60));
}

#[test]
fn an_overriding_claim_wins_on_its_own_lines_only() {
    let sky = Target::backdrop();
    let earlier = [(10..50, false), (50..60, true), (90..120, true)];
    for lines in [0..160, 20..30, 40..100, 50..60, 55..58, 60..90, 100..160] {
        let (mut table, mut model) = (LineTable::new(), [None; 160]);
        for (lines, is_held) in earlier.clone() {
            let colour = |line| Colour::rgb(if is_held { 3 } else { line % 32 }, 1, 0);
            match is_held {
                true => sky.hold(&mut table, lines.clone(), colour(0)),
                false => sky.drive(&mut table, lines.clone(), colour),
            }
            lines.for_each(|line| model[line as usize] = Some(colour(line)));
        }
        sky.overriding().hold(&mut table, lines.clone(), Colour::WHITE);
        lines.for_each(|line| model[line as usize] = Some(Colour::WHITE));
        table.check().unwrap();
        assert!(ALL_LINES.map(|line| sky.value(&table, line)).eq(model));
    }
}

#[test]
fn the_windows_are_switched_on_among_the_games_own_claims_on_dispcnt() {
    let (mut table, iris) = (LineTable::new(), at(Transition::IRIS, 0.5));
    Target::display().drive(&mut table, 90..100, |line| Display::from_bits(line as u16 % 2));
    ModeSplit::new(Control::from_bits(7)).on(0..48).show(&mut table);
    iris.show(&mut table, &[]);
    table.check().unwrap();
    let display = [90, 99].map(|line| Target::display().value(&table, line).unwrap());
    assert_eq!(display, [0x2000, 0x2001].map(Display::from_bits));

    // A claim that is partly on the field's lines would have to be cut in two.
    layer().priority().hold(&mut table, 100..160, 0);
    layer().mosaic().overriding().hold(&mut table, 0..120, true);
    assert_eq!(table.check().unwrap_err().kind(), ErrorKind::Conflict);
}
