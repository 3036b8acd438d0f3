//! A road's picture and its course.

use rasterline_assets::{Image, Module, Picture, Result, RoadCourse, RoadPicture};

use crate::png_file::Drawing;
use crate::{assert_module_refused, assert_refused, write};

const CLEAN: &str =
    "segment 60\nplace palm -200 200 at 5 every 30\nsegment 80 curve -0.5 slope 3\n";

fn open(text: impl AsRef<[u8]>) -> Result<RoadCourse> {
    RoadCourse::open(write("course.txt", text), &["sign", "Palm"])
}

#[test]
fn each_row_shows_the_section_at_its_scale() {
    let section = Image::open("gfx/road.png").unwrap();
    let road = RoadPicture::draw(&section).unwrap();
    let (image, width) = (road.image(), section.width() as f64);
    assert_eq!((image.width(), image.height()), (512, 416));
    for (x, y) in (0..512).flat_map(|x| (0..416).map(move |y| (x, y))) {
        let column = |x: usize| (x as f64 - 256.0) * 128.0 / (y % 128 + 1) as f64 + width / 2.0;
        let [left, right] = [x, x + 1].map(|x| column(x).clamp(0.0, width - 1.0) as usize);
        let mut covered = (left..=right).map(|x| section.colour(x, y / 128));
        assert!(covered.any(|colour| colour == image.colour((x + 376) % 512, y)), "({x}, {y})");
    }
    assert_refused(RoadPicture::draw(&section.crop(0, 0, 9, 1).unwrap()), &["road.png", "9x1"]);
}

/// A road with 8 px of ground at each side.
fn road(width: usize) -> RoadPicture {
    let section = Drawing::new(width + 16, 2, |x, _| 1 + usize::from((8..width + 8).contains(&x)));
    RoadPicture::draw(&section.indexed("section.png")).unwrap()
}

#[test]
fn the_viewer_may_go_as_far_as_shows_no_second_road() {
    for (width, max_x) in [(200, 256), (272, 256), (275, 254), (400, 192), (496, 144)] {
        let picture = road(width);
        assert_eq!(picture.max_x(), max_x);
        // From `x` px to the right, a second road would come in at the screen's right edge.
        let at_edge = |x: u16| picture.image().index((usize::from(x) + 239) % 512, 127);
        assert_eq!(at_edge(max_x), Some(1), "{width} px");
        assert!(max_x == 256 || at_edge(max_x + 2) == Some(2), "{width} px");
    }
}

#[test]
fn a_wide_road_limits_its_modules_course_or_fails_the_build() {
    let (wide, course) = (road(400), open(CLEAN).unwrap());
    let picture = |road: &RoadPicture| Picture::plain16(road.image(), 0..1).unwrap();
    let source = Module::new().add("COURSE", &course).add("ROAD", &picture(&wide)).to_string();
    assert!(source.contains(".with_max_x(192)") && !source.contains("compile_error"));
    let source = Module::new().add("ROAD", &picture(&road(272))).to_string();
    assert!(!source.contains("compile_error"));

    let mut alone = Module::new();
    alone.add("ROAD", &picture(&wide));
    assert_module_refused(&alone, &["section.png", "192 px", "`RoadCourse`"]);
    let source = alone.add("MAX_X", &wide).to_string();
    assert!(source.ends_with("MAX_X: u16 = 192;\n") && !source.contains("compile_error"));

    let coast = Drawing::new(64, 2, |x, y| 1 + x / 32 * y).indexed("coast.png");
    assert_refused(RoadPicture::draw(&coast), &["coast.png: at (0, 1)", "last column"]);
}

#[test]
fn segments_ease_into_each_other_round_the_loop() {
    let course = open(CLEAN).unwrap();
    let steps = course.steps();
    assert_eq!(steps.len(), 140);
    let half = (-64, 384);
    assert_eq!([3, 7, 59, 63, 67].map(|n| steps[n]), [half, (0, 0), (0, 0), half, (-128, 768)]);
    assert!((0..140).all(|n| (steps[n].1 - steps[(n + 1) % 140].1).abs() <= 144));
    assert_eq!(course.objects(), [(5, -200, 1), (5, 200, 1), (35, -200, 1), (35, 200, 1)]);
}

#[test]
fn a_course_reads_the_same_however_it_is_saved_or_typed() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = "# Coast\n\n SEGMENT\t60 # Level\nPlace PALM: −200, +200; every=30 at 5\n\
                 segment\u{a0}80, slope: 3.0, curve = –0,5";
    let texts = [CLEAN.replace('\n', "\r\n"), CLEAN.replace('\n', "\r"), typed.to_owned()];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(open(bytes).unwrap(), open(CLEAN).unwrap());
    }
}

#[test]
fn a_comma_needs_no_space_after_it() {
    let tight = "segment,60,\nplace,palm,-200,200,at,5,every 30\nsegment 80,curve,-0,5,slope 3";
    assert_eq!(open(tight).unwrap(), open(CLEAN).unwrap());
    for (tight, spaced) in [
        ("place palm 9,-9,+5", "place palm 9 -9 5"),
        ("place palm 150,300", "place palm 150 300"),
        ("place palm -90,0,90", "place palm -90 0 90"),
        ("segment 9 curve ,5 slope -,5", "segment 9 curve 0.5 slope -0.5"),
    ] {
        let [tight, spaced] = [tight, spaced].map(|line| open(format!("{CLEAN}{line}")).unwrap());
        assert_eq!(tight, spaced);
    }
}

#[test]
fn a_mistake_names_its_line() {
    for (line, cause) in [
        ("segmnet 5", "not `segmnet`"),
        ("segment", "takes a length"),
        ("segment 0", "length `0`"),
        ("segment 1,000", "length `1,000`"),
        ("segment 65500", "limit of 65535 steps"),
        ("segment 9 0.5 2", "expected `curve` or `slope`, not `0.5`"),
        ("segment 9 curve", "`curve` needs a number"),
        ("segment 9 curve 9", "from -8 to 8"),
        ("segment 9 slope nan", "slope `nan`"),
        ("segment 9 slope 1 slope 2", "twice"),
        ("place pine 200", "`pine` is not among"),
        ("place palm every 4", "where it stands"),
        ("place palm 1.5", "`1.5` is not a whole number"),
        ("place palm 200,5", "type `200, 5` for two"),
        ("place palm -1,200", "type `-1, 200` for two"),
        ("place palm 200 at 80", "from 0 to 79"),
        ("place palm 200 every 0", "gap `0`"),
        (&format!("place palm {} every 1", "9 ".repeat(300)), "limit of 16384 objects"),
    ] {
        assert_refused(open(format!("{CLEAN}\r\n{line}")), &["course.txt: line 5: ", cause]);
    }
    assert_refused(open("place palm 9"), &["line 1: ", "`segment` above"]);
    assert_refused(open("# Nothing"), &["course.txt: the course has 0 steps"]);
}
