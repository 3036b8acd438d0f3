//! Every effect takes `.on(lines)`, claims nothing outside them, and needs only the prelude.

use std::ops::Range;

use rasterline::art::{RoadCourse, RoadStep};
use rasterline::{Control, prelude::*};

/// What the registers that the stock effects drive hold on a line, where they are claimed.
fn claimed(table: &LineTable, line: i32) -> Vec<String> {
    let (layer, plain) = (layer(), Layer::new(2, (0, 0)));
    let scrolls = [layer.scroll_x(), layer.scroll_y(), plain.scroll_x(), plain.scroll_y()];
    let colours = [0, 1, 2].map(Target::background_colour);
    let mut values = Vec::new();
    macro_rules! note {
        ($($target:expr),*) => {$(
            values.extend($target.value(table, line).map(|value| format!("{:?} {value:?}", $target)));
        )*};
    }
    note!(scrolls[0], scrolls[1], scrolls[2], scrolls[3], colours[0], colours[1], colours[2]);
    note!(Target::blend(), Target::alpha(), Target::fade(Fade::NONE), Target::mosaic(Mosaic::NONE));
    note!(Target::window_columns(Window::W0, Span::EMPTY), map().affine(), plain.control());
    values
}

fn layer() -> Layer {
    Layer::new(1, (5, 0))
}

fn map() -> AffineLayer {
    AffineLayer::new(2, Affine::IDENTITY)
}

type Show = fn(&mut LineTable, Range<i32>);

/// The effects that show the same on a line, whichever other lines they have.
const CUT: &[(&str, Show)] = &[
    ("wave", |t, lines| Wave::new(6, 48).on(lines).show(t, layer().scroll_x())),
    ("wobble", |t, lines| Wobble::new((20, 9)).on(lines).show(t, layer())),
    ("backdrop", |t, lines| Backdrop::new(Distortion::Vertical, 9, 70).on(lines).show(t, layer())),
    ("split scroll", |t, lines| SplitScroll::new((3, 4)).on(lines).show(t, layer())),
    ("mode split", |t, lines| ModeSplit::new(Control::from_bits(7)).on(lines).show(t)),
    ("spotlight", |t, lines| Spotlight::new((99, 90), 50).on(lines).show(t, Window::W0)),
    ("polygon", |t, lines| {
        Polygon::new([(9, 20), (200, 70), (60, 150)]).on(lines).show(t, Window::W0)
    }),
    ("floor", |t, lines| {
        let mut floor = Floor::new(60..160, num!(1), num!(3)).on(lines);
        floor.camera = num!(40);
        floor.show(t, layer());
    }),
    ("parallax", |t, lines| {
        let mut bands = Parallax::new([Band::new(0..99, num!(1)), Band::new(99..140, num!(2))]);
        bands.position = 7;
        bands.on(lines).show(t, layer().scroll_x());
    }),
    ("gradient", |t, lines| {
        Gradient::new(&[(10, Colour::BLACK), (140, Colour::WHITE)])
            .on(lines)
            .show(t, Target::backdrop());
    }),
    ("ground", |t, lines| {
        let periods = Vec::from_iter(16..=96);
        let mut ground = Ground::new(&periods, [1, 2], &[[Colour::BLACK, Colour::WHITE]]).on(lines);
        ground.horizon = 60;
        ground.slide(num!(0.3));
        ground.show(t, layer());
    }),
    ("reflection", |t, lines| {
        Reflection::new(70, 9).on(lines).show(t, &[layer(), Layer::new(2, (0, 0))])
    }),
    ("row map", |t, lines| RowMap::cylinder(0..99, 90, 40).on(lines).show(t, layer())),
    ("globe", |t, lines| RowMap::globe(0..99, vec2(9, 90), 40).on(lines).show(t, map())),
    ("tunnel's fog", |t, lines| {
        Fog::new(80, 900).tunnel(num!(50)).on(lines).show(t, map(), &Camera::new())
    }),
    ("fog", |t, lines| Fog::new(80, 900).on(lines).show(t, map(), &Camera::new())),
    ("sky", |t, lines| Sky::new(512, 95).on(lines).show(t, layer(), &Camera::new())),
];

/// The effects that fit their shape to their lines.
const FITTED: &[(&str, Show)] = &[
    ("shimmer", |t, lines| Shimmer::new(3).on(lines).show(t, layer().scroll_x())),
    ("mosaic", |t, lines| MosaicBand::new(1, 9).on(lines).show(t, layer())),
    ("plane", |t, lines| Plane::new(&Camera::new()).on(lines).show(t, map())),
    ("tunnel", |t, lines| Plane::new(&Camera::new()).tunnel(num!(50)).on(lines).show(t, map())),
    ("fade", |t, lines| {
        FadeBand::new(Blend::darken(Layers::ALL), Fade::NONE, Fade::FULL).on(lines).show(t)
    }),
    ("road", |t, lines| {
        let level = [RoadStep::default(); 100];
        Road::new(RoadCourse::new(&level, &[])).on(lines).show(t, layer());
    }),
];

const RANGES: [Range<i32>; 7] = [-30..200, 0..80, 83..91, 95..131, 150..300, 50..50, -20..-5];

fn shown(show: Show, lines: Range<i32>) -> LineTable {
    let mut table = LineTable::new();
    show(&mut table, lines);
    table.check().unwrap();
    table
}

#[test]
fn an_effect_on_some_lines_is_that_part_of_the_whole() {
    for &(name, show) in CUT {
        let whole = shown(show, ALL_LINES);
        assert!(!claimed(&whole, 100).is_empty(), "{name}");
        for lines in RANGES {
            let part = shown(show, lines.clone());
            for line in ALL_LINES {
                let expected = if lines.contains(&line) { claimed(&whole, line) } else { vec![] };
                assert_eq!(claimed(&part, line), expected, "{name} on {lines:?}, line {line}");
            }
        }
    }
}

#[test]
fn an_effect_that_fits_its_lines_claims_just_those() {
    for &(name, show) in FITTED {
        for lines in RANGES {
            let table = shown(show, lines.clone());
            for line in ALL_LINES {
                let is_claimed = !claimed(&table, line).is_empty();
                assert_eq!(is_claimed, lines.contains(&line), "{name} on {lines:?}, line {line}");
            }
        }
    }
}

#[test]
fn a_reflection_on_some_lines_mirrors_the_effects_above_the_surface() {
    let (mut table, scroll) = (LineTable::new(), layer().scroll_x());
    scroll.drive(&mut table, 0..100, |line| line);
    Reflection::new(100, 0).on(110..130).show(&mut table, &[layer()]);
    let offsets = [109, 110, 129, 130].map(|line| scroll.value(&table, line));
    assert_eq!(offsets, [None, Some(89), Some(70), None]);
}

#[test]
fn shapes_that_share_no_line_share_a_window() {
    let mut table = LineTable::new();
    Spotlight::new((60, 20), 15).show(&mut table, Window::W0);
    Polygon::new([(10, 50), (90, 50), (90, 90), (10, 90)]).show(&mut table, Window::W0);
    Spotlight::new((180, 130), 20).show(&mut table, Window::W0);
    table.check().unwrap();
    let edges = |line| Target::window_columns(Window::W0, Span::EMPTY).value(&table, line);
    let spans = [Span::new(45, 75), Span::new(10, 90), Span::new(160, 200)];
    assert_eq!([20, 70, 130].map(edges), spans.map(Some));
    assert_eq!([4, 35, 49, 90, 109, 150].map(edges), [None; 6]);
    let height = Target::window_lines(Window::W0, Span::EMPTY);
    assert_eq!(height.value(&table, 130), Some(Span::new(0, HEIGHT)));
}

#[test]
fn fog_blends_the_plane_with_every_layer_that_can_lie_behind_it() {
    let mut table = LineTable::new();
    Fog::new(80, 900).show(&mut table, map(), &Camera::new());
    let behind = Layers::BG0 | Layers::BG1 | Layers::BG3 | Layers::SPRITES | Layers::BACKDROP;
    assert_eq!(Target::blend().value(&table, 90), Some(Blend::alpha(Layers::BG2, behind)));
}
